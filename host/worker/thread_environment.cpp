#include "worker/thread_environment.hpp"

#include <cstdlib>
#include <string>

#include "base/system/machine.hpp"

namespace gpubench::worker {

void set_thread_environment() {
  // Backends place threads themselves. Given one of these, GCC's or LLVM's OpenMP binds the main
  // thread to one core, and every backend, driver and workload then takes that for the machine.
  for (const char* binding :
       {"OMP_PROC_BIND", "OMP_PROC_BIND_ALL", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY",
        "KMP_HW_SUBSET", "KMP_PLACE_THREADS"}) {
    unsetenv(binding);
  }
  const std::string cores = std::to_string(system::usable_cores());
  if (!system::environment("OMP_NUM_THREADS")) {
    setenv("OMP_NUM_THREADS", cores.c_str(), 1);
  }
  setenv("GPUBENCH_USABLE_CORES", cores.c_str(), 1);  // for backends, whose drivers see no quota
}

}  // namespace gpubench::worker
