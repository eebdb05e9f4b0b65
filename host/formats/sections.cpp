#include "formats/sections.hpp"

#include <algorithm>
#include <cctype>

#include "base/text/terminal.hpp"

namespace gpubench::formats {
namespace {

std::string markdown_text(std::string_view line) {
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
    if (emphasises || std::string_view("\\`*[]|~$#").contains(c)) {
      shown += '\\';
    }
    shown += c;
  }
  return shown;
}

std::string markdown_table(const table& content) {
  std::string out = "|";
  std::string rule = "|";
  for (const column& each : content.columns) {
    out += ' ' + markdown_text(each.title) + " |";
    rule += each.alignment == align::left ? "---|" : "--:|";
  }
  out += '\n' + rule + '\n';
  for (const row& cells : content.rows) {
    out += '|';
    for (const std::string& cell : cells) {
      out += ' ' + markdown_text(cell) + " |";
    }
    out += '\n';
  }
  return out;
}

}  // namespace

section_list displayed(const section_list& content) {
  section_list kept;
  for (const section& each : content) {
    if (!each.table.rows.empty() || !each.notes.empty()) {
      kept.push_back({text::printable(each.title), displayed(each.table), each.notes, each.folded});
      std::ranges::transform(each.notes, kept.back().notes.begin(), text::printable);
    }
  }
  return kept;
}

std::string to_plain(const section_list& content) {
  std::string out;
  for (const section& each : displayed(content)) {
    out += out.empty() ? "" : "\n";
    out += (each.title.empty() ? "" : "== " + each.title + '\n') + aligned(each.table);
    for (const std::string& note : each.notes) {
      out += note + '\n';
    }
  }
  return out;
}

std::string to_markdown(const section_list& content) {
  std::string out;
  for (const section& each : displayed(content)) {
    if (each.folded) {
      out += "<details><summary>" + markdown_text(each.title) + "</summary>\n\n";
    } else if (!each.title.empty()) {
      out += "### " + markdown_text(each.title) + "\n\n";
    }
    if (!each.table.rows.empty()) {
      out += markdown_table(each.table) + '\n';
    }
    for (const std::string& note : each.notes) {
      out += markdown_text(note) + "\n\n";
    }
    out += each.folded ? "</details>\n\n" : "";
  }
  return out;
}

}  // namespace gpubench::formats
