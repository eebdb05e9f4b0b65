#include "markdown.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace gpubench::test {
namespace {

std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
    if (letter == ' ') {
      anchor += '-';
    } else if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
      anchor += static_cast<char>(std::tolower(letter));
    }
  }
  return anchor;
}

void add_links(const std::string& line, words& links) {
  bool in_code = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    in_code = in_code != (line[i] == '`');
    if (!in_code && line.compare(i, 2, "](") == 0) {
      links.push_back(line.substr(i + 2, line.find(')', i) - i - 2));
    }
  }
}

/// The words of a script, with ";" for whatever ends a command.
words shell_words(const std::string& script) {
  words found;
  std::istringstream lines(script);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream in(line);
    for (std::string word; in >> std::quoted(word) && !word.starts_with('#') && word != "\\";) {
      found.push_back(word == "&&" || word == "||" || word == "|" || word == ">" ? ";" : word);
    }
    if (!line.ends_with('\\')) {
      found.emplace_back(";");
    }
  }
  return found;
}

}  // namespace

std::string text_of(const fs::path& file) {
  std::ifstream in(file);
  if (!in) {
    throw std::runtime_error("cannot read " + file.string());
  }
  return {std::istreambuf_iterator<char>(in), {}};
}

page read_page(const fs::path& file) {
  page found{.path = file};
  std::istringstream lines(text_of(file));
  std::string quoted_file;
  bool in_block = false;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.starts_with("```")) {
      in_block = !in_block;
      if (in_block) {
        found.blocks.push_back(
            {file.string() + ":" + std::to_string(number), line.substr(3), quoted_file, ""});
        quoted_file.clear();
      }
    } else if (in_block) {
      found.blocks.back().text += line + '\n';
    } else if (const std::string mark = "<!-- from "; line.starts_with(mark)) {
      std::istringstream(line.substr(mark.size())) >> quoted_file;
    } else if (line.starts_with('#')) {
      found.anchors.insert(anchor_of(line));
    } else {
      add_links(line, found.links);
    }
  }
  return found;
}

std::vector<page> manual() {
  std::vector<page> pages{read_page(SOURCE_DIR "/README.md")};
  for (const fs::directory_entry& entry : fs::directory_iterator(SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") {
      pages.push_back(read_page(entry.path()));
    }
  }
  return pages;
}

std::vector<words> host_commands(const std::string& script) {
  std::vector<words> commands;
  words current;
  for (const std::string& word : shell_words(script)) {
    if (word != ";") {
      current.push_back(word);
      continue;
    }
    if (!current.empty() && fs::path(current.front()).filename() == "gpubench-host") {
      commands.emplace_back(current.begin() + 1, current.end());
    }
    current.clear();
  }
  return commands;
}

}  // namespace gpubench::test
