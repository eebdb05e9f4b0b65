// A table whose columns are sized from their content.
#pragma once

#include <iosfwd>
#include <vector>

#include "base/json/types.hpp"

namespace gpubench::formats {

BOOST_DEFINE_ENUM_CLASS(align, left, right)

struct column {
  std::string title;
  align alignment = align::left;
};
GB_JSON_FIELDS(column, title, alignment)

inline column numeric(std::string title) { return {std::move(title), align::right}; }

using row = std::vector<std::string>;

/// Cells hold raw text. A row that ends early has empty cells for the rest.
struct table {
  std::vector<column> columns;
  std::vector<row> rows;
};
GB_JSON_FIELDS(table, columns, rows)

/// As every medium shows it: less the columns that are empty in every row, and with printable text.
table displayed(const table& content);

/// Of a table that is displayed already.
std::string aligned(const table& shown);

void write_plain(std::ostream& out, const table& content);

}  // namespace gpubench::formats
