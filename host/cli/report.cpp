#include "base/text/names.hpp"
#include "cli/commands.hpp"
#include "cli/result_files.hpp"
#include "formats/exports.hpp"
#include "formats/summary.hpp"

namespace gpubench::cli {
namespace {

const std::vector<std::string> formats{"table", "markdown", "csv", "html", "gbench", "json"};

std::string chosen_format(const parsed_arguments& parsed) {
  if (const auto typed = parsed.value("format")) {
    return formats[text::choose("format", *typed, formats)];
  }
  const std::map<std::string, std::string> by_ending{
      {".md", "markdown"}, {".csv", "csv"}, {".html", "html"}, {".json", "json"}};
  const auto found = by_ending.find(text::folded(
      std::filesystem::path(parsed.value("output").value_or("")).extension().string()));
  return found != by_ending.end() ? found->second : "table";
}

std::string rendered(const report::result_set& all, const std::string& format, bool every_case) {
  if (format == "table" || format == "markdown") {
    const report::page content = report::summarise(all, every_case);
    return format == "table" ? report::to_plain(content) : report::to_markdown(content);
  }
  return format == "csv"      ? report::to_csv(all)
         : format == "html"   ? report::to_html(all)
         : format == "gbench" ? report::to_gbench(all)
                              : report::to_json(all);
}

}  // namespace

exit_code report_command(const std::vector<std::string>& given) {
  po::options_description options;
  auto add = options.add_options();
  add("format", one_value("NAME"),
      "table, markdown, csv, html, gbench or json; by default it follows the ending of --output");
  add("output,o", one_value("FILE"), "where to write; else standard output");
  add("all", "list every case, also of a device profile or of many nodes");
  const auto parsed = parse(given,
                            "usage: gpubench-host report FILE... [options]\n\n"
                            "Shows results. Add a device profile's file to get the roofline.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const std::string format = chosen_format(*parsed);
  const auto output = checked_output(*parsed);
  const auto runs = load_operands(*parsed);
  std::vector<report::input> inputs;
  inputs.reserve(runs.size());
  for (const auto& [name, content] : runs) {
    inputs.push_back({name, &content});
  }
  files::write_output(output,
                      rendered(report::make_result_set(inputs), format, parsed->has("all")));
  return exit_code::success;
}

}  // namespace gpubench::cli
