#include "base/files/output.hpp"
#include "base/text/terminal.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/result_files.hpp"

namespace gpubench::cli {

exit_code merge_command(const std::vector<std::string>& given) {
  po::options_description options;
  add_output_options(options);
  const auto parsed = parse(given,
                            "usage: gpubench-host merge FILE... --output FILE\n\n"
                            "Joins the results of shards or nodes into one file.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const output_file output(*parsed, formats::file_kind::results);
  std::vector<results::named_document> parts = load_operands(*parsed);
  if (output.needs_consent()) {
    if (const results::document there = results::load(*output.path()); !is_merge(there, parts)) {
      output.refuse(there.run.shard ? "a shard, not an earlier merge"
                                    : "a run's own results, not an earlier merge");
    }
  }
  const results::merged whole = results::merge(std::move(parts));
  files::write_output(output.path(), results::to_text(whole.content));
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
