#include "formats/table.hpp"

#include <algorithm>
#include <ostream>

#include "base/text/terminal.hpp"

namespace gpubench::text {
namespace {

std::size_t characters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

}  // namespace

void write_plain(std::ostream& out, const table& content) {
  std::vector<std::vector<std::string>> lines(1);
  std::vector<std::size_t> widths(content.columns.size());
  for (const auto& row : content.rows) {
    auto& line = lines.emplace_back(widths.size());
    for (std::size_t i = 0; i < std::min(row.size(), widths.size()); ++i) {
      line[i] = printable(row[i]);
      widths[i] = std::max(widths[i], characters(line[i]));
    }
  }
  for (std::size_t i = 0; i < widths.size(); ++i) {
    lines[0].push_back(printable(content.columns[i].title));
    widths[i] = widths[i] == 0 ? 0 : std::max(widths[i], characters(lines[0][i]));
  }
  for (const auto& line : lines) {
    std::string shown;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] != 0) {
        const std::string padding(widths[i] - characters(line[i]), ' ');
        shown += content.columns[i].side == align::left ? line[i] + padding : padding + line[i];
        shown += "  ";
      }
    }
    shown.erase(shown.find_last_not_of(' ') + 1);
    out << shown + '\n';
  }
}

}  // namespace gpubench::text
