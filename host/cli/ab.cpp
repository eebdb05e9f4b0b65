// gpubench-host ab --a SIDE --b SIDE
#include <fmt/format.h>

#include "base/files/output.hpp"
#include "base/system/interrupt.hpp"
#include "cli/commands.hpp"
#include "cli/compare_options.hpp"
#include "cli/output_file.hpp"
#include "cli/run_options.hpp"
#include "compare/ab/interleave.hpp"
#include "config/read.hpp"
#include "sweep/destination.hpp"

namespace gpubench::cli {
namespace {

constexpr const char* usage = R"(usage: gpubench-host ab --a SIDE --b SIDE [options]

Compares two sides that are live at once, sampled A B B A over fresh pairs of workers. A side is a
plugin folder, or a selector such as variant=tuned,backend=cuda. Ratios are b's time over a's.)";

ab::side_request read_side(const parsed_arguments& parsed, const std::string& name) {
  const std::string option = "--" + name;
  const auto typed = parsed.value(name);
  if (!typed) {
    throw bad_input(fmt::format(
        "{} is missing: give a plugin folder, or a selector such as variant=tuned", option));
  }
  if (std::error_code missing; typed->contains('=') && !std::filesystem::exists(*typed, missing)) {
    return {.selector = read_assignments({*typed}, option)};
  }
  const json::value path(*typed);
  return {.folder = config::read_plugin_dir(config::node::on_command_line(path, option), "")};
}

seconds read_budget(const parsed_arguments& parsed) {
  const json::value typed(parsed.value("budget").value_or("5"));
  return seconds(config::node::on_command_line(typed, "--budget").positive(1e6));
}

void print_pairs(const std::vector<ab::case_pair>& pairs) {
  std::string lines;
  for (const auto& [a, b] : pairs) {
    lines +=
        fmt::format("{} {}\n", a != nullptr ? a->key.id() : "-", b != nullptr ? b->key.id() : "-");
  }
  files::write_output(std::nullopt, lines);
}

}  // namespace

exit_code ab_command(const arguments& given) {
  po::options_description options;
  options.add_options()("a", one_value("SIDE"), "the old side")(
      "b", one_value("SIDE"), "the new side")("budget", one_value("SECONDS"),
                                              "the most to spend on a case, beyond four pairs (5)");
  add_compare_options(options);
  add_run_options(options);
  const auto parsed = parse(given, usage, options);
  if (!parsed) {
    return exit_code::success;
  }
  const compare_options judging = read_compare_options(*parsed);
  const ab::interleaving how{.phase = judging.phase,
                             .threshold = judging.threshold,
                             .rule_out = judging.gate.rule_out,
                             .budget = read_budget(*parsed),
                             .show_progress = !parsed->has("quiet")};
  const std::array requests{read_side(*parsed, "a"), read_side(*parsed, "b")};
  const config::sweep_config config = read_config(*parsed);
  const config::overrides overrides = read_overrides(*parsed);
  const output_file output(*parsed, kind_of(judging.format),
                           sweep::output_path(parsed->value("output").value_or("-"), std::nullopt));

  system::catch_interrupts();
  const ab::side a(requests[0], config, overrides);
  const ab::side b(requests[1], config, overrides);
  output.protect(a.plugins, a.list);
  output.protect(b.plugins, b.list);
  const std::vector<ab::case_pair> pairs = pair_cases(a, b);
  const bool a_is_whole = report_unmet(a.list);
  const bool whole = report_unmet(b.list) && a_is_whole;
  if (parsed->has("dry-run")) {
    print_pairs(pairs);
    return whole && !pairs.empty() ? exit_code::success : exit_code::failed;
  }
  const ab::outcome found = interleave(a, b, pairs, how);
  const exit_code code =
      conclude(found.compared, judging,
               fmt::format("raise --budget (now {} s a case) or --rule-out, use a quieter machine",
                           how.budget.count()),
               output.path());
  const bool failed = code != exit_code::regression && (found.any_failed || !whole);
  return found.interruption ? exit_code_for(*found.interruption)
         : failed           ? exit_code::failed
                            : code;
}

}  // namespace gpubench::cli
