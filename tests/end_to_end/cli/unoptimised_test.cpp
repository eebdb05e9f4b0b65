// A plugin's own code that was built without optimisation.
#include <doctest/doctest.h>

#include "results/flags.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

TEST_CASE("only the cases that run unoptimised code are flagged, and the summary says what to do") {
  for (const std::string level : {"O0", "O1"}) {
    const sweep_outcome outcome =
        run_sweep(briefly + words{"--plugin-dir", fixture_dir("by_hand_" + level), "--workload",
                                  "by_hand", "--backend", "cpu-scalar"});
    check_all_ok(outcome);
    CHECK(outcome.results.size() == 3);
    for (const results::case_result& each : outcome.results) {
      INFO(level, " ", each.id);
      const bool expected = level == "O0" && each.variant != "portable";
      CHECK(results::has_flag(each, results::flag::unoptimised) == expected);
      CHECK(each.kernels.at(0).unoptimised == expected);
    }
    CHECK(contains(outcome.err, "-DCMAKE_BUILD_TYPE=Release") == (level == "O0"));
  }
}

}  // namespace
}  // namespace gpubench::test
