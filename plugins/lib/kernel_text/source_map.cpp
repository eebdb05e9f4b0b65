#include "lib/kernel_text/source_map.hpp"

#include <algorithm>

namespace gpubench {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
  }
  return lines;
}

void source_map::add(std::string_view file, std::string_view lines, std::size_t first_line) {
  for (const std::string_view line : lines_of(lines)) {
    text_.append(line).push_back('\n');
    origins_.push_back({.file = std::string(file), .line = first_line++});
  }
}

std::string source_map::translate(std::string_view log, place_finder find) const {
  std::string translated;
  for (const std::string_view line : lines_of(log)) {
    std::string message(line);
    const std::optional<log_place> place = find(line);
    if (place && place->line != 0 && place->line <= origins_.size()) {
      if (const origin& from = origins_[place->line - 1]; !from.file.empty()) {
        message.replace(place->offset, place->length, from.file + ':' + std::to_string(from.line));
      }
    }
    translated.append(translated.empty() || message.empty() ? "" : "\n").append(message);
  }
  return translated;
}

}  // namespace gpubench
