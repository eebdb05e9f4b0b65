#include "base/text/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <iostream>

#include "base/text/names.hpp"

namespace gpubench::text {

std::string valid_utf8(std::string_view bytes) {
  return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);  // as nearly every cell of a large report is
  }
  std::u32string shown;
  for (const char32_t c :
       boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size())) {
    const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    const bool reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    if (c == '\n' || c == '\r' || c == '\t') {
      shown += U' ';
    } else if (control || reorders) {
      const std::string escape = fmt::format("\\x{:02x}", static_cast<unsigned>(c));
      shown.append(escape.begin(), escape.end());
    } else {
      shown += c;
    }
  }
  return boost::locale::conv::utf_to_utf<char>(shown);
}

std::string printable_lines(std::string_view text, std::string_view indent) {
  std::string shown;
  text = trimmed(text);
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    shown += fmt::format("{}\n{}", printable(text.substr(0, end)), indent);
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

void notice(std::string_view message) {
  const char* clear_progress_line = isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "";
  std::cerr << fmt::format("{}gpubench: {}\n", clear_progress_line, printable_lines(message, "  "));
}

}  // namespace gpubench::text
