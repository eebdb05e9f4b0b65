// The f32 sine for one lane, where a table takes a third of a polynomial's instructions.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace a_sin_b {

/// The sine near one node, as a parabola in the distance from it, measured in nodes.
struct parabola {
  float value, slope, bend;
};

/// Enough that a parabola's error is below f32's rounding, and few enough for the L1 cache.
constexpr std::size_t nodes_per_turn = 1024;
constexpr double node_angle = 2 * std::numbers::pi / nodes_per_turn;

inline const std::array<parabola, nodes_per_turn> parabolas = []() noexcept {
  std::array<parabola, nodes_per_turn> table{};
  for (std::size_t i = 0; i < nodes_per_turn; ++i) {
    const double angle = node_angle * static_cast<double>(i);
    table[i] = {static_cast<float>(std::sin(angle)),
                static_cast<float>(std::cos(angle) * node_angle),
                static_cast<float>(-std::sin(angle) * node_angle * node_angle / 2)};
  }
  return table;
}();

/// Within 1e-7 for |x| <= 1e6.
inline float tabulated_sine(float x) {
  constexpr double to_whole = 0x1.8p52;  // adding it leaves the nearest integer in the low bits
  const double nodes = x * (1 / node_angle);
  const double nearest = nodes + to_whole;
  const auto distance = static_cast<float>(nodes - (nearest - to_whole));
  const parabola& near = parabolas[std::bit_cast<std::uint64_t>(nearest) % nodes_per_turn];
  return near.value + distance * (near.slope + distance * near.bend);
}

}  // namespace a_sin_b
