#include "lib/glsl/f64_literals.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cstdint>

namespace gpubench::glsl {

std::string with_f64_literals(std::string_view text) {
  constexpr std::string_view macro = "GB_F64";
  std::string result;
  for (std::size_t at = text.find(macro); at != std::string_view::npos; at = text.find(macro)) {
    result += text.substr(0, at);
    text.remove_prefix(at + macro.size());
    const std::size_t close = text.find(')');
    std::string call(text.substr(0, close));
    std::erase(call, ' ');
    double value = 0;
    const char* end = call.data() + call.size();
    if (close != std::string_view::npos && call.size() > 1 && call.front() == '(' &&
        std::from_chars(&call[1], end, value).ptr == end) {
      const auto bits = std::bit_cast<std::uint64_t>(value);
      result += fmt::format("packDouble2x32(uvec2({}u, {}u))", bits & 0xffffffffU, bits >> 32U);
      text.remove_prefix(close + 1);
    } else {
      result += macro;
    }
  }
  return result.append(text);
}

}  // namespace gpubench::glsl
