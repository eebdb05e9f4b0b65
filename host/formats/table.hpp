// A table whose columns are sized from their content.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace gpubench::text {

enum class align { left, right };

struct column {
  std::string title;
  align side = align::left;
};

/// Cells hold raw text: each writer makes it harmless for its own medium.
struct table {
  std::vector<column> columns;
  std::vector<std::vector<std::string>> rows;
};

/// Columns that are empty in every row are left out.
void write_plain(std::ostream& out, const table& content);

}  // namespace gpubench::text
