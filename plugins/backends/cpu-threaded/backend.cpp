// Pinned threads, on the widest code that the processor can run.
#include <omp.h>

#include <gpubench/backend.hpp>

#include "pinned_team.hpp"

namespace gpubench::cpu {
namespace {

/// The host sets OMP_NUM_THREADS from the cgroup's quota, unless the user has.
std::uint32_t default_threads() {
  if (omp_get_max_active_levels() == 0) {
    return 1;
  }
  return std::min({omp_get_max_threads(), omp_get_num_procs(), omp_get_thread_limit()});
}

backend declare() {
  constexpr double most_threads = 4096;  // beyond any one machine
  const std::uint32_t all = default_threads();
  const std::vector<instruction_set> sets = runnable_instruction_sets();
  return {.name = "cpu-threaded",
          .description = "pinned threads, with the widest SIMD",
          .options = {integer_option("threads", "threads to run on", all, 1, most_threads)},
          .list_devices = [=] { return device_listing{{describe_processor(all, sets.front())}}; },
          .open =
              [=](std::uint64_t /*index*/, const settings& options) {
                const auto threads = static_cast<std::uint32_t>(options.integer("threads"));
                return open_session(describe_processor(threads, sets.front()), sets,
                                    pinned_team(threads));
              }};
}

}  // namespace
}  // namespace gpubench::cpu

GB_EXPORT_BACKEND(gpubench::cpu::declare())
