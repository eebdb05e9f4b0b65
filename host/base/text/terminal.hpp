// Putting text from plugins, drivers and configs on a terminal, where it must stay text.
#pragma once

#include <string>
#include <string_view>

namespace gpubench::text {

/// Drops bytes that are not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// One harmless line: line breaks become spaces, and other controls visible escapes.
std::string printable(std::string_view text);

/// The same for each line, with `indent` before all but the first.
std::string printable_lines(std::string_view text, std::string_view indent);

/// Writes "gpubench: message" to standard error.
void notice(std::string_view message);

}  // namespace gpubench::text
