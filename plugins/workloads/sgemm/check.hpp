// Checks every element of a matrix product in time of the order of n^2.
#pragma once

#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>
#include <numeric>

namespace sgemm {

using matrix = gpubench::buffer<float>;

/// Freivalds' test, on each segment of each row: for random weights w, C * w must equal A * (B *
/// w). A segment that fails is computed directly, which names the element; so are the diagonal
/// and the first element of each range, which give the error figures. A and B must be uniform in
/// [-1, 1].
class product_check {
 public:
  product_check(matrix a, matrix b, matrix c, std::uint64_t n, std::uint64_t seed)
      : a_(a), b_(b), c_(c), n_(n), seed_(seed) {}

  void prepare() {
    if (!weights_.empty()) {
      return;
    }
    // No weight is near 0, where it would hide its column.
    for (std::uint64_t column = 0; column < n_; ++column) {
      const double centred = 2 * gb_random_unit(gb_random_bits(seed_, c_.index(), column)) - 1;
      weights_.push_back(centred + std::copysign(1, centred));
    }
    for (std::uint64_t left = 0; left < n_; left += segment_columns_) {
      for (std::uint64_t k = 0; k < n_; ++k) {
        weighted_b_.push_back(weigh(&b_[k * n_], left));
      }
    }
  }

  void judge(std::uint64_t begin, std::uint64_t end, gpubench::verdict& found) const {
    const std::span<const float> actual = c_.result();
    for (std::uint64_t i = begin; i < end;) {
      const std::uint64_t row = i / n_;
      const std::uint64_t left = i % n_ / segment_columns_ * segment_columns_;
      const bool sound = segment_is_sound(row, left);
      // Once the first mismatch is named, failed segments count whole: n^3 would take too long.
      const bool direct = !sound && found.view().mismatches == 0;
      for (const std::uint64_t stop = std::min(end, row * n_ + left + width(left)); i < stop; ++i) {
        if (direct || i == begin || i == row * n_ + row) {
          found.compare(i, actual[i], element(row, i - row * n_));
        } else {
          found.judge_indirectly(i, actual[i], sound);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::uint64_t width(std::uint64_t left) const {
    return std::min(segment_columns_, n_ - left);
  }

  [[nodiscard]] double weigh(const float* row, std::uint64_t left) const {
    return std::transform_reduce(row + left, row + left + width(left), &weights_[left], 0.0);
  }

  [[nodiscard]] bool segment_is_sound(std::uint64_t row, std::uint64_t left) const {
    const float* a_row = &a_[row * n_];
    const double expected =
        std::transform_reduce(a_row, a_row + n_, &weighted_b_[left / segment_columns_ * n_], 0.0);
    return std::abs(weigh(&c_.result()[row * n_], left) - expected) <=
           tolerance_ * std::sqrt(static_cast<double>(width(left)));
  }

  /// Where a few small terms make an element, their worst case is the tighter bound.
  [[nodiscard]] gpubench::expected element(std::uint64_t row, std::uint64_t column) const {
    double sum = 0;
    double magnitude = 0;
    for (std::uint64_t k = 0; k < n_; ++k) {
      const double term = double{a_[row * n_ + k]} * b_[k * n_ + column];
      sum += term;
      magnitude += std::abs(term);
    }
    return gpubench::within(sum, tolerance_ * std::min(magnitude, 1.0));
  }

  matrix a_;
  matrix b_;
  matrix c_;
  std::uint64_t n_;
  std::uint64_t seed_;
  /// At most 8 segments a row, as each costs a product with A; short ones keep the test sharp.
  std::uint64_t segment_columns_ = std::max<std::uint64_t>(256, gpubench::ceil_div(n_, 8));
  /// Summing n such products in f32 errs by about n * 2^-24 / 10, and this is 40 times that.
  double tolerance_ = static_cast<double>(n_ + 4) * 0x1p-22;
  std::vector<double> weights_;
  std::vector<double> weighted_b_;  ///< by segment, then row
};

}  // namespace sgemm
