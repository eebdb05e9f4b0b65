// The shipped kernels on drivers other than the system's. with-driver says where those come from.
#include <doctest/doctest.h>

#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using results::case_status;

const words shipped{"--config", SOURCE_DIR "/tests/plugins/backends/opencl/shipped.json"};
const words as_on_gpu{"--plugin-dir", fixture_dir("as_on_gpu")};

sweep_outcome run_with(const char* driver, const words& arguments, const environment& extra = {}) {
  const finished ended =
      run(words{SOURCE_DIR "/tests/plugins/backends/opencl/with-driver", driver} +
              host_command(arguments),
          extra);
  REQUIRE_MESSAGE(!ended.out.empty(), ended.err);
  return {ended, results::from_text(ended.out)};
}

/// Oclgrind's reports of races and bad accesses. The host's own `touch` is let off: it reaches into
/// the guard after a buffer, which exact_buffers takes away.
std::size_t flaws_in(const words& arguments) {
  const sweep_outcome outcome = run_with("oclgrind", arguments,
                                         {{"LD_PRELOAD", EXACT_BUFFERS_LIBRARY},
                                          {"OCLGRIND_DATA_RACES", "1"},
                                          {"OCLGRIND_NUM_THREADS", "1"},
                                          {"OCLGRIND_MAX_ERRORS", "1000000"}});
  CHECK(outcome.exit_code == 0);
  for (const results::case_result& each : outcome.results) {
    CHECK_MESSAGE(each.status == case_status::ok, each.id, ": ", each.reason.value_or(""));
  }
  const auto count = [&](std::string_view part) {
    std::size_t found = 0;
    for (std::size_t at = 0; (at = outcome.err.find(part, at)) != std::string::npos; ++at) {
      ++found;
    }
    return found;
  };
  return count("\tKernel: ") - count(" of touch.gbk:");
}

}  // namespace

TEST_SUITE_BEGIN("slow");

TEST_CASE("Oclgrind finds each planted race and bad access, and none in their honest twin") {
  for (int flaw = 0; flaw <= 5; ++flaw) {
    CAPTURE(flaw);
    const std::size_t found =
        flaws_in(briefly + words{"--plugin-dir", fixture_dir("planted"), "--workload", "planted",
                                 "--backend", "opencl", "--param", "flaw=" + std::to_string(flaw)});
    CHECK((found > 0) == (flaw > 0));
  }
}

TEST_CASE("Oclgrind finds no race or bad access in a shipped kernel") {
  CHECK(flaws_in(shipped) == 0);
  CHECK(flaws_in(shipped + as_on_gpu) == 0);
}

TEST_CASE("on rusticl the shipped kernels are right, and the host keeps time") {
  const sweep_outcome outcome = run_with("rusticl", shipped);
  CHECK(outcome.results.size() > 30);
  for (const results::case_result& each : outcome.results) {
    INFO(each.id, ": ", each.reason.value_or(""));
    if (each.status == case_status::ok) {
      CHECK(each.kernel_time()->clock == results::clock_source::host);
    } else {
      // It has no doubles and no usable timer, and Mesa 22 counts group memory twice.
      CHECK(each.status == case_status::unsupported);
      CHECK((contains(each.id, "f64") || each.workload == "event_profiling" ||
             contains(*each.reason, "bytes of group memory")));
    }
  }
}

TEST_SUITE_END();

}  // namespace gpubench::test
