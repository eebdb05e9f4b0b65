// A workload that uses OpenMP. It declines every case, and names the cores that it could run on.
#include <sched.h>

#include <gpubench/workload.hpp>

static void plan(gpubench::planner& /*p*/) {
  cpu_set_t mask{};
#pragma omp parallel
#pragma omp masked
  sched_getaffinity(0, sizeof mask, &mask);
  std::string cores = "cores:";
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &mask)) {
      cores.append(" ").append(std::to_string(core));
    }
  }
  throw gpubench::unsupported(cores + '.');
}

GB_EXPORT_WORKLOADS({
    .name = "own_cores",
    .description = "names the cores that it may run on",
    .sizes = {1},
    .plan = plan,
})
