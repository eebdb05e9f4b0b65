// Text for a compiler, put together from several files, that remembers where each line came from.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench {

/// The part of a compiler's message that names a line of the text that it was given.
struct log_place {
  std::size_t offset;
  std::size_t length;
  std::size_t line;
};

/// Finds that part in one line of a log. Each compiler has a format of its own.
using place_finder = std::optional<log_place> (*)(std::string_view message);

class source_map {
 public:
  /// Appends `lines`, which start at `first_line` of `file`. With no file, their places stay as the
  /// compiler gave them.
  void add(std::string_view file, std::string_view lines, std::size_t first_line = 1);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// A compiler's log on `text()`, without blank lines, and with each place as "file:line".
  [[nodiscard]] std::string translate(std::string_view log, place_finder find) const;

 private:
  struct origin {
    std::string file;
    std::size_t line;
  };
  std::string text_;
  std::vector<origin> origins_;
};

/// The lines of `text`, without their ends.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace gpubench
