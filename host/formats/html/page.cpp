#include "formats/html/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/json/reflect.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "base/text/units.hpp"
#include "chart.min.js.h"
#include "charts.js.h"
#include "page.html.h"
#include "style.css.h"
#include "view.js.h"

namespace gpubench::formats {
namespace {

/// Makes every text printable, and cuts every real to seven digits, which halves the file.
void tidy(json::value& tree) {
  if (json::array* items = tree.if_array()) {
    std::ranges::for_each(*items, tidy);
  } else if (json::object* fields = tree.if_object()) {
    std::ranges::for_each(*fields, [](auto& field) { tidy(field.value()); });
  } else if (double* real = tree.if_double()) {
    std::array<char, sizeof "-1.234567e-308"> digits{};
    const auto written =
        std::to_chars(digits.begin(), digits.end(), *real, std::chars_format::scientific, 6);
    std::from_chars(digits.begin(), written.ptr, *real);
  } else if (tree.is_string()) {
    tree = text::printable(tree.get_string());
  }
}

/// JSON has `<` only inside strings, where this escape means the same and cannot end the script.
std::string safe_in_script(json::value data) {
  tidy(data);
  std::string safe;
  for (const char c : json::write(data)) {
    c == '<' ? safe += "\\u003c" : safe += c;
  }
  return safe;
}

}  // namespace

std::string pack_page(json::object data, std::vector<std::string> scripts) {
  data["durationUnits"] = json::to_value(text::duration_units);
  scripts.insert(scripts.begin(), {view_js.text, charts_js.text});
  return fmt::format(fmt::runtime(page_html.text), fmt::arg("style", style_css.text),
                     fmt::arg("data", safe_in_script(std::move(data))),
                     fmt::arg("library", chart_min_js.text),
                     fmt::arg("script", text::joined(scripts, "\n")));
}

}  // namespace gpubench::formats
