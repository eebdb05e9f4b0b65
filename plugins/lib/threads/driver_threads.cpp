#include "lib/threads/driver_threads.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <gpubench/internal/placement.hpp>

namespace gpubench {
namespace {

/// In the order that they started.
std::vector<pid_t> threads_now() {
  std::vector<pid_t> threads;
  std::error_code no_proc;
  for (const auto& each : std::filesystem::directory_iterator("/proc/self/task", no_proc)) {
    threads.push_back(std::stoi(each.path().filename()));
  }
  return threads;
}

/// 0 if it is not set.
long count_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::max(std::strtol(text, nullptr, 10), 0L) : 0;
}

bool is_set(const char* variable) {
  return variable != nullptr && std::getenv(variable) != nullptr;
}

/// Disjoint shares of the machine. With fewer threads than cores each is several cores, among which
/// the scheduler can still avoid other processes. A driver may have fewer threads still, so the
/// second threads of cores come last.
std::vector<cpu_set> shares_of(const topology& machine, const thread_variables& driver) {
  long count = hwloc_get_nbobjs_by_type(machine.get(), HWLOC_OBJ_PU);
  for (const char* variable : driver.count) {
    count = count_in(variable) > 0 ? std::min(count, count_in(variable)) : count;
  }
  std::vector<cpu_set> shares = distribute(machine, static_cast<unsigned>(count));
  std::ranges::stable_sort(shares, {}, [&](const cpu_set& share) {
    return hwloc_get_pu_obj_by_os_index(machine.get(), hwloc_bitmap_first(share.get()))
        ->sibling_rank;
  });
  return shares;
}

}  // namespace

void limit_driver_threads(const thread_variables& driver) {
  const long usable = count_in("GPUBENCH_USABLE_CORES");
  if (usable > 0 && usable < sysconf(_SC_NPROCESSORS_ONLN) &&
      std::ranges::none_of(driver.count, is_set)) {
    for (const char* variable : driver.count) {
      setenv(variable, std::to_string(usable).c_str(), 1);
    }
  }
}

driver_threads::driver_threads(const thread_variables& driver)
    : driver_(driver), earlier_(threads_now()) {
  limit_driver_threads(driver);
}

void driver_threads::place(const gb_device& opened) const {
  constexpr const char* pinning = "GPUBENCH_PIN_DRIVERS";
  if (opened.kind != GB_DEVICE_CPU || is_set(driver_.affinity) ||
      (is_set(pinning) && std::getenv(pinning) == std::string("0"))) {
    return;
  }
  const topology machine = allowed_topology();
  const std::vector<cpu_set> shares = shares_of(machine, driver_);
  const cpu_set own = no_cpus();
  const auto floats = [&](pid_t thread) {
    return hwloc_get_proc_cpubind(machine.get(), thread, own.get(), HWLOC_CPUBIND_THREAD) == 0 &&
           hwloc_bitmap_isequal(own.get(), hwloc_get_root_obj(machine.get())->cpuset) != 0;
  };
  // A pool's threads start one after another, so taking turns spreads each of several pools.
  std::size_t turn = 0;
  for (const pid_t thread : threads_now()) {
    if (!std::ranges::contains(earlier_, thread)) {
      const cpu_set& share = shares[turn++ % shares.size()];
      if (floats(thread)) {
        hwloc_set_proc_cpubind(machine.get(), thread, share.get(), HWLOC_CPUBIND_THREAD);
      }
    }
  }
}

}  // namespace gpubench
