// The scripted GPU is lost on any long submission, so a result that is ok had none.
#include <doctest/doctest.h>

#include "results/flags.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

sweep_outcome run_on_slow_gpu(const words& options) {
  return run_sweep(words{"--plugin-dir", fixture_dir("slow_gpu"), "--backend", "slow_gpu"} +
                   options);
}

}  // namespace

TEST_CASE("a long dispatch is cut in every round, and its time is that of all its parts") {
  const sweep_outcome outcome = run_on_slow_gpu(
      {"--workload", "mandelbrot", "--variant", "baseline", "--size", "1k,700k", "--rounds", "2"});
  check_all_ok(outcome);
  const results::case_result& cut = outcome.only("700000");
  CHECK(has_flag(cut, results::flag::split));
  CHECK(cut.kernel_time()->min_ns > 700e3 * 512 * 10 / 11);  // the script's time is a floor
  CHECK(!has_flag(outcome.results.front(), results::flag::split));
}

TEST_CASE("a long run of launches is cut, and keeps each one's timestamps") {
  const sweep_outcome outcome =
      run_on_slow_gpu(words{"--workload", "event_profiling", "--size", "15000"} + briefly);
  check_all_ok(outcome);
  CHECK(has_flag(outcome.only(), results::flag::split));
}

TEST_CASE("the default sweep has no long submission" * doctest::test_suite("slow")) {
  check_all_ok(run_on_slow_gpu({"--rounds", "1"}));
}

TEST_CASE("the profile has no long submission" * doctest::test_suite("slow")) {
  const sweep_outcome outcome =
      run_on_slow_gpu({"--config", SOURCE_DIR "/configs/device.json", "--rounds", "1"});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.results.size() > 20);
  for (const results::case_result& each : outcome.results) {
    const bool lacks_f64 = contains(each.id, "f64");
    CHECK_MESSAGE(
        each.status == (lacks_f64 ? results::case_status::unsupported : results::case_status::ok),
        each.id, ": ", each.reason.value_or(""));
  }
}

}  // namespace gpubench::test
