// The machine as hwloc sees it, for the host and the CPU backends. It needs hwloc, so it is no part
// of the installed SDK.
#pragma once

// GCC cannot see that hwloc_distrib looks back only once it has given out a share.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#include <hwloc.h>
#pragma GCC diagnostic pop

#include <memory>
#include <stdexcept>

namespace gpubench {

using topology = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;

/// The part of the machine that this process may run on.
inline topology allowed_topology() {
  hwloc_topology_t handle = nullptr;
  if (hwloc_topology_init(&handle) != 0) {
    throw std::runtime_error("hwloc could not start");
  }
  topology owned(handle, &hwloc_topology_destroy);
  hwloc_topology_set_flags(
      handle, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
  if (hwloc_topology_load(handle) != 0) {
    throw std::runtime_error("hwloc could not read the machine's topology");
  }
  return owned;
}

inline topology part_of(const topology& machine, hwloc_const_cpuset_t kept) {
  hwloc_topology_t handle = nullptr;
  if (hwloc_topology_dup(&handle, machine.get()) != 0) {
    throw std::runtime_error("hwloc could not copy the machine's topology");
  }
  topology part(handle, &hwloc_topology_destroy);
  if (hwloc_topology_restrict(handle, kept, 0) != 0) {
    throw std::runtime_error("hwloc could not restrict the machine's topology");
  }
  return part;
}

using cpu_set = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

inline cpu_set no_cpus() { return {hwloc_bitmap_alloc(), &hwloc_bitmap_free}; }

inline cpu_set all_cpus(const topology& machine) {
  return {hwloc_bitmap_dup(hwloc_get_root_obj(machine.get())->cpuset), &hwloc_bitmap_free};
}

}  // namespace gpubench
