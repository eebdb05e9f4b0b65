#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "compare/gate.hpp"
#include "compare/runs.hpp"
#include "compare/verdict.hpp"
#include "results/device_model.hpp"
#include "support/generated.hpp"

namespace gpubench::test {
namespace {

using compare::verdict_kind;
using results::case_status;

compare::comparison_set compared(const results::document& before, const results::document& after) {
  return compare::compare_runs(before, after, results::phase_kind::kernel, 0.02);
}

results::document steady_run(std::size_t cases = 6) {
  noise random(7);
  results::document made = empty_run();
  for (std::size_t i = 0; i < cases; ++i) {
    add_result(made, "add", i + 1, "api:0", random.rounds(1000, 0.001)).reference_ns =
        std::vector{5.0, 5.0, 5.0};
  }
  return made;
}

TEST_CASE("a change must be both significant and beyond the threshold") {
  // The interval reaches 2 standard errors either way, and a change needs 3.1.
  const auto verdict_of = [](double ratio, double standard_error) {
    compare::comparison found{.ratio = ratio};
    judge(found,
          {.measured = {.value = std::log(ratio), .standard_error = standard_error, .dof = 1000}},
          {.interval = 0.025, .false_alarm = 0.001}, 0.02);
    return found.verdict;
  };
  CHECK(verdict_of(1.05, 0.014) == verdict_kind::slower);
  CHECK(verdict_of(1.05, 0.02) == verdict_kind::inconclusive);
  CHECK(verdict_of(1.01, 0.0025) == verdict_kind::same);
  CHECK(verdict_of(1.019, 0.0045) == verdict_kind::inconclusive);
  CHECK(verdict_of(0.9, 0.01) == verdict_kind::faster);
}

TEST_CASE("the reference kernel's drift can withhold a verdict, and never gives one") {
  const results::document before = steady_run(1);
  const auto found_at = [&](double ns, double reference_ns) {
    results::document after = before;
    set_phase(after.results[0], results::phase_kind::kernel, {ns, ns, ns});
    after.results[0].reference_ns = std::vector(3, reference_ns);
    return compared(before, after).comparisons.at(0);
  };
  CHECK(found_at(1300, 5).verdict == verdict_kind::slower);
  CHECK(found_at(2000, 6.5).verdict == verdict_kind::slower);
  // A slower machine may explain the change, or may have nothing to do with it.
  const compare::comparison explained = found_at(1300, 6.5);
  CHECK(explained.drift_ratio.value() == doctest::Approx(1.3));
  CHECK(doubt_about(explained, 0.25) == compare::doubt_kind::inconclusive);
  // A faster machine may hide one.
  CHECK(doubt_about(found_at(1000, 3.5), 0.25) == compare::doubt_kind::inconclusive);
  CHECK(found_at(1000, 6.5).verdict == verdict_kind::inconclusive);
}

TEST_CASE("moved cores excuse short launches, within bounds, and nothing else") {
  const auto run_of = [](double short_ns, double long_ns, double latency_ns) {
    results::document made = empty_run();
    for (const double ns : {short_ns, long_ns}) {
      add_result(made, "add", made.results.size() + 1, "threads:0", {ns, ns, ns}).core_latency_ns =
          std::vector(3, latency_ns);
    }
    return made;
  };
  const results::document near = run_of(80, 1e6, 85);
  CHECK(compared(near, run_of(290, 1e6, 100)).comparisons[0].verdict == verdict_kind::slower);
  CHECK(compared(near, run_of(290, 1e6, 0)).comparisons[0].verdict == verdict_kind::slower);

  const compare::comparison_set found = compared(near, run_of(290, 2e6, 390));
  CHECK(found.comparisons[0].verdict == verdict_kind::inconclusive);
  CHECK(found.comparisons[1].verdict == verdict_kind::slower);
  CHECK(contains(found.warnings.at(0), "from 85 to 390 ns"));

  // A file from 1.0 has only its machine's latencies.
  results::document stored = near;
  stored.results[0].core_latency_ns.reset();
  stored.machines[0].core_latency_ns = {400, 85};
  CHECK(compared(stored, run_of(290, 1e6, 390)).comparisons[0].verdict ==
        verdict_kind::inconclusive);
  CHECK(!rules_out(compared(stored, near).comparisons[0], 0.25));

  // Cores that moved together can hide a slowdown, and excuse none.
  const results::document far = run_of(80, 1e6, 390);
  CHECK(compared(far, run_of(290, 1e6, 85)).comparisons[0].verdict == verdict_kind::slower);
  CHECK(!rules_out(compared(far, near).comparisons[0], 0.25));
  CHECK(rules_out(compared(far, near).comparisons[1], 0.25));
}

TEST_CASE("where cores moved within the runs, rounds are compared like with like") {
  // A launch takes `work_ns`, and two round trips.
  const auto run_of = [](double work_ns, const std::vector<double>& latencies_ns) {
    std::vector<double> rounds_ns;
    rounds_ns.reserve(latencies_ns.size());
    for (const double latency_ns : latencies_ns) {
      rounds_ns.push_back(work_ns + (latency_ns > 200 ? 900 : 180) + latency_ns / 100);
    }
    results::document made = empty_run();
    add_result(made, "add", 1, "threads:0", rounds_ns).core_latency_ns = latencies_ns;
    return made;
  };
  const std::vector<double> mostly_near{90, 95, 430, 88, 110, 450, 92, 100};
  const std::vector<double> mostly_far{440, 91, 430, 455, 97, 450, 104, 470};
  for (const auto& [first, second] :
       {std::pair{mostly_near, mostly_far}, {mostly_far, mostly_near}}) {
    const results::document before = run_of(500, first);
    const compare::comparison unchanged = compared(before, run_of(500, second)).comparisons.at(0);
    CHECK(unchanged.verdict == verdict_kind::same);
    CHECK(compared(before, run_of(700, second)).comparisons.at(0).verdict == verdict_kind::slower);
  }
}

TEST_CASE("a baseline that waited for its cores cannot clear a run that did not") {
  const results::document quiet = steady_run(1);
  results::document busy = quiet;
  busy.results[0].flags = {"contended"};
  CHECK(!rules_out(compared(busy, quiet).comparisons.at(0), 0.25));
  CHECK(rules_out(compared(quiet, busy).comparisons.at(0), 0.25));
  CHECK(rules_out(compared(busy, busy).comparisons.at(0), 0.25));
  set_phase(busy.results[0], results::phase_kind::kernel, {1500, 1500, 1500});
  CHECK(compared(quiet, busy).comparisons.at(0).verdict == verdict_kind::inconclusive);
}

TEST_CASE("a check that 1.0 passed untested is broken, and the reason says so") {
  results::document before = steady_run(1);
  results::document after = before;
  after.results[0].status = case_status::unverified;
  after.results[0].reason = "its check accepts zeros";
  const compare::comparison found = compared(before, after).comparisons.at(0);
  CHECK(found.verdict == verdict_kind::broken);
  CHECK(contains(found.reason.value(), "accepts zeros (1.0 did not test"));
  before.results[0].timed_on = results::data_state::used;
  CHECK(compared(before, after).comparisons.at(0).reason == "unverified: its check accepts zeros");
}

TEST_CASE("cases that broke, vanished or appeared are told apart") {
  results::document before = steady_run();
  results::document after = before;
  set_failure(after.results[0], case_status::wrong_result, "element 3 is off");
  set_failure(after.results[1], case_status::unsupported, "no memory");
  set_failure(before.results[2], case_status::crashed, "signal 11");
  after.results[3].size = 99;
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
  compare::comparison_set found = compared(before, after);
  CHECK(found.comparisons.at(0).ratio == 2);
  CHECK(found.comparisons[0].verdict == verdict_kind::inconclusive);
  CHECK(apply_gate(found, {}, "") == compare::gate_answer::could_not_tell);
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

TEST_CASE("a case pairs across a new or lost default, but not with one of several values") {
  const results::document before = steady_run(1);
  results::document after = before;
  after.results[0].params = {{"extra", 1}};
  after.results[0].options = {{"queue", "own"}};
  CHECK(compared(before, after).comparisons.at(0).ratio == 1);
  CHECK(compared(after, before).comparisons.at(0).ratio == 1);
  CHECK(contains(compared(before, after).warnings.at(0), "only the new side of add has extra=1"));

  results::document other_value = after;
  other_value.results[0].params = {{"extra", 2}};
  CHECK(compared(after, other_value).comparisons.at(0).verdict == verdict_kind::only_old);
  after.results.push_back(other_value.results[0]);
  CHECK(compared(before, after).comparisons.at(0).verdict == verdict_kind::only_old);
}

TEST_CASE("input files of one name pair across checkouts, each with its own") {
  const auto run_in = [](const std::string& checkout, const words& folders) {
    results::document run = empty_run();
    for (const std::string& folder : folders) {
      const double ns = folder == "small" ? 100 : 900;
      results::case_result& added = add_result(run, "read", 1, "api:0", {ns, ns});
      added.params = {{"data", (fs::path(checkout) / folder / "input.txt").string()}};
      added.input_hashes = {{"data", folder}};
    }
    return run;
  };
  const auto found =
      compared(run_in("/ci/main", {"small", "large"}), run_in("/home/a/fix", {"large", "small"}));
  REQUIRE(found.comparisons.size() == 2);
  CHECK(found.comparisons[0].ratio == 1);
  CHECK(found.comparisons[1].ratio == 1);
}

TEST_CASE("a model's name holds no version") {
  using results::device_model;
  CHECK(device_model("RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-17-amd64)") ==
        "RX 6800 (navi21)");
  CHECK(device_model("RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-17)") == "RX 6800 (navi21)");
  CHECK(device_model("RX 6800 (radeonsi, navi21, ACO, DRM 3.61, 6.12.1)") == "RX 6800 (navi21)");
  CHECK(device_model("virgl (RX 6800 (navi21, DRM 3.61, 6.12.1))") == "virgl (RX 6800 (navi21))");
  CHECK(device_model("llvmpipe (LLVM 15.0.6, 256 bits)") == "llvmpipe (256 bits)");
  for (const char* name : {"Intel(R) UHD Graphics 620 (KBL GT2)", "V3D 7.1", "NVIDIA H200", ""}) {
    CHECK(device_model(name) == name);
  }
}

TEST_CASE("cards whose UUIDs repeat from node to node pair by machine") {
  const auto run_on = [](const words& nodes) {
    results::document all;
    for (const std::string& node : nodes) {
      results::document one = empty_run(node);
      one.devices[2].uuid = "the same everywhere";
      const double ns = node == "n1" ? 130 : 100;
      all.results.push_back(add_result(one, "add", 1, "api:0", {ns, ns}));
      all.devices.push_back(one.devices[2]);
    }
    return all;
  };
  const auto found = compared(run_on({"n1", "n2"}), run_on({"n2"})).comparisons;
  REQUIRE(found.size() == 2);
  CHECK(found[0].ratio == 1);
  CHECK(contains(found[1].device, "n1"));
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
