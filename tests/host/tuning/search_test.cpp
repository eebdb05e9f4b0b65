// The two searches that stop early: for a verdict, and for the best tunables.
#include "tuning/search.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "compare/ab/sequential.hpp"

namespace gpubench::test {
namespace {

using compare::verdict_kind;
using results::tuning_map;

/// In how many of 1,000 seeded runs `ab` would say "slower", with a budget of 60 pairs.
int slower_verdicts(double ratio, double noise, double threshold) {
  std::mt19937_64 random(3);
  std::normal_distribution pair(std::log(ratio), noise);
  int slower = 0;
  for (int run = 0; run < 1000; ++run) {
    compare::comparison found;
    for (std::vector<double> pairs;
         found.verdict == verdict_kind::inconclusive && pairs.size() < 60;) {
      pairs.push_back(pair(random));
      if (ab::is_look(pairs.size()) || pairs.size() == 60) {
        ab::judge(found, pairs, 1, threshold);
      }
    }
    slower += found.verdict == verdict_kind::slower ? 1 : 0;
  }
  return slower;
}

}  // namespace

TEST_CASE("ab keeps its error rate though it stops early, and finds a real slowdown") {
  CHECK(slower_verdicts(1, 0.1, 0) <= 25);
  CHECK(slower_verdicts(1.05, 0.03, 0.02) >= 990);
}

TEST_CASE("the tuner finds a large space's best with few trials, and only what is verified") {
  const std::vector<std::int64_t> values{1, 2, 4, 8, 16, 32};
  const std::vector<protocol::tunable_info> declared{{.name = "a", .candidates = values},
                                                     {.name = "b", .candidates = values},
                                                     {.name = "c", .candidates = values},
                                                     {.name = "unused", .candidates = values}};
  // a must equal b, so neither can move alone. c = 32 is the quickest, and wrong.
  const auto time_of = [](const tuning_map& point) -> std::optional<nanoseconds> {
    if (point.at("a") != point.at("b")) {
      return std::nullopt;
    }
    return nanoseconds(1000 + 100 * std::abs(std::log2(point.at("a")) - 3) -
                       50 * std::log2(point.at("c")));
  };
  int screened = 0;
  const tuning_map start{{"a", 1}, {"b", 1}, {"c", 1}};
  const tuning_map best =
      tuning::search_fastest(declared, start, *time_of(start),
                             {[&](const tuning_map& point, nanoseconds /*drop_above*/) {
                                return ++screened, time_of(point);
                              },
                              [&](const tuning_map& point) {
                                return point.at("c") == 32 ? std::nullopt : time_of(point);
                              }});
  CHECK(best == tuning_map{{"a", 8}, {"b", 8}, {"c", 16}});
  CHECK(screened < 216 / 2);
}

}  // namespace gpubench::test
