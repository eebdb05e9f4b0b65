// Where a number of threads run, and how much cache they have there.
#pragma once

#include <climits>
#include <cstdint>
#include <gpubench/internal/core_kinds.hpp>
#include <iterator>

namespace gpubench {

/// Cuts the machine into `count` shares that are as far apart as can be.
inline std::vector<cpu_set> spread_evenly(const topology& machine, unsigned count) {
  hwloc_obj* root = hwloc_get_root_obj(machine.get());
  std::vector<hwloc_cpuset_t> spread(count);
  hwloc_distrib(machine.get(), &root, 1, spread.data(), count, INT_MAX, 0);
  std::vector<cpu_set> shares;
  shares.reserve(count);
  for (hwloc_cpuset_t each : spread) {
    shares.emplace_back(each, &hwloc_bitmap_free);
  }
  return shares;
}

/// Disjoint shares of the machine for `count` threads, or for as many as it runs at once. On a
/// hybrid processor they take the fastest cores first, and every core before any second hardware
/// thread.
inline std::vector<cpu_set> distribute(const topology& machine, unsigned count) {
  count = std::min<unsigned>(count, hwloc_get_nbobjs_by_type(machine.get(), HWLOC_OBJ_PU));
  const std::vector<cpu_set> kinds = core_kinds(machine);
  if (kinds.size() == 1) {
    return spread_evenly(machine, count);
  }
  std::vector<cpu_set> shares;
  for (unsigned sibling = 0; shares.size() < count; ++sibling) {
    for (const cpu_set& kind : kinds) {
      const cpu_set tier = no_cpus();
      for (hwloc_obj* unit = nullptr; (unit = hwloc_get_next_obj_inside_cpuset_by_type(
                                           machine.get(), kind.get(), HWLOC_OBJ_PU, unit));) {
        if ((unit->parent->type == HWLOC_OBJ_CORE ? unit->sibling_rank : 0) == sibling) {
          hwloc_bitmap_set(tier.get(), unit->os_index);
        }
      }
      if (const auto taken = std::min<unsigned>(count - static_cast<unsigned>(shares.size()),
                                                hwloc_bitmap_weight(tier.get()));
          taken > 0) {
        std::ranges::move(spread_evenly(part_of(machine, tier.get()), taken),
                          std::back_inserter(shares));
      }
    }
  }
  return shares;
}

/// One hardware thread of each of those shares.
inline std::vector<cpu_set> places_for(const topology& machine, unsigned count) {
  std::vector<cpu_set> places = distribute(machine, count);
  for (const cpu_set& each : places) {
    hwloc_bitmap_singlify(each.get());
  }
  return places;
}

inline bool holds_any(hwloc_const_cpuset_t cpus, const std::vector<cpu_set>& places) {
  return std::ranges::any_of(places, [&](const cpu_set& place) {
    return hwloc_bitmap_intersects(cpus, place.get()) != 0;
  });
}

/// The last-level caches that `threads` threads reach. That level is the one with the most bytes:
/// in the whole of a uniform machine, and above the threads' places where cores differ.
inline std::uint64_t reachable_cache_bytes(const topology& machine, unsigned threads) {
  const bool uniform = core_kinds(machine).size() == 1;
  const std::vector<cpu_set> places = places_for(machine, uniform ? UINT_MAX : threads);
  std::uint64_t most_bytes = 0;
  std::uint64_t reached_bytes = 0;
  for (const hwloc_obj_type_t level : {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
    std::uint64_t bytes = 0;
    unsigned caches = 0;
    for (hwloc_obj* cache = nullptr;
         (cache = hwloc_get_next_obj_by_type(machine.get(), level, cache)) != nullptr;) {
      if (holds_any(cache->cpuset, places)) {
        bytes += cache->attr->cache.size;
        ++caches;
      }
    }
    if (bytes > most_bytes) {
      most_bytes = bytes;
      reached_bytes = threads < caches ? bytes / caches * threads : bytes;
    }
  }
  return reached_bytes;
}

}  // namespace gpubench
