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

double read_share(std::string_view option, std::string_view typed) try {
  const bool percent = typed.ends_with('%');
  const double share =
      config::parse_real(typed.substr(0, typed.size() - (percent ? 1 : 0))) / (percent ? 100 : 1);
  // A bare 2 is far more likely to mean 2% than a gate that lets a threefold slowdown pass.
  if (share < 0 || share >= (percent ? 100 : 1)) {
    throw bad_input(fmt::format("got '{}'", typed));
  }
  return share;
} catch (const bad_input& error) {
  throw bad_input(
      fmt::format("--{} takes a share below 1, such as 0.02, or a percentage, such as 2%; {}",
                  option, error.what()));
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
  add("rule-out", one_value("SHARE"), "exit 4 unless a slowdown of this much is ruled out (25%)");
  add("phase", one_value("NAME"), "kernel (the default), dispatch, write, read or total");
  add("fail-on", many_values("LIST"), "also exit 3 on: inconclusive, missing");
  add("allow", many_values("LIST"), "do not exit 4 on: inconclusive, missing");
  add("format", one_value("NAME"), "table (the default), markdown or json");
}

compare_options read_compare_options(const parsed_arguments& parsed) {
  compare_options options;
  if (const auto threshold = parsed.value("threshold")) {
    options.threshold = read_share("threshold", text::trimmed(*threshold));
  }
  // A slowdown that is too small to matter need not be ruled out.
  options.gate.rule_out = std::max(options.gate.rule_out, options.threshold);
  if (const auto rule_out = parsed.value("rule-out")) {
    options.gate.rule_out = read_share("rule-out", text::trimmed(*rule_out));
  }
  for (const std::string& each : parsed.list("allow")) {
    options.gate.allowed.insert(text::choose<compare::doubt_kind>("--allow value", each));
  }
  options.phase =
      text::choose<results::phase_kind>("phase", parsed.value("phase").value_or("kernel"));
  for (const std::string& each : parsed.list("fail-on")) {
    const bool missing = text::choose("--fail-on value", each, {"inconclusive", "missing"}) == 1;
    options.gate.failing.insert(missing ? compare::verdict_kind::only_old
                                        : compare::verdict_kind::inconclusive);
  }
  options.format =
      text::choose<comparison_format>("format", parsed.value("format").value_or("table"));
  return options;
}

exit_code conclude(compare::comparison_set found, const compare_options& options,
                   std::string_view sharpen, const std::optional<std::filesystem::path>& output) {
  using enum compare::gate_answer;
  const compare::gate_answer answer = apply_gate(found, options.gate, sharpen);
  files::write_output(output, rendered(found, options.format));
  if (answer == passed) {
    return exit_code::success;
  }
  if (output || options.format == comparison_format::json || answer == nothing_compared) {
    text::notice(found.advice);
  }
  return answer == regression       ? exit_code::regression
         : answer == could_not_tell ? exit_code::could_not_tell
                                    : exit_code::failed;
}

}  // namespace gpubench::cli
