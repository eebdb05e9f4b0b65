// Titled tables with notes, and their plain and Markdown forms.
#pragma once

#include "formats/table.hpp"

namespace gpubench::report {

/// All of its text is raw: each writer makes it harmless for its own medium.
struct section {
  std::string title;
  text::table table;
  std::vector<std::string> notes;
  bool folded = false;  ///< detail, closed at first where the medium allows

  [[nodiscard]] bool empty() const { return table.rows.empty() && notes.empty(); }
};

/// Empty sections are not written.
using page = std::vector<section>;

std::string to_plain(const page& content);

/// GitHub's dialect.
std::string to_markdown(const page& content);

/// The same table, less the columns that are empty in every row.
text::table without_empty_columns(const text::table& content);

}  // namespace gpubench::report
