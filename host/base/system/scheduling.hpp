// How the kernel's scheduler has treated this process.
#pragma once

#include <cstdint>

namespace gpubench::system {

/// Summed over the threads that are alive. Both are 0 where the kernel does not count them.
struct scheduled_time {
  std::int64_t running_ns = 0;
  std::int64_t waiting_ns = 0;  ///< ready to run, while something else had the core
};

scheduled_time scheduled_so_far();

}  // namespace gpubench::system
