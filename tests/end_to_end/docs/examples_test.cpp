// The projects that the guides to workloads and backends point to, and a newcomer's mistakes.
#include <doctest/doctest.h>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words examples{"--plugin-dir", BUILD_DIR "/examples"};

TEST_CASE("the example workloads are ok on every backend") {
  const words backends = required_backends() + words{"shuffled"};
  words arguments =
      briefly + examples +
      words{"--workload", "stencil,spmv,prefix_sum", "--size", "67", "--device", "cpu"};
  for (const std::string& backend : backends) {
    arguments = arguments + words{"--backend", backend};
  }
  const sweep_outcome outcome = run_sweep(arguments);
  check_all_ok(outcome);
  // Only the GPU APIs have group memory for the tiled stencil.
  CHECK(outcome.results.size() == 3 * backends.size() + (HAVE_GPU_BACKENDS ? 3 : 0));
}

TEST_CASE("the examples are valid") {
  for (const std::string name : {"stencil", "spmv", "prefix_sum", "shuffled"}) {
    const words only =
        name == "shuffled" ? words{} : words{"--backend", "cpu-scalar", "--size", "1,1057"};
    const finished done = run_host(words{"validate", BUILD_DIR "/examples/" + name + ".so"} + only);
    CHECK_MESSAGE(done.exit_code == 0, done.out, done.err);
  }
}

TEST_CASE("a newcomer's mistakes are named") {
  const words mistaken =
      briefly + examples + words{"--plugin-dir", fixture_dir("mistakes"), "--workload", "mistakes"};
  const sweep_outcome outcome = run_sweep(mistaken + words{"--backend", "cpu-scalar"});
  const auto reason = [&](std::string_view part) { return outcome.only(part).reason.value_or(""); };
  CHECK(contains(reason("/float_value/"), "('step') mixes an integer and a floating type"));
  CHECK(contains(reason("/early_read/"), "only in checks"));
  CHECK(contains(reason("/output_index/"), "for an output, use result()"));
  CHECK(contains(reason("/misspelt/"), "'grup' is read but not declared"));

  // Items that depend on one another pass when they run in order.
  CHECK(reason("/dependent/").empty());
  const sweep_outcome shuffled =
      run_sweep(mistaken + words{"--backend", "shuffled", "--variant", "dependent"});
  CHECK(contains(shuffled.only().reason.value_or(""), "elements are wrong"));
}

}  // namespace
}  // namespace gpubench::test
