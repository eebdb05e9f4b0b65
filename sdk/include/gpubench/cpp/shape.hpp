// The shape of a dispatch: groups that a device can run, and the tunables that set them.
#pragma once

#include <bit>
#include <cstdint>
#include <gpubench/cpp/limits.hpp>
#include <gpubench/workload.hpp>

namespace gpubench {

/// `wanted` items along x if the device allows them, else the largest power of two that it does.
inline std::uint32_t fit_group(const gb_device& device, std::uint32_t wanted) {
  const std::uint32_t allowed =
      clamp_to_limit(clamp_to_limit(wanted, device.max_group_items), device.max_group[0]);
  return allowed == wanted ? wanted : std::bit_floor(allowed);
}

/// Declares the tunable "group", for one variant or, with null, for all.
inline tunable group_tunable(std::vector<std::int64_t> candidates = {64, 128, 256, 512, 1024},
                             const char* variant = nullptr) {
  return {.name = "group",
          .description = "items in a group",
          .candidates = std::move(candidates),
          .variant = variant};
}

/// Reads the tunable "group", and declines the case unless the device runs groups of that size.
inline std::uint32_t tuned_group(planner& p, std::uint32_t good_default) {
  const std::uint32_t group = p.tunable("group", fit_group(p.device(), good_default));
  if (group == 0 || fit_group(p.device(), group) != group) {
    throw unsupported("group is " + std::to_string(group) + ", which this device cannot run; try " +
                      std::to_string(fit_group(p.device(), std::max(group, 1U))));
  }
  return group;
}

/// Reads the tunable "per_item", for a kernel whose items take one element or several 4-vectors.
inline std::uint32_t tuned_per_item(planner& p, std::uint32_t good_default) {
  constexpr std::uint32_t most = 64;  // an item keeps all its elements in registers
  const std::uint32_t count = p.tunable("per_item", good_default);
  if (count != 1 && (count == 0 || count % 4 != 0 || count > most)) {
    throw unsupported("per_item is " + std::to_string(count) +
                      "; give 1, or a multiple of 4 up to " + std::to_string(most));
  }
  return count;
}

/// Reads a tunable, and declines the case unless it is a power of two from `least` to `most`.
inline std::uint32_t tuned_power_of_two(planner& p, const char* name, std::uint32_t good_default,
                                        std::uint32_t least, std::uint32_t most) {
  const std::uint32_t value = p.tunable(name, good_default);
  if (!std::has_single_bit(value) || value < least || value > most) {
    throw unsupported(std::string(name) + " is " + std::to_string(value) +
                      "; on this device give a power of two from " + std::to_string(least) +
                      " to " + std::to_string(most));
  }
  return value;
}

/// Declines the case unless a gb_uint can index `count` items of `elements_each`.
inline void require_32_bit_indices(std::uint64_t count, std::uint64_t elements_each = 1) {
  // Short of 2^32, to leave room for the items that round up a group.
  const std::uint64_t most = 4'000'000'000 / elements_each;
  if (count > most) {
    throw unsupported("size is " + std::to_string(count) + ", and 32-bit indices allow at most " +
                      std::to_string(most));
  }
}

/// A count as a kernel's gb_uint argument, after require_32_bit_indices.
inline std::uint32_t count_argument(std::uint64_t count) {
  require_32_bit_indices(count);
  return static_cast<std::uint32_t>(count);
}

}  // namespace gpubench
