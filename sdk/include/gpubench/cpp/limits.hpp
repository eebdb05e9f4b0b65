// Arithmetic on a device's limits. A limit of 0 means that there is none, as in gb_device.
#pragma once

#include <concepts>
#include <cstdint>

namespace gpubench {

constexpr bool exceeds_limit(std::uint64_t wanted, std::uint64_t limit) {
  return limit != 0 && wanted > limit;
}

/// `wanted`, or as much of it as `limit` allows.
template <std::unsigned_integral T>
constexpr T clamp_to_limit(T wanted, std::uint64_t limit) {
  return exceeds_limit(wanted, limit) ? static_cast<T>(limit) : wanted;
}

/// How many parts of size `part` cover `count`. It cannot overflow.
constexpr std::uint64_t ceil_div(std::uint64_t count, std::uint64_t part) {
  return count / part + (count % part == 0 ? 0 : 1);
}

}  // namespace gpubench
