// The manual's pages, as far as its tests read them.
#pragma once

#include <set>

#include "support/process.hpp"

namespace gpubench::test {

struct code_block {
  std::string place;  ///< file and line, for messages
  std::string language;
  std::string quoted_file;  ///< named by a `<!-- from PATH -->` just before it; else empty
  std::string text;
};

struct page {
  fs::path path;
  std::vector<code_block> blocks;
  words links;
  std::set<std::string> anchors;  ///< as GitHub derives them from headings
};

std::string text_of(const fs::path& file);
page read_page(const fs::path& file);

/// README.md and docs/*.md.
std::vector<page> manual();

/// The arguments of each gpubench-host command in a shell script.
std::vector<words> host_commands(const std::string& script);

}  // namespace gpubench::test
