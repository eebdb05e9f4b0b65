// Recognising the files that gpubench writes, as any release from 1.0 on wrote them.
#pragma once

#include <filesystem>
#include <string_view>

namespace gpubench::formats {

/// A report's kinds take in those of `report --history`.
enum class file_kind {
  other,
  results,
  report_table,
  report_markdown,
  report_csv,
  report_html,
  report_gbench,
  report_json,
  comparison_table,
  comparison_markdown,
  comparison_json,
};

/// Of a regular file. One that cannot be read is `other`.
file_kind kind_of_file(const std::filesystem::path& path);

/// "a results file", for messages.
std::string_view description_of(file_kind kind);

}  // namespace gpubench::formats
