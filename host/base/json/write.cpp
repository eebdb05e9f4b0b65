#include "base/json/write.hpp"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <cmath>

#include "base/json/types.hpp"
#include "base/text/terminal.hpp"

namespace gpubench::json {
namespace {

std::string quoted(std::string_view bytes) {
  return boost::json::serialize(boost::json::string_view(text::valid_utf8(bytes)));
}

void append(std::string& out, const value& tree, int spread_levels, std::size_t depth) {
  const auto each = [&](const auto& elements, const char* brackets, const auto& append_element) {
    const bool spread = spread_levels > 0 && !elements.empty();
    const auto new_line = [&](std::size_t level) {
      return spread ? '\n' + std::string(2 * level, ' ') : "";
    };
    out += brackets[0];
    const char* separator = "";
    for (const auto& element : elements) {
      out += separator + new_line(depth + 1);
      append_element(element);
      separator = spread ? "," : ", ";
    }
    out += new_line(depth) + brackets[1];
  };
  if (const object* fields = tree.if_object()) {
    each(*fields, "{}", [&](const auto& field) {
      out.append(quoted(field.key())).append(": ");
      append(out, field.value(), spread_levels - 1, depth + 1);
    });
  } else if (const array* list = tree.if_array()) {
    each(*list, "[]", [&](const value& item) { append(out, item, spread_levels - 1, depth + 1); });
  } else if (const double* number = tree.if_double()) {
    out += std::isfinite(*number) ? fmt::to_string(*number) : "null";
  } else if (const auto* string = tree.if_string()) {
    out += quoted(*string);
  } else {
    out += boost::json::serialize(tree);
  }
}

}  // namespace

std::string write(const value& tree, int spread_levels) {
  std::string out;
  append(out, tree, spread_levels, 0);
  return out;
}

scalar to_scalar(double real) {
  constexpr double exponent_form_from = 1e16;
  const bool whole = std::trunc(real) == real && std::abs(real) < exponent_form_from;
  return whole ? scalar(static_cast<std::int64_t>(real)) : scalar(real);
}

std::string to_text(const scalar& value) {
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

}  // namespace gpubench::json
