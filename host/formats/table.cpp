#include "formats/table.hpp"

#include <algorithm>
#include <ostream>

#include "base/text/terminal.hpp"

namespace gpubench::formats {
namespace {

std::size_t characters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

}  // namespace

table displayed(const table& content) {
  table kept{.rows = std::vector<row>(content.rows.size())};
  for (std::size_t i = 0; i < content.columns.size(); ++i) {
    const auto is_filled = [&](const row& cells) { return i < cells.size() && !cells[i].empty(); };
    if (std::ranges::any_of(content.rows, is_filled)) {
      kept.columns.push_back(
          {text::printable(content.columns[i].title), content.columns[i].alignment});
      for (std::size_t r = 0; r < content.rows.size(); ++r) {
        kept.rows[r].push_back(is_filled(content.rows[r]) ? text::printable(content.rows[r][i])
                                                          : "");
      }
    }
  }
  return kept;
}

std::string aligned(const table& shown) {
  const auto& [columns, rows] = shown;
  row titles;
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    widths.push_back(characters(titles.emplace_back(columns[i].title)));
    for (const row& cells : rows) {
      widths[i] = std::max(widths[i], characters(cells[i]));
    }
  }
  const auto line_of = [&](const row& cells) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - characters(cells[i]), ' ');
      const bool left = shown.columns[i].alignment == align::left;
      line += (left ? cells[i] + padding : padding + cells[i]) + "  ";
    }
    return line.erase(line.find_last_not_of(' ') + 1) + '\n';
  };
  std::string out = rows.empty() ? "" : line_of(titles);
  for (const row& cells : rows) {
    out += line_of(cells);
  }
  return out;
}

void write_plain(std::ostream& out, const table& content) { out << aligned(displayed(content)); }

}  // namespace gpubench::formats
