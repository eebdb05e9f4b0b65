// Judging output elements, by the rules of verdict.h.
#pragma once

#include <gpubench/verdict.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

namespace gpubench {

/// The integers that a double would round.
template <class T>
concept wide_integer = std::integral<T> && sizeof(T) == sizeof(std::uint64_t);

template <std::integral T>
constexpr gb_integer integer_of(T value) {
  return {static_cast<std::uint64_t>(value), std::cmp_less(+value, 0)};
}

/// A reference value, and how far from it an output may lie.
struct expected {
  double value;
  double tolerance;
  std::optional<gb_integer> unrounded = {};  ///< where `value` was made from a 64-bit integer

  /// A structured binding gives the value and the tolerance.
  template <std::size_t Index>
  [[nodiscard]] constexpr double&& get() && {
    return static_cast<double&&>(get<Index>());
  }
  template <std::size_t Index>
  [[nodiscard]] constexpr double& get() & {
    return Index == 0 ? value : tolerance;
  }
  template <std::size_t Index>
  [[nodiscard]] constexpr const double& get() const& {
    return Index == 0 ? value : tolerance;
  }
};

constexpr expected within(double value, double tolerance) { return {value, tolerance}; }
template <wide_integer T>
constexpr expected within(T value, double tolerance) {
  return {static_cast<double>(value), tolerance, integer_of(value)};
}

constexpr expected exactly(double value) { return within(value, 0); }
template <wide_integer T>
constexpr expected exactly(T value) {
  return within(value, 0);
}

/// The running verdict on a range. Call `compare`, `judge` or `judge_indirectly` once for each
/// element. Pass integers as they are: two are compared by value, whatever their types.
class verdict {
 public:
  /// A NaN or an infinity passes only where it is expected.
  void compare(std::uint64_t index, double actual, expected reference) {
    gb_compare(&record_, index, actual, reference.value, reference.tolerance);
  }
  template <wide_integer T>
  void compare(std::uint64_t index, T actual, expected reference) {
    // The caller may have changed `value` since it was rounded.
    if (!reference.unrounded || gb_integer_value(*reference.unrounded) != reference.value) {
      return compare(index, static_cast<double>(actual), reference);
    }
    const double error = gb_integer_distance(integer_of(actual), *reference.unrounded);
    gb_judge_integer(&record_, index, integer_of(actual), *reference.unrounded,
                     gb_is_tolerated(error, reference.tolerance));
  }

  /// For a rule of your own. `actual` and `reference` feed the error figures and the message. A NaN
  /// fails unless the reference is one too.
  void judge(std::uint64_t index, double actual, double reference, bool passed) {
    gb_judge(&record_, index, actual, reference, passed);
  }
  template <wide_integer T, std::integral Reference>
  void judge(std::uint64_t index, T actual, Reference reference, bool passed) {
    gb_judge_integer(&record_, index, integer_of(actual), integer_of(reference), passed);
  }

  /// For an element that is checked without a reference value of its own, as by a checksum; a NaN
  /// fails. The error figures are then estimated from the range's other elements, so compare at
  /// least one.
  void judge_indirectly(std::uint64_t index, double actual, bool passed) {
    ++without_reference_;
    gb_record(&record_, index, actual, actual, 0, passed && !gb_is_nan(actual));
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

template <>
struct std::tuple_size<gpubench::expected> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index>
struct std::tuple_element<Index, gpubench::expected> {
  using type = double;
};
