// Seeded simulations of how often `compare` finds a slowdown, and how often one that is not there.
#include <doctest/doctest.h>

#include <algorithm>

#include "compare/runs.hpp"
#include "support/generated.hpp"

namespace gpubench::test {
namespace {

using compare::comparison;

bool is_slower(const comparison& each) { return each.verdict == compare::verdict_kind::slower; }

struct simulation {
  std::size_t cases = 6;
  std::size_t rounds = 3;
  const char* device = "api:0";
  bool has_reference = true;
  double round_noise = 0.02;
  double reference_noise = 0.005;
  double run_drift = 0;  ///< moves the whole run and its reference, and shows in no round

  /// The first `slowed` cases take `slowdown` times as long.
  [[nodiscard]] results::document run(noise& random, double slowdown = 1,
                                      std::size_t slowed = 1) const {
    results::document made = empty_run();
    const double pace = run_drift > 0 ? random.factor(run_drift) : 1;
    for (std::size_t i = 0; i < cases; ++i) {
      const double ns = 1000 * pace * (i < slowed ? slowdown : 1);
      results::case_result& added =
          add_result(made, "add", i + 1, device, random.rounds(ns, round_noise, rounds));
      if (has_reference) {
        added.reference_ns = random.rounds(pace, reference_noise, rounds);
      }
    }
    return made;
  }

  [[nodiscard]] std::vector<comparison> compared(noise& random, double slowdown = 1,
                                                 std::size_t slowed = 1) const {
    const results::document before = run(random);
    return compare::compare_runs(before, run(random, slowdown, slowed), results::phase_kind::kernel,
                                 0.02)
        .comparisons;
  }

  /// Of 100 comparisons.
  [[nodiscard]] int caught(double slowdown, std::size_t slowed = 1) const {
    noise random(1);
    int count = 0;
    for (int trial = 0; trial < 100; ++trial) {
      count += is_slower(compared(random, slowdown, slowed).front()) ? 1 : 0;
    }
    return count;
  }

  /// Each trial takes `detectable` from an unchanged pair, and plants it in a fresh pair.
  void check_promises() const {
    const int hundreds = cases < 100 ? 3 : 1;  // small runs are cheap to simulate
    noise random(cases * 100 + rounds);
    int alarms = 0;
    int found = 0;
    for (int trial = 0; trial < 100 * hundreds; ++trial) {
      const std::vector<comparison> unchanged = compared(random);
      alarms += std::ranges::any_of(unchanged, is_slower) ? 1 : 0;
      found += is_slower(compared(random, unchanged[0].detectable_ratio.value()).front()) ? 1 : 0;
    }
    INFO(cases, " cases, ", rounds, " rounds, ", std::string(device), ", ", has_reference);
    CHECK(alarms <= 5 * hundreds);
    CHECK(found >= 88 * hundreds);
  }
};

void check_every_shape(simulation setting) {
  for (const std::size_t cases : {1, 2, 6, 100}) {
    for (const std::size_t rounds : {2, 3, 8}) {
      setting.cases = cases;
      setting.rounds = rounds;
      setting.check_promises();
    }
  }
}

TEST_CASE("the detectable slowdown is caught and unchanged code passes, on a drifting machine") {
  check_every_shape({.run_drift = 0.04});
}

TEST_CASE("the detectable slowdown is caught and unchanged code passes, in files from 1.0") {
  check_every_shape({.has_reference = false});
}

TEST_CASE("the detectable slowdown is caught on a processor, and beside a noisy reference") {
  for (const std::size_t cases : {1, 6}) {
    simulation{.cases = cases, .device = "plain:0"}.check_promises();
    simulation{.cases = cases, .device = "plain:0", .has_reference = false, .run_drift = 0.02}
        .check_promises();
    simulation{.cases = cases, .reference_noise = 0.05}.check_promises();
  }
}

TEST_CASE("a third of the detectable slowdown is mostly missed") {
  const simulation setting{.cases = 20};
  noise random(2);
  const double detectable = setting.compared(random).front().detectable_ratio.value();
  CHECK(setting.caught(1 + (detectable - 1) / 3) <= 50);
}

TEST_CASE("a 5.5% slowdown of one case in 100 is caught 9 times in 10 at 1% noise") {
  CHECK(simulation{.cases = 100, .round_noise = 0.01, .reference_noise = 0.001}.caught(1.055) >=
        90);
}

TEST_CASE("a slowdown of every case is not taken for drift") {
  CHECK(simulation{.round_noise = 0.01}.caught(1.1, 6) >= 95);
  CHECK(simulation{.has_reference = false, .round_noise = 0.01}.caught(1.1, 6) >= 95);
  CHECK(simulation{.run_drift = 0.04}.caught(1.5, 6) >= 95);
}

}  // namespace
}  // namespace gpubench::test
