#include "sweep/adaptive_rounds.hpp"

#include <doctest/doctest.h>

#include "support/generated.hpp"

namespace gpubench::test {
namespace {

constexpr double true_ns = 1000;

/// A sweep whose cases have these spreads between rounds, run as sweep::run_rounds runs one.
results::document simulated(noise& random, const std::vector<double>& spreads, double cost_s,
                            const protocol::sampling& how = {}) {
  results::document blank = empty_run();
  results::round_accumulator so_far;
  const auto run_round = [&](std::size_t index) {
    so_far.add({.index = index,
                .result = add_result(blank, "add", index + 1, "api:0",
                                     random.rounds(true_ns, spreads[index], 1)),
                .precision = how.precision,
                .elapsed_s = so_far.elapsed_s() + cost_s});
  };
  for (std::size_t i = 0; i < sweep::base_rounds * spreads.size(); ++i) {
    run_round(i % spreads.size());
  }
  const std::vector asked(spreads.size(), how);
  for (bool any = true; any;) {
    any = false;
    const std::vector<std::uint64_t> planned = sweep::plan_extra_rounds(so_far.standings(), asked);
    for (std::size_t i = 0; i < planned.size(); ++i) {
      if (planned[i] > 0) {
        run_round(i);
        any = true;
      }
    }
  }
  return std::move(so_far).finish(empty_run());
}

std::size_t rounds_of(const results::case_result& result) {
  return result.kernel_time()->rounds_ns.size();
}

TEST_CASE("intervals keep their coverage when rounds are adaptive") {
  constexpr std::size_t intervals = 1200;  // knows a coverage of 95% to 0.6%
  noise random(3);
  // Stopping early costs most where the spread puts a case near the point at which it stops.
  for (const double spread : {0.005, 0.015, 0.03, 0.04, 0.06, 0.2}) {
    // The last has too little time for all that is uncertain.
    for (const auto& [cases, cost_s] : {std::pair{1U, 0.01}, {30U, 0.01}, {30U, 0.05}}) {
      std::vector spreads(cases, spread);
      for (std::size_t i = 1; i < cases; i += 2) {
        spreads[i] *= random.factor(0.7);
      }
      double covered = 0;
      for (std::size_t trial = 0; trial < intervals / cases; ++trial) {
        for (const results::case_result& each : simulated(random, spreads, cost_s).results) {
          const auto [low, high] = each.kernel_time()->ci95_ns.value();
          covered += low <= true_ns && true_ns <= high ? 1 : 0;
        }
      }
      INFO(cases, " cases, spread ", spread, ", cost ", cost_s);
      CHECK(covered / intervals >= 0.93);
    }
  }
}

TEST_CASE("further rounds go to the uncertain cases") {
  noise random(4);
  const results::document run = simulated(random, {0.002, 0.2}, 0.01);
  CHECK(rounds_of(run.results[0]) < 12);
  CHECK(rounds_of(run.results[1]) == 20);
}

TEST_CASE("further rounds take no more time than the shorter rounds saved") {
  noise random(5);
  const std::vector spreads(100, 0.2);
  constexpr double set_up_s = 0.02;
  const protocol::sampling how;
  const double cost_s = set_up_s + sweep::adapted_sampling(how, {}).max_time.count();
  const results::document run = simulated(random, spreads, cost_s);
  CHECK(run.run.duration_s <= 100 * 3 * (set_up_s + how.max_time.count()));
  CHECK(rounds_of(run.results[0]) > 3);
  CHECK(rounds_of(simulated(random, {0.2}, 60).results[0]) == 3);
}

TEST_CASE("fixed counts of samples get three plain rounds") {
  noise random(6);
  const protocol::sampling how{.samples = 5};
  CHECK(rounds_of(simulated(random, {0.2}, 0.01, how).results[0]) == 3);
  CHECK(sweep::adapted_sampling(how, std::vector{1.0, 2.0}) == how);
}

}  // namespace
}  // namespace gpubench::test
