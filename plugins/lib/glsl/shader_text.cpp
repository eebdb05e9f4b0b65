#include "lib/glsl/shader_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>

namespace gpubench::glsl {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
  }
  return lines;
}

void shader_text::add(std::string_view file, std::string_view lines, std::size_t first_line) {
  for (const std::string_view line : lines_of(lines)) {
    text_.append(line).push_back('\n');
    origins_.push_back({std::string(file), first_line++});
  }
}

std::string shader_text::locate(std::string_view log) const {
  std::string located;
  for (const std::string_view message : lines_of(log)) {
    if (!message.empty()) {
      located.append(located.empty() ? "" : "\n").append(locate_line(message));
    }
  }
  return located;
}

// Mesa writes "0:12(5): error", NVIDIA "0(12) : error", glslang and AMD "ERROR: 0:12: ".
std::string shader_text::locate_line(std::string_view message) const {
  const std::size_t start = message.find_first_of("0123456789");
  const std::string_view place = message.substr(std::min(start, message.size()));
  if (!place.starts_with("0:") && !place.starts_with("0(")) {
    return std::string(message);
  }
  std::size_t line = 0;
  const char* end = place.data() + place.size();
  std::string_view rest(std::from_chars(place.data() + 2, end, line).ptr, end);
  if (line == 0 || line > origins_.size()) {
    return std::string(message);
  }
  rest.remove_prefix(rest.starts_with(") ") ? 2 : 0);
  const origin& from = origins_[line - 1];
  return fmt::format("{}{}:{}{}", message.substr(0, start), from.file, from.line, rest);
}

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
