#include "base/text/terminal.hpp"
#include "cli/commands.hpp"
#include "cli/result_files.hpp"

namespace gpubench::cli {

exit_code merge_command(const std::vector<std::string>& given) {
  po::options_description options;
  options.add_options()("output,o", one_value("FILE"), "where to write; else standard output");
  const auto parsed = parse(given,
                            "usage: gpubench-host merge FILE... --output FILE\n\n"
                            "Joins the results of shards or nodes into one file.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const auto output = checked_output(*parsed);
  const results::merged whole = results::merge(load_operands(*parsed));
  files::write_output(output, results::to_text(whole.content));
  for (const std::string& note : whole.notes) {
    text::notice(note);
  }
  for (const std::string& gap : whole.gaps) {
    text::notice(gap);
  }
  if (!whole.gaps.empty()) {
    text::notice(
        "the merged file is marked incomplete; finish those runs and merge them all again");
    return exit_code::failed;
  }
  return exit_code::success;
}

}  // namespace gpubench::cli
