#include "cli/commands.hpp"
#include "cli/compare_options.hpp"
#include "cli/output_file.hpp"
#include "cli/result_files.hpp"
#include "compare/runs.hpp"

namespace gpubench::cli {

exit_code compare_command(const std::vector<std::string>& given) {
  po::options_description options;
  add_compare_options(options);
  add_output_options(options);
  const auto parsed = parse(given,
                            "usage: gpubench-host compare OLD NEW [options]\n\n"
                            "Tests each case for a change. Exits 3 on a regression, and 4 if it "
                            "could not tell.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const compare_options chosen = read_compare_options(*parsed);
  if (parsed->operands.size() != 2) {
    throw bad_input("compare takes two results files, OLD and NEW; got " +
                    std::to_string(parsed->operands.size()));
  }
  const output_file output(*parsed, kind_of(chosen.format));
  const auto runs = load_operands(*parsed);
  for (const auto& [name, content] : runs) {
    if (!content.run.complete) {
      throw bad_input(name +
                      ": the run is incomplete, so it could hide a regression; finish it with "
                      "--resume, or merge all of its shards");
    }
  }
  return conclude(
      compare::compare_runs(runs[0].content, runs[1].content, chosen.phase, chosen.threshold),
      chosen,
      "run both sides with more --rounds or on a quieter machine, use `ab`, raise --rule-out",
      output.path());
}

}  // namespace gpubench::cli
