// Escape counts in double precision, and how far rounding in f32 can move them.
#pragma once

#include <cmath>
#include <cstdint>

#include "cpu.hpp"

namespace mandelbrot {

struct complex {
  double x = 0;
  double y = 0;

  [[nodiscard]] double norm() const { return x * x + y * y; }
  [[nodiscard]] complex squared_plus(complex c) const {
    return {x * x - y * y + c.x, 2 * x * y + c.y};
  }
};

inline complex point_of(std::uint64_t item, std::uint64_t size) {
  const double s = 1048.576 * static_cast<double>(item) / static_cast<double>(size);
  const double d = (s - 0.5) / 1000;
  return {-0.75 + d, 0.1 + d};
}

/// The kernels may not take this short cut; it makes the check far quicker than they are.
inline bool in_main_cardioid(complex c) {
  const double q = complex{c.x - 0.25, c.y}.norm();
  return q * (q + c.x - 0.25) < c.y * c.y / 4;
}

inline std::uint32_t escape_count(complex c) {
  if (in_main_cardioid(c)) {
    return max_count;
  }
  std::uint32_t count = 0;
  for (complex z; count < max_count && z.norm() <= 4; z = z.squared_plus(c)) {
    ++count;
  }
  return count;
}

/// Whether an orbit in f32 could give `count`, by a running bound on its distance from the true
/// one.
inline bool rounding_explains(complex c, std::uint32_t count) {
  constexpr double rounding = 0x1p-24;
  // Six roundings on the way to d, and two more in each part of c.
  const double d = std::abs(c.y - 0.1) + 0.001;
  const double c_error = rounding * (6 * std::sqrt(2.0) * d + std::sqrt(c.norm()) + 0.76);
  const double radius_error = 4 * rounding;  // of the escape test itself

  complex z;
  double error = 0;
  for (std::uint32_t done = 0; done < count; ++done) {
    const double radius = std::sqrt(z.norm());
    if (done == max_count || radius - error > 2 + radius_error) {
      return false;
    }
    if (error > 2) {
      return count <= max_count;  // nothing is known of the orbit from here on
    }
    const double most = radius + error;
    error = error * (radius + most) + c_error + 3 * rounding * (most * most + std::sqrt(c.norm()));
    z = z.squared_plus(c);
  }
  return count == max_count || std::sqrt(z.norm()) + error > 2 - radius_error;
}

}  // namespace mandelbrot
