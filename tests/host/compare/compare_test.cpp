#include <doctest/doctest.h>

#include <algorithm>

#include "compare/runs.hpp"
#include "compare/verdict.hpp"
#include "support/generated.hpp"

namespace gpubench::test {
namespace {

using compare::verdict_kind;
using results::case_status;

struct simulation {
  std::size_t cases = 6;
  double round_noise = 0.01;
  double shared_noise = 0;  ///< moves all cases of a round together
  double run_noise = 0;     ///< moves the whole run, and shows in no round

  [[nodiscard]] results::document run(noise& random, double slowdown = 1,
                                      std::size_t slowed = 0) const {
    results::document made = empty_run();
    const std::vector<double> shared = random.rounds(1000 * random.factor(run_noise), shared_noise);
    for (std::size_t i = 0; i < cases; ++i) {
      std::vector<double> rounds = random.rounds(i < slowed ? slowdown : 1, round_noise);
      std::ranges::transform(rounds, shared, rounds.begin(), std::multiplies());
      add_result(made, "add", i + 1, "api:0", rounds);
    }
    return made;
  }

  /// In how many of 100 comparisons a slowed case is called slower; with none slowed, any case.
  [[nodiscard]] int alarms(double slowdown = 1, std::size_t slowed = 0) const {
    noise random(1);
    int count = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const results::document before = run(random);
      auto found = compare::compare_runs(before, run(random, slowdown, slowed),
                                         results::phase_kind::kernel, 0.02)
                       .comparisons;
      found.resize(slowed > 0 ? slowed : cases);
      count += std::ranges::count(found, verdict_kind::slower, &compare::comparison::verdict) > 0
                   ? 1
                   : 0;
    }
    return count;
  }
};

compare::comparison_set compared(const results::document& before, const results::document& after) {
  return compare::compare_runs(before, after, results::phase_kind::kernel, 0.02);
}

results::document steady_run(std::size_t cases = 6) {
  noise random(7);
  return simulation{cases, 0.001}.run(random);
}

TEST_CASE("a change must be both significant and beyond the threshold") {
  // The interval reaches 2 standard errors either way, and a change needs 3.1.
  const auto verdict_of = [](double ratio, double standard_error) {
    compare::comparison found{.ratio = ratio};
    judge(found, {.standard_error = standard_error, .dof = 1000},
          {.interval = 0.025, .false_alarm = 0.001}, 0.02);
    return found.verdict;
  };
  CHECK(verdict_of(1.05, 0.014) == verdict_kind::slower);
  CHECK(verdict_of(1.05, 0.02) == verdict_kind::inconclusive);
  CHECK(verdict_of(1.01, 0.0025) == verdict_kind::same);
  CHECK(verdict_of(1.019, 0.0045) == verdict_kind::inconclusive);
  CHECK(verdict_of(0.9, 0.01) == verdict_kind::faster);
}

TEST_CASE("a 5% slowdown of one case in 100 is caught 9 times in 10 at 1% noise") {
  const int caught = simulation{100}.alarms(1.05, 1);
  MESSAGE("caught in ", caught, " of 100");
  CHECK(caught >= 90);
}

TEST_CASE("unchanged code raises at most 1 alarm in 20, also where whole runs drift") {
  CHECK(simulation{100}.alarms() <= 5);
  CHECK(simulation{6, 0.05}.alarms() <= 5);
  CHECK(simulation{1, 0.05}.alarms() <= 5);
  CHECK(simulation{6, 0.01, 0.02, 0.04}.alarms() <= 5);
}

TEST_CASE("a slowdown of every case is not taken for drift") {
  CHECK(simulation{6, 0.01}.alarms(1.1, 6) >= 95);
  CHECK(simulation{6, 0.01}.alarms(1.1, 3) >= 95);
  CHECK(simulation{6, 0.01, 0.02, 0.04}.alarms(1.5, 6) >= 95);
}

TEST_CASE("the detectable ratio is caught about 9 times in 10") {
  noise random(2);
  const simulation setting{20, 0.03};
  const results::document before = setting.run(random);
  const double detectable =
      compared(before, setting.run(random)).comparisons[0].detectable_ratio.value();
  CHECK(setting.alarms(detectable, 1) >= 75);
  CHECK(setting.alarms(1 + (detectable - 1) / 3, 1) <= 50);
}

TEST_CASE("moved cores excuse threaded results, within bounds, and no others") {
  results::document before = empty_run();
  results::document after = before;
  const auto add = [&](const char* device, double old_ns, double new_ns) {
    add_result(before, "add", before.results.size() + 1, device, {old_ns, old_ns, old_ns});
    add_result(after, "add", after.results.size() + 1, device, {new_ns, new_ns, new_ns});
  };
  add("threads:0", 80, 290);
  add("threads:0", 1e6, 2e6);
  add("plain:0", 80, 100);
  add("api:0", 80, 100);
  before.machines[0].core_latency_ns = after.machines[0].core_latency_ns = {85, 100};
  CHECK(compared(before, after).comparisons[0].verdict == verdict_kind::slower);

  after.machines[0].core_latency_ns = {380, 390};
  const compare::comparison_set found = compared(before, after);
  CHECK(found.comparisons[0].verdict == verdict_kind::inconclusive);
  CHECK(std::ranges::count(found.comparisons, verdict_kind::slower,
                           &compare::comparison::verdict) == 3);
  CHECK(contains(found.warnings.at(0), "from 85 to 390 ns"));
}

TEST_CASE("a noisy result must move by more than its samples scatter") {
  const results::document before = steady_run();
  results::document after = before;
  const auto verdict_at = [&](double ns) {
    set_phase(after.results[0], results::phase_kind::kernel, {ns, ns, ns});
    after.results[0].time->at(results::phase_kind::kernel).stddev_ns = 0.3 * ns;
    return compared(before, after).comparisons[0].verdict;
  };
  CHECK(verdict_at(1200) == verdict_kind::slower);
  after.results[0].flags = {"noisy"};
  CHECK(verdict_at(1200) == verdict_kind::inconclusive);
  CHECK(verdict_at(1500) == verdict_kind::slower);
}

TEST_CASE("cases that broke, vanished or appeared are told apart") {
  results::document before = steady_run();
  results::document after = before;
  set_failure(after.results[0], case_status::wrong_result, "element 3 is off");
  set_failure(after.results[1], case_status::unsupported, "no memory");
  set_failure(before.results[2], case_status::crashed, "signal 11");
  after.results[3].params = {{"type", "f64"}};
  const auto found = compared(before, after).comparisons;
  REQUIRE(found.size() == 7);
  CHECK(found[0].verdict == verdict_kind::broken);
  CHECK(found[0].reason == "wrong_result: element 3 is off");
  CHECK(found[1].verdict == verdict_kind::broken);
  CHECK(found[2].verdict == verdict_kind::only_new);
  CHECK(found[3].verdict == verdict_kind::only_old);
  CHECK(found[4].verdict == verdict_kind::same);
  CHECK(found[6].verdict == verdict_kind::only_new);
}

TEST_CASE("a case pairs whether or not its file knows a setting for a tunable") {
  results::document before = steady_run(1);
  before.results[0].params = {{"group", 64}};
  results::document after = before;
  after.results[0].tunables = words{"group"};
  CHECK(compared(before, after).comparisons.at(0).ratio == 1);
}

TEST_CASE("one round on each side gives a ratio, and no verdict") {
  results::document before = empty_run();
  results::document after = before;
  add_result(before, "add", 1, "api:0", {100});
  add_result(after, "add", 1, "api:0", {200});
  const compare::comparison_set found = compared(before, after);
  CHECK(found.comparisons.at(0).ratio == 2);
  CHECK(found.comparisons[0].verdict == verdict_kind::inconclusive);
  CHECK(contains(found.advice, "--rounds"));
}

TEST_CASE("devices pair by model or by card, wherever their indices moved") {
  results::document before = empty_run();
  add_gpu(before);
  results::document after = before;
  SUBCASE("two models") { before.devices[3].name = after.devices[2].name = "Older GPU"; }
  SUBCASE("two cards of one model") { std::swap(after.devices[2].uuid, after.devices[3].uuid); }
  add_result(before, "add", 1, "api:0", {100, 100});
  add_result(before, "add", 1, "api:1", {900, 900});
  add_result(after, "add", 1, "api:0", {900, 900});
  add_result(after, "add", 1, "api:1", {100, 100});
  const auto found = compared(before, after).comparisons;
  REQUIRE(found.size() == 2);
  CHECK(found[0].ratio == 1);
  CHECK(found[1].ratio == 1);
  CHECK(found[0].device != found[1].device);
}

TEST_CASE("what else differs between the runs is said once") {
  results::document before = steady_run();
  before.results[0].input_hashes = {{"image", "aa"}};
  results::document after = before;
  CHECK(compared(before, after).warnings.empty());
  after.machines[0].processor = "Another CPU";
  after.devices[2].name = "Newer GPU";
  after.devices[2].driver = "2.0";
  after.results[0].revision = 2;
  after.results[0].input_hashes = {{"image", "bb"}};
  const compare::comparison_set found = compared(before, after);
  CHECK(found.comparisons.size() == 6);
  REQUIRE(found.warnings.size() == 5);
  std::size_t i = 0;
  for (const char* part : {"Another CPU", "Newer GPU", "driver", "revision", "input file"}) {
    CHECK(contains(found.warnings[i++], part));
  }
}

}  // namespace
}  // namespace gpubench::test
