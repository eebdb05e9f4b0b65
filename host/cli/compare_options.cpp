#include "cli/compare_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/files/output.hpp"
#include "base/json/reflect.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "formats/comparison.hpp"
#include "results/model.hpp"

namespace gpubench::cli {
namespace {

double read_threshold(std::string_view typed) {
  std::string_view digits = text::trimmed(typed);
  const bool percent = digits.ends_with('%');
  digits.remove_suffix(percent ? 1 : 0);
  double share = -1;
  const auto read = std::from_chars(digits.begin(), digits.end(), share);
  share /= percent ? 100 : 1;
  // A bare 2 is far more likely to mean 2% than a gate that lets a threefold slowdown pass.
  if (read.ptr != digits.end() || std::isnan(share) || share < 0 || share >= (percent ? 100 : 1)) {
    throw bad_input(fmt::format(
        "--threshold takes a share below 1, such as 0.02, or a percentage, such as 2%; got '{}'",
        typed));
  }
  return share;
}

std::string rendered(const compare::findings& found, findings_format format) {
  if (format == findings_format::json) {
    return json::write(json::to_value(found), 2) + '\n';
  }
  const report::page content = compare::present(found);
  return format == findings_format::table ? report::to_plain(content)
                                          : report::to_markdown(content);
}

bool fails(compare::verdict_kind verdict, const compare_options& options) {
  using enum compare::verdict_kind;
  return verdict == slower || verdict == broken ||
         (verdict == inconclusive && options.fail_on_inconclusive) ||
         (verdict == only_old && options.fail_on_missing);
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
    options.threshold = read_threshold(*threshold);
  }
  options.phase =
      text::choose<results::phase_kind>("phase", parsed.value("phase").value_or("kernel"));
  for (const std::string& each : parsed.list("fail-on")) {
    const bool missing = text::choose("--fail-on value", each, {"inconclusive", "missing"}) == 1;
    (missing ? options.fail_on_missing : options.fail_on_inconclusive) = true;
  }
  options.format =
      text::choose<findings_format>("format", parsed.value("format").value_or("table"));
  return options;
}

exit_code conclude(const compare::findings& found, const compare_options& options,
                   const std::optional<std::filesystem::path>& output) {
  files::write_output(output, rendered(found, options.format));
  if (std::ranges::any_of(found.comparisons,
                          [&](const auto& each) { return fails(each.verdict, options); })) {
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
