#include "base/files/output.hpp"
#include "base/text/names.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/result_files.hpp"
#include "formats/exports.hpp"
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

}  // namespace

exit_code report_command(const std::vector<std::string>& given) {
  po::options_description options;
  auto add = options.add_options();
  add("format", one_value("NAME"),
      "table, markdown, csv, html, gbench or json; by default it follows the ending of --output");
  add_output_options(options);
  add("all", "list every case, also of a device profile or of many nodes");
  const auto parsed = parse(given,
                            "usage: gpubench-host report FILE... [options]\n\n"
                            "Shows results. Add a device profile's file to get the roofline.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const report_format format = chosen_format(*parsed);
  const output_file output(*parsed, kind_of(format));
  const auto runs = load_operands(*parsed);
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
