// Orbits in double precision, and how far rounding in f32 can move them.
#pragma once

#include <cmath>
#include <complex>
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

constexpr double rounding = 0x1p-24;
/// An error from which on nothing is known of an orbit.
constexpr double lost = 2;
/// No part of z exceeds it one step after |z| <= 2.
constexpr float farthest = 6;

/// The true z, and a running bound on its distance from that of any kernel in f32.
class orbit {
 public:
  explicit orbit(complex c) : c_(c) {}

  complex z;
  double error = 0;

  [[nodiscard]] double radius() const { return std::sqrt(z.norm()); }

  /// What rounding c, and one step from a z of this radius, can add to the error.
  [[nodiscard]] double step_error(double from_radius) const {
    return c_error_ + 3 * rounding * (from_radius * from_radius + c_radius_);
  }

  void step() {
    if (error <= lost) {
      const double most = radius() + error;
      error = error * (radius() + most) + step_error(most);
    }
    z = z.squared_plus(c_);
  }

 private:
  complex c_;
  double c_radius_ = std::sqrt(c_.norm());
  /// Six roundings on the way to d, and two more in each part of c.
  double c_error_ =
      rounding * (6 * std::sqrt(2.0) * (std::abs(c_.y - 0.1) + 0.001) + c_radius_ + 0.76);
};

/// What a point's outputs are judged by.
struct orbit_end {
  std::uint32_t count;
  float x;  ///< of z after max_count steps
  float x_tolerance;
};

inline orbit_end follow(complex c) {
  orbit path(c);
  // Well inside the main cardioid an orbit has long reached its fixed point. The kernels may not
  // take this short cut; it makes the check quicker than they are.
  const std::complex<double> fixed = 0.5 - std::sqrt(std::complex(0.25 - c.x, -c.y));
  if (const double contraction = 2 * std::sqrt(std::norm(fixed)); contraction < 0.95) {
    return {max_count, static_cast<float>(fixed.real()),
            static_cast<float>(path.step_error(0.5) / (1 - contraction) + rounding)};
  }
  for (std::uint32_t count = 0; count < max_count; ++count) {
    if (path.z.norm() > 4) {
      return {count, 0, farthest};
    }
    path.step();
  }
  return {max_count, static_cast<float>(path.z.x),
          path.error > lost ? 2 * farthest : static_cast<float>(path.error + 2 * rounding)};
}

/// Whether an orbit in f32 could give `count`.
inline bool rounding_explains(complex c, std::uint32_t count) {
  constexpr double radius_error = 4 * rounding;  // of the escape test itself
  orbit path(c);
  for (std::uint32_t done = 0; done < count; ++done, path.step()) {
    if (done == max_count || path.radius() - path.error > 2 + radius_error) {
      return false;
    }
    if (path.error > lost) {
      return count <= max_count;
    }
  }
  return count == max_count || path.radius() + path.error > 2 - radius_error;
}

}  // namespace mandelbrot
