// The texts of a result's figures, the same in the terminal, in Markdown and on the page.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/table.hpp"

namespace gpubench::formats {

using analysis::entry;
using analysis::result_set;
using results::phase_kind;

/// "12.3×", or nothing.
std::string factor_text(std::optional<double> factor);

/// "+4.2%" for the ratio 1.042, or nothing.
std::string change_text(std::optional<double> ratio);

/// "6.66 µs", or nothing.
std::string duration_text(std::optional<double> ns);

/// "4.24 TB/s", or nothing.
std::string rate_text(std::optional<analysis::rate> rate);

/// "a_sin_b type=f32"
std::string workload_text(const entry& each);

/// Its place, and "(software)" where that applies.
std::string device_text(const entry& each);

/// With "(unverified)" and "(looser_tolerance)" where they apply.
std::string marked(const std::string& label, bool unverified, bool looser_tolerance = false);

/// "2 slower, 9 same": how many of `items` are of each of `kinds`, in that order.
std::string counts_text(const auto& kinds, const auto& items, auto kind_of) {
  std::vector<std::string> parts;
  for (const auto kind : kinds) {
    if (const auto count = std::ranges::count(items, kind, kind_of)) {
      parts.push_back(std::to_string(count) + ' ' + name_of(kind));
    }
  }
  return text::joined(parts);
}

/// The median and the two ends of its interval, as far as there are any.
std::array<std::optional<double>, 3> time_figures(const results::phase_time* time);

struct cell {
  std::string text;
  std::optional<double> value;  ///< what a numeric column sorts by
};

/// The table of cases.
extern const std::vector<column> case_columns;
std::vector<cell> case_cells(const entry& each);

}  // namespace gpubench::formats
