// Judging output elements.
#pragma once

#include <gpubench/workload.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gpubench {

/// A reference value, and how far from it an output may lie.
struct expected {
  double value;
  double tolerance;
};

constexpr expected exactly(double value) { return {value, 0}; }
constexpr expected within(double value, double tolerance) { return {value, tolerance}; }

/// The running verdict on a range. Call `compare` or `judge` once for each element.
class verdict {
 public:
  /// NaN never passes, nor does an infinity unless it is what was expected.
  void compare(std::uint64_t index, double actual, expected reference) {
    const double error = std::abs(actual - reference.value);
    judge(index, actual, reference.value,
          actual == reference.value || (error <= reference.tolerance && std::isfinite(error)));
  }

  /// For a rule of your own. `actual` and `reference` feed the error figures and the message.
  void judge(std::uint64_t index, double actual, double reference, bool passed) {
    ++record_.checked;
    if (!passed || std::isnan(actual)) [[unlikely]] {
      if (record_.mismatches++ == 0) {
        record_.first_mismatch = index;
        record_.expected = reference;
        record_.actual = actual;
      }
    }
    if (const double error = std::abs(actual - reference); error > 0) {
      record_.max_abs_error = std::max(record_.max_abs_error, error);
      record_.sum_rel_error += reference != 0 ? error / std::abs(reference) : 0;
    }
  }

  [[nodiscard]] const gb_verdict& view() const { return record_; }

 private:
  gb_verdict record_{.struct_size = sizeof(gb_verdict)};
};

}  // namespace gpubench
