#include "cli/compare_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files/output.hpp"
#include "base/json/reflect.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "config/numbers.hpp"
#include "formats/comparison.hpp"

namespace gpubench::cli {
namespace {

double read_threshold(std::string_view typed) try {
  const bool percent = typed.ends_with('%');
  const double share =
      config::parse_real(typed.substr(0, typed.size() - (percent ? 1 : 0))) / (percent ? 100 : 1);
  // A bare 2 is far more likely to mean 2% than a gate that lets a threefold slowdown pass.
  if (share < 0 || share >= (percent ? 100 : 1)) {
    throw bad_input(fmt::format("got '{}'", typed));
  }
  return share;
} catch (const bad_input& error) {
  throw bad_input(fmt::format(
      "--threshold takes a share below 1, such as 0.02, or a percentage, such as 2%; {}",
      error.what()));
}

std::string rendered(const compare::comparison_set& found, comparison_format format) {
  if (format == comparison_format::json) {
    return json::write(json::to_value(found), 2) + '\n';
  }
  const formats::section_list content = formats::comparison_sections(found);
  return format == comparison_format::table ? formats::to_plain(content)
                                            : formats::to_markdown(content);
}

}  // namespace

void add_compare_options(po::options_description& options) {
  auto add = options.add_options();
  add("threshold", one_value("SHARE"), "the least change that matters: 0.02 (the default) or 2%");
  add("phase", one_value("NAME"), "kernel (the default), dispatch, write, read or total");
  add("fail-on", many_values("LIST"), "also exit 3 on: inconclusive, missing");
  add("format", one_value("NAME"), "table (the default), markdown or json");
}

compare_options read_compare_options(const parsed_arguments& parsed) {
  compare_options options;
  if (const auto threshold = parsed.value("threshold")) {
    options.threshold = read_threshold(text::trimmed(*threshold));
  }
  options.phase =
      text::choose<results::phase_kind>("phase", parsed.value("phase").value_or("kernel"));
  for (const std::string& each : parsed.list("fail-on")) {
    const bool missing = text::choose("--fail-on value", each, {"inconclusive", "missing"}) == 1;
    options.failing.insert(missing ? compare::verdict_kind::only_old
                                   : compare::verdict_kind::inconclusive);
  }
  options.format =
      text::choose<comparison_format>("format", parsed.value("format").value_or("table"));
  return options;
}

exit_code conclude(const compare::comparison_set& found, const compare_options& options,
                   const std::optional<std::filesystem::path>& output) {
  files::write_output(output, rendered(found, options.format));
  if (std::ranges::any_of(found.comparisons, [&](const auto& each) {
        return options.failing.contains(each.verdict);
      })) {
    return exit_code::regression;
  }
  if (std::ranges::none_of(found.comparisons,
                           [](const auto& each) { return each.ratio.has_value(); })) {
    text::notice(fmt::format("nothing was compared: no case has a {} time on both sides",
                             name_of(found.phase)));
    return exit_code::failed;
  }
  return exit_code::success;
}

}  // namespace gpubench::cli
