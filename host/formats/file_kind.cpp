#include "formats/file_kind.hpp"

#include <boost/json/monotonic_resource.hpp>
#include <fstream>

#include "base/files/input.hpp"
#include "base/json/parse.hpp"
#include "results/model.hpp"

namespace gpubench::formats {
namespace {

using enum file_kind;

/// Enough for each opening below, and for a page's title.
constexpr std::size_t opening_bytes = 512;

constexpr std::array<std::pair<std::string_view, file_kind>, 11> openings{{
    {"== Devices\n", report_table},
    {"== History: ", report_table},
    {"### Devices\n\n| device | name |", report_markdown},
    {"### Devices\n\n| machine | device |", report_markdown},
    {"### History: ", report_markdown},
    {"id,case,source,machine,", report_csv},
    {"id,machine,run,started,", report_csv},
    {"== Outcome: ", comparison_table},
    {"### Outcome: ", comparison_markdown},
    // A report without devices has only notes, which Markdown follows with an empty line.
    {"0 cases\n\n", report_markdown},
    {"0 cases\n", report_table},
}};

file_kind kind_of_json(const json::value& tree) {
  const auto text_at = [&](std::string_view pointer) {
    boost::system::error_code missing;
    const json::value* found = tree.find_pointer(pointer, missing);
    return found != nullptr && found->is_string() ? std::string_view(found->get_string()) : "";
  };
  const auto has = [&](std::string_view key) {
    return tree.is_object() && tree.get_object().contains(key);
  };
  const std::string_view schema = text_at("/schema");
  if (schema == gpubench::results::schema_id) {
    return file_kind::results;
  }
  if (schema.starts_with("gpubench.report/") || schema.starts_with("gpubench.history/")) {
    return report_json;
  }
  if (text_at("/context/executable") == "gpubench-host") {
    return report_gbench;
  }
  return has("comparisons") && has("phase") && has("threshold") ? comparison_json : other;
}

}  // namespace

file_kind kind_of_file(const std::filesystem::path& path) {
  std::string opening(opening_bytes, '\0');
  std::ifstream(path, std::ios::binary).read(opening.data(), opening_bytes);
  for (const auto& [start, kind] : openings) {
    if (opening.starts_with(start)) {
      return kind;
    }
  }
  if (opening.starts_with("<!doctype html>") &&
      opening.contains("<title>gpubench report</title>")) {
    return report_html;
  }
  // A byte-order mark may come first. This keeps a large file of data from being read whole.
  if (opening.find('{') > sizeof "\xfe\xff") {
    return other;
  }
  try {
    boost::json::monotonic_resource storage;
    return kind_of_json(json::parse(files::read_text(path), json::dialect::strict, &storage));
  } catch (const bad_input&) {
    return other;
  }
}

std::string_view description_of(file_kind kind) {
  switch (kind) {
    case file_kind::results:
      return "a results file";
    case report_table:
      return "a report as a table";
    case report_markdown:
      return "a report in Markdown";
    case report_csv:
      return "a report in CSV";
    case report_html:
      return "a report's page";
    case report_gbench:
      return "a report in Google Benchmark's JSON";
    case report_json:
      return "a report in JSON";
    case comparison_table:
      return "a comparison as a table";
    case comparison_markdown:
      return "a comparison in Markdown";
    case comparison_json:
      return "a comparison in JSON";
    default:
      return "a file of another kind";
  }
}

}  // namespace gpubench::formats
