// cpu-threaded runs on the number of threads that its results state, or not at all.
#include <doctest/doctest.h>
#include <omp.h>
#include <sched.h>

#include <atomic>

#include "backends/cpu-threaded/pinned_team.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

sweep_outcome run_threaded(const environment& settings, const words& more = {}) {
  return run_sweep(briefly + more +
                       words{"--workload", "vector_add", "--variant", "tuned", "--size", "1009",
                             "--backend", "cpu-threaded", "--timeout", "30"},
                   settings);
}

const words two_threads{"--param", "threads=2"};
const bool one_core = omp_get_num_procs() < 2;

TEST_CASE("where OpenMP gives one thread, that is the default and two are declined" *
          doctest::skip(one_core)) {
  for (const environment& settings :
       {environment{{"OMP_MAX_ACTIVE_LEVELS", "0"}}, environment{{"OMP_THREAD_LIMIT", "1"}}}) {
    INFO(settings.begin()->first);
    const sweep_outcome usual = run_threaded(settings);
    check_all_ok(usual);
    CHECK(usual.only().id.ends_with("threads=1"));

    const results::case_result asked = run_threaded(settings, two_threads).only();
    CHECK(asked.status == results::case_status::unsupported);
    CHECK(contains(asked.reason.value_or(""), "OpenMP gave 1"));
    CHECK(!asked.time);
  }
}

TEST_CASE("OMP_DYNAMIC takes no thread away" * doctest::skip(one_core)) {
  // A dynamic team is never larger than OMP_NUM_THREADS.
  check_all_ok(run_threaded({{"OMP_DYNAMIC", "true"}, {"OMP_NUM_THREADS", "1"}}, two_threads));
}

const std::vector<environment> bindings{
    {{"OMP_PROC_BIND", "true"}},    {{"OMP_PROC_BIND", "master"}, {"OMP_PLACES", "threads"}},
    {{"OMP_PLACES", "threads(1)"}}, {{"GOMP_CPU_AFFINITY", std::to_string(sched_getcpu())}},
    {{"KMP_AFFINITY", "compact"}},  {{"KMP_HW_SUBSET", "1c,1t"}}};

TEST_CASE("OpenMP's binding variables take no thread away" * doctest::skip(one_core)) {
  const std::string usual = run_threaded({}).only().id;
  for (const environment& settings : bindings) {
    INFO(settings.begin()->first);
    const sweep_outcome bound = run_threaded(settings);
    check_all_ok(bound);
    CHECK(bound.only().id == usual);
  }
}

TEST_CASE("a workload that loads OpenMP keeps every core" * doctest::skip(one_core)) {
  const auto cores_seen = [](const environment& settings) {
    return run_sweep(briefly + words{"--plugin-dir", fixture_dir("own_cores"), "--workload",
                                     "own_cores", "--backend", "cpu-scalar"},
                     settings)
        .only()
        .reason.value();
  };
  const std::string usual = cores_seen({});
  CHECK(contains(usual, "cores:"));
  for (const environment& settings : bindings) {
    CHECK_MESSAGE(cores_seen(settings) == usual, settings.begin()->first);
  }
}

TEST_CASE("an empty OMP_NUM_THREADS does not lift what Slurm granted") {
  CHECK(run_threaded({{"OMP_NUM_THREADS", ""}, {"SLURM_CPUS_PER_TASK", "1"}})
            .only()
            .id.ends_with("threads=1"));
}

TEST_CASE("a team that shrinks after it has opened does no work" * doctest::skip(one_core)) {
  const auto threads = cpu::pinned_team(2);
  std::atomic<int> started = 0;
  const auto work = [&](std::uint32_t thread) {
    ++started;
    threads->barrier(thread);
  };
  threads->run(work);
  CHECK(started == 2);

  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(0);
  CHECK_THROWS_AS(threads->run(work), unsupported);
  omp_set_max_active_levels(levels);
  CHECK(started == 2);
}

}  // namespace
}  // namespace gpubench::test
