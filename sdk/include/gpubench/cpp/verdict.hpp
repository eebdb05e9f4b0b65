// Judging output elements.
#pragma once

#include <gpubench/workload.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gpubench {

/// A reference value, and how far from it an output may lie.
struct expected {
  double value;
  double tolerance;
};

constexpr expected exactly(double value) { return {value, 0}; }
constexpr expected within(double value, double tolerance) { return {value, tolerance}; }

/// The running verdict on a range. Call `compare`, `judge` or `judge_indirectly` once for each
/// element.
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

  /// For an element that is checked without a reference value of its own, as by a checksum. The
  /// error figures are then estimated from the range's other elements, so compare at least one.
  void judge_indirectly(std::uint64_t index, double actual, bool passed) {
    ++without_reference_;
    judge(index, actual, actual, passed);
  }

  [[nodiscard]] gb_verdict view() const {
    gb_verdict whole = record_;
    // The host divides the sum by all the elements checked.
    if (const std::uint64_t measured = record_.checked - without_reference_; measured != 0) {
      whole.sum_rel_error *= static_cast<double>(record_.checked) / static_cast<double>(measured);
    }
    return whole;
  }

 private:
  gb_verdict record_{.struct_size = sizeof(gb_verdict)};
  std::uint64_t without_reference_ = 0;
};

}  // namespace gpubench
