// The threads of a driver that runs on the processor. Left to float, two of them often share a core
// for a whole process, which doubles its times.
#pragma once

#include <gpubench/device.h>
#include <sys/types.h>

#include <vector>

namespace gpubench {

/// The environment variables through which a user controls one driver's threads.
struct thread_variables {
  std::vector<const char*> count;
  const char* affinity = nullptr;
};

inline const thread_variables pocl_variables{
    .count = {"POCL_CPU_MAX_CU_COUNT", "POCL_MAX_PTHREAD_COUNT"}, .affinity = "POCL_AFFINITY"};
inline const thread_variables llvmpipe_variables{.count = {"LP_NUM_THREADS"}};

/// Holds the driver to the cores that the affinity mask and the quota allow, unless the user has
/// set a count. Call it before the driver starts.
void limit_driver_threads(const thread_variables& driver);

/// Made before the driver starts, to tell its threads from those that were there.
class driver_threads {
 public:
  explicit driver_threads(const thread_variables& driver);

  /// If the device is a processor, gives each thread that has started since a share of the allowed
  /// cores. It leaves those that have an affinity of their own, and all of them if the user has set
  /// the driver's affinity variable, or GPUBENCH_PIN_DRIVERS=0.
  void place(const gb_device& opened) const;

 private:
  const thread_variables& driver_;
  std::vector<pid_t> earlier_;
};

}  // namespace gpubench
