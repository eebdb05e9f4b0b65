// The machine as hwloc sees it, for the host and the CPU backends. It needs hwloc, so it is no part
// of the installed SDK.
#pragma once

#include <hwloc.h>

#include <climits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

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

using cpu_set = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

/// Cuts the machine into `count` shares that are as far apart as can be.
inline std::vector<cpu_set> distribute(const topology& machine, unsigned count) {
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

/// Empty where hwloc does not know it.
inline std::string cpu_model(const topology& machine) {
  hwloc_obj* package = hwloc_get_obj_by_type(machine.get(), HWLOC_OBJ_PACKAGE, 0);
  const char* model =
      package != nullptr ? hwloc_obj_get_info_by_name(package, "CPUModel") : nullptr;
  return model != nullptr ? model : "";
}

}  // namespace gpubench
