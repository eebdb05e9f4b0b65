#include "base/system/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <gpubench/internal/topology.hpp>

#include "base/system/cgroup.hpp"

namespace gpubench::system {
namespace {

struct processor_facts {
  std::string model;
  unsigned threads = 1;
  std::uint64_t cache_bytes = 0;  ///< of all the last-level caches together
  unsigned caches = 1;
};

/// Read once, and early: a backend may later pin the main thread.
const processor_facts& processor() {
  static const processor_facts facts = [] {
    const topology allowed = allowed_topology();
    hwloc_topology* machine = allowed.get();
    processor_facts found{.model = cpu_model(allowed)};
    found.threads = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU);
    for (const hwloc_obj_type_t level : {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
      std::uint64_t bytes = 0;
      for (hwloc_obj* cache = nullptr;
           (cache = hwloc_get_next_obj_by_type(machine, level, cache)) != nullptr;) {
        bytes += cache->attr->cache.size;
      }
      if (bytes > found.cache_bytes) {
        found.cache_bytes = bytes;
        found.caches = hwloc_get_nbobjs_by_type(machine, level);
      }
    }
    return found;
  }();
  return facts;
}

utsname kernel_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

unsigned usable_cores() {
  static const unsigned cores = [] {
    const double allowed = processor().threads;
    const double granted =
        std::strtod(environment("SLURM_CPUS_PER_TASK").value_or("").c_str(), nullptr);
    const double least = std::min(
        {allowed, read_cgroup_limits().cores.value_or(allowed), granted >= 1 ? granted : allowed});
    return static_cast<unsigned>(std::max(1.0, std::floor(least)));
  }();
  return cores;
}

std::uint64_t available_memory_bytes() {
  std::uint64_t bytes = number_in("/proc/meminfo", "MemAvailable:").value_or(UINT64_MAX >> 10U)
                        << 10U;
  bytes = std::min(bytes, read_cgroup_limits().free_memory_bytes.value_or(bytes));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
    const std::uint64_t used = number_in("/proc/self/status", "VmSize:").value_or(0) << 10U;
    bytes = std::min(bytes, space.rlim_cur - std::min(used, space.rlim_cur));
  }
  return bytes;
}

std::uint64_t last_level_cache_bytes(unsigned threads) {
  const processor_facts& facts = processor();
  return facts.cache_bytes / facts.caches *
         (threads != 0 ? std::min(threads, facts.caches) : facts.caches);
}

std::string machine_name() {
  return environment("SLURMD_NODENAME").value_or(kernel_names().nodename);
}

machine_record describe_machine() {
  const utsname names = kernel_names();
  machine_record machine{
      .name = machine_name(),
      .processor = processor().model,
      .cores = usable_cores(),
      .memory_bytes = number_in("/proc/meminfo", "MemTotal:").value_or(0) << 10U,
      .os = fmt::format("{} {} {}", names.sysname, names.release, names.machine)};
  if (std::string governor;
      std::ifstream("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor") >> governor) {
    machine.governor = governor;
  }
  getloadavg(&machine.load, 1);
  return machine;
}

std::filesystem::path install_prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace gpubench::system
