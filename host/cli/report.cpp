#include "base/files/output.hpp"
#include "base/text/names.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/result_files.hpp"
#include "formats/exports.hpp"
#include "formats/history.hpp"
#include "formats/summary.hpp"

namespace gpubench::cli {
namespace {

BOOST_DEFINE_ENUM_CLASS(report_format, table, markdown, csv, html, gbench, json)

formats::file_kind kind_of(report_format format) {
  using enum formats::file_kind;
  constexpr std::array in_order{report_table, report_markdown, report_csv,
                                report_html,  report_gbench,   report_json};
  return in_order.at(static_cast<std::size_t>(format));
}

report_format chosen_format(const parsed_arguments& parsed) {
  const std::map<std::string, std::string> by_ending{
      {".md", "markdown"}, {".csv", "csv"}, {".html", "html"}, {".json", "json"}};
  const auto found = by_ending.find(text::folded(
      std::filesystem::path(parsed.value("output").value_or("")).extension().string()));
  const std::string implied = found != by_ending.end() ? found->second : "table";
  return text::choose<report_format>("format", parsed.value("format").value_or(implied));
}

std::string rendered(const analysis::result_set& all, report_format format, formats::detail level) {
  using namespace formats;
  return format == report_format::table      ? to_plain(summarise(all, level))
         : format == report_format::markdown ? to_markdown(summarise(all, level))
         : format == report_format::csv      ? to_csv(all)
         : format == report_format::html     ? to_html(all)
         : format == report_format::gbench   ? to_gbench(all)
                                             : to_json(all);
}

std::string rendered(const history::history& found, report_format format) {
  using namespace formats;
  return format == report_format::table      ? to_plain(history_sections(found))
         : format == report_format::markdown ? to_markdown(history_sections(found))
         : format == report_format::csv      ? to_csv(found)
         : format == report_format::html     ? to_html(found)
                                             : to_json(found);
}

}  // namespace

exit_code report_command(const std::vector<std::string>& given) {
  po::options_description options;
  auto add = options.add_options();
  add("format", one_value("NAME"),
      "table, markdown, csv, html, gbench or json; by default it follows the ending of --output");
  add_output_options(options);
  add("all", "list every case, also of a device profile or of many nodes");
  add("history", "read the files as a series in time, and find its steps and creeps");
  add("phase", one_value("NAME"),
      "for --history: kernel (the default), dispatch, write, read or total");
  const auto parsed = parse(given,
                            "usage: gpubench-host report FILE... [options]\n\n"
                            "Shows results. Add a device profile's file to get the roofline.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const report_format format = chosen_format(*parsed);
  if (parsed->has("history") && format == report_format::gbench) {
    throw bad_input("gbench holds one run; for --history, choose another --format");
  }
  if (parsed->has("phase") && !parsed->has("history")) {
    throw bad_input("--phase goes with --history; a report shows every phase");
  }
  const auto phase =
      text::choose<results::phase_kind>("phase", parsed->value("phase").value_or("kernel"));
  const output_file output(*parsed, kind_of(format));
  const auto runs = load_operands(*parsed);
  if (parsed->has("history")) {
    files::write_output(output.path(), rendered(history::read_history(runs, phase), format));
    return exit_code::success;
  }
  std::vector<analysis::input> inputs;
  inputs.reserve(runs.size());
  for (const auto& [name, content] : runs) {
    inputs.push_back({name, &content});
  }
  const auto level = parsed->has("all") ? formats::detail::every_case : formats::detail::condensed;
  files::write_output(output.path(), rendered(analysis::make_result_set(inputs), format, level));
  return exit_code::success;
}

}  // namespace gpubench::cli
