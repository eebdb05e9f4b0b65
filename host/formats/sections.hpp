// Titled tables with notes, and their plain and Markdown forms.
#pragma once

#include "formats/table.hpp"

namespace gpubench::formats {

/// All of its text is raw: `displayed`, and then each writer, make it harmless.
struct section {
  std::string title;
  formats::table table;
  std::vector<std::string> notes;
  bool folded = false;  ///< detail, closed at first where the medium allows
};
GB_JSON_FIELDS(section, title, table, notes, folded)

using section_list = std::vector<section>;

/// Less the sections without rows or notes, and with printable text and displayed tables.
section_list displayed(const section_list& content);

std::string to_plain(const section_list& content);

/// GitHub's dialect.
std::string to_markdown(const section_list& content);

}  // namespace gpubench::formats
