#include "base/system/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <gpubench/internal/cpu_model.hpp>
#include <gpubench/internal/placement.hpp>

#include "base/system/cgroup.hpp"

namespace gpubench::system {
namespace {

/// Read once, and early: a backend may later pin the main thread.
const topology& allowed_part() {
  static const topology allowed = allowed_topology();
  return allowed;
}

unsigned allowed_threads() { return hwloc_get_nbobjs_by_type(allowed_part().get(), HWLOC_OBJ_PU); }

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
    const double allowed = allowed_threads();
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
  return reachable_cache_bytes(allowed_part(), threads != 0 ? threads : allowed_threads());
}

std::string machine_name() {
  return environment("SLURMD_NODENAME").value_or(kernel_names().nodename);
}

machine_record describe_machine() {
  const utsname names = kernel_names();
  machine_record machine{
      .name = machine_name(),
      .processor = cpu_model(allowed_part()),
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
