// The kinds of core in a hybrid processor: Intel's P and E cores, or Arm's big and LITTLE.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <gpubench/internal/topology.hpp>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

namespace gpubench {

/// One of hwloc's CPU kinds. A figure that the system does not state is 0.
struct stated_kind {
  cpu_set cpus = no_cpus();
  int efficiency = 0;  ///< hwloc's rank, higher for faster cores
  std::string_view core_type;
  double capacity = 0;
  double max_mhz = 0;

  stated_kind(const topology& machine, unsigned index) {
    unsigned count = 0;
    hwloc_info_s* infos = nullptr;
    hwloc_cpukinds_get_info(machine.get(), index, cpus.get(), &efficiency, &count, &infos, 0);
    for (const hwloc_info_s& info : std::span(infos, count)) {
      if (const std::string_view name = info.name; name == "CoreType") {
        core_type = info.value;
      } else if (name == "LinuxCapacity") {
        capacity = std::strtod(info.value, nullptr);
      } else if (name == "FrequencyMaxMHz") {
        max_mhz = std::strtod(info.value, nullptr);
      }
    }
  }

  /// hwloc's rank comes last: it gives none at all once two kinds tie on their base frequency.
  [[nodiscard]] auto speed() const {
    return std::tuple(core_type == "IntelCore", capacity, max_mhz, efficiency);
  }

  /// hwloc also parts cores of one design, some of which boost a few percent higher.
  [[nodiscard]] bool keeps_up_with(const stated_kind& faster) const {
    constexpr double nearly = 0.85;
    return core_type == faster.core_type && (capacity > 0 || max_mhz > 0) &&
           capacity >= nearly * faster.capacity && max_mhz >= nearly * faster.max_mhz;
  }
};

/// The hardware threads of each kind, fastest first. A uniform machine has one kind.
inline std::vector<cpu_set> core_kinds(const topology& machine) {
  std::vector<stated_kind> stated;
  const int count = hwloc_cpukinds_get_nr(machine.get(), 0);
  stated.reserve(std::max(count, 0));
  for (int index = 0; index < count; ++index) {
    stated.emplace_back(machine, index);
  }
  std::ranges::sort(stated, std::ranges::greater(), &stated_kind::speed);

  std::vector<cpu_set> kinds;
  const cpu_set left = all_cpus(machine);
  const stated_kind* leader = nullptr;
  for (const stated_kind& each : stated) {
    hwloc_bitmap_and(each.cpus.get(), each.cpus.get(), left.get());
    if (hwloc_bitmap_iszero(each.cpus.get()) != 0) {
      continue;
    }
    if (leader == nullptr || !each.keeps_up_with(*leader)) {
      leader = &each;
      kinds.push_back(no_cpus());
    }
    hwloc_bitmap_or(kinds.back().get(), kinds.back().get(), each.cpus.get());
    hwloc_bitmap_andnot(left.get(), left.get(), each.cpus.get());
  }
  // Cores of which nothing is stated count among the slowest.
  if (kinds.empty()) {
    kinds.push_back(no_cpus());
  }
  hwloc_bitmap_or(kinds.back().get(), kinds.back().get(), left.get());
  return kinds;
}

}  // namespace gpubench
