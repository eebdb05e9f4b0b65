// The sine that outputs are judged by: the C library's, tabulated so that it is quick.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace a_sin_b {

/// For |x| <= 1e6. Its error is about one rounding in Wide, which is double or long double.
template <class Wide>
class reference_sine {
 public:
  reference_sine() {
    for (std::size_t i = 0; i < steps; ++i) {
      table_[i] = static_cast<Wide>(std::sin(2 * std::numbers::pi_v<long double> * i / steps));
    }
  }

  /// sin(node + d) = sin(node) cos(d) + cos(node) sin(d), for the nearest node of the table.
  Wide operator()(double x) const {
    const auto node =
        static_cast<std::int64_t>(x * (steps / (2 * std::numbers::pi)) + std::copysign(0.5, x));
    const auto count = static_cast<double>(node);
    // The first two products, and their differences from x, are exact.
    const Wide d = Wide{x - count * step_high - count * step_middle} - Wide{count} * step_low;
    const auto square = static_cast<double>(d * d);
    const double sin_excess = square * (-1.0 / 6 + square * (1.0 / 120));
    const double cos_excess = square * (-1.0 / 2 + square * (1.0 / 24 - square * (1.0 / 720)));
    const Wide sine = table_[static_cast<std::size_t>(node) % steps];
    const Wide slope = table_[(static_cast<std::size_t>(node) + steps / 4) % steps] * d;
    return sine + (slope + (sine * cos_excess + slope * sin_excess));
  }

 private:
  static constexpr std::size_t steps = 1024;  ///< so close that a short series spans the gap
  // 2 pi / steps in three parts. The first two have 24 bits, as a node's number has up to 28.
  static constexpr double step_high = 0x1.921fb4p-8;
  static constexpr double step_middle = 0x1.4442d0p-32;
  static constexpr double step_low = 0x1.8469898cc517p-56;

  std::array<Wide, steps> table_{};
};

}  // namespace a_sin_b
