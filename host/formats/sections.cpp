#include "formats/sections.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include "base/text/terminal.hpp"

namespace gpubench::report {
namespace {

std::string markdown_text(std::string_view raw) {
  const std::string line = text::printable(raw);
  const auto in_word = [&](std::size_t i) {
    return i < line.size() && std::isalnum(static_cast<unsigned char>(line[i])) != 0;
  };
  std::string shown;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '<' || c == '>' || c == '&') {
      shown += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    const bool emphasises = c == '_' && !(in_word(i - 1) && in_word(i + 1));
    if (emphasises || std::string_view("\\`*[]|~$#").find(c) != std::string_view::npos) {
      shown += '\\';
    }
    shown += c;
  }
  return shown;
}

std::string markdown_table(const text::table& content) {
  std::string out = "|";
  std::string rule = "|";
  for (const text::column& each : content.columns) {
    out += ' ' + markdown_text(each.title) + " |";
    rule += each.side == text::align::left ? "---|" : "--:|";
  }
  out += '\n' + rule + '\n';
  for (const auto& row : content.rows) {
    out += '|';
    for (const std::string& cell : row) {
      out += ' ' + markdown_text(cell) + " |";
    }
    out += '\n';
  }
  return out;
}

}  // namespace

text::table without_empty_columns(const text::table& content) {
  text::table kept{{}, std::vector<std::vector<std::string>>(content.rows.size())};
  for (std::size_t i = 0; i < content.columns.size(); ++i) {
    if (std::ranges::any_of(content.rows, [&](const auto& row) { return !row.at(i).empty(); })) {
      kept.columns.push_back(content.columns[i]);
      for (std::size_t row = 0; row < content.rows.size(); ++row) {
        kept.rows[row].push_back(content.rows[row].at(i));
      }
    }
  }
  return kept;
}

std::string to_plain(const page& content) {
  std::ostringstream out;
  const char* gap = "";
  for (const section& each : content) {
    if (each.empty()) {
      continue;
    }
    out << std::exchange(gap, "\n");
    if (!each.title.empty()) {
      out << "== " << text::printable(each.title) << '\n';
    }
    if (!each.table.rows.empty()) {
      text::write_plain(out, each.table);
    }
    for (const std::string& note : each.notes) {
      out << text::printable(note) << '\n';
    }
  }
  return std::move(out).str();
}

std::string to_markdown(const page& content) {
  std::string out;
  for (const section& each : content) {
    if (each.empty()) {
      continue;
    }
    if (each.folded) {
      out += "<details><summary>" + markdown_text(each.title) + "</summary>\n\n";
    } else if (!each.title.empty()) {
      out += "### " + markdown_text(each.title) + "\n\n";
    }
    if (!each.table.rows.empty()) {
      out += markdown_table(without_empty_columns(each.table)) + '\n';
    }
    for (const std::string& note : each.notes) {
      out += markdown_text(note) + "\n\n";
    }
    out += each.folded ? "</details>\n\n" : "";
  }
  return out;
}

}  // namespace gpubench::report
