// A shader's text, put together from several files, that remembers where each line came from.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench::glsl {

/// Drivers disagree on `#line`, and Mesa drops its file number, so none is written.
class shader_text {
 public:
  /// Appends `lines`, which start at `first_line` of `file`.
  void add(std::string_view file, std::string_view lines, std::size_t first_line = 1);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// A compiler's log on `text()`, with each place rewritten as "file:line".
  [[nodiscard]] std::string locate(std::string_view log) const;

 private:
  [[nodiscard]] std::string locate_line(std::string_view message) const;

  struct origin {
    std::string file;
    std::size_t line;
  };
  std::string text_;
  std::vector<origin> origins_;
};

/// The lines of `text`, without their ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// Spells each `GB_F64(1.5)` by its bits, since NVIDIA's GL reads some decimals one ulp off. One
/// whose argument is no literal stays as it is.
std::string with_f64_literals(std::string_view text);

}  // namespace gpubench::glsl
