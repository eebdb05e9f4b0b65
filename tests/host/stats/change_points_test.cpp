// Seeded simulations of series of 200 runs with 3% noise, unless a test says otherwise.
#include "stats/change_points.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/generated.hpp"

namespace gpubench::test {
namespace {

constexpr int trials = 200;
const double tenth = std::log(1.1);

struct simulation {
  noise random{14};

  double deviate() { return std::log(random.factor(0.03)); }

  stats::segmentation of(const std::function<double(std::size_t)>& truth, std::size_t runs = 200) {
    std::vector<stats::observation> series;
    series.reserve(runs);
    for (std::size_t run = 0; run < runs; ++run) {
      series.push_back({run, 10 + truth(run) + deviate()});
    }
    return stats::find_change_points(series, 0.01);
  }
};

bool covers(const stats::difference& found, double truth) {
  return found.ci95[0] <= truth && truth <= found.ci95[1];
}

bool is_flat(const stats::segmentation& found) {
  return found.segments.size() == 1 && !found.segments[0].trend;
}

TEST_CASE_FIXTURE(simulation, "a 10% step is put within one run of its place nine times in ten") {
  int placed = 0;
  int place_covered = 0;
  int size_covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::size_t place = 10 + trial * 180 / trials;
    const auto steps = of([&](std::size_t run) { return run < place ? 0 : tenth; }).steps;
    if (steps.size() == 1) {
      placed += steps[0].place + 1 >= place && steps[0].place <= place + 1 ? 1 : 0;
      place_covered += steps[0].places[0] <= place && place <= steps[0].places[1] ? 1 : 0;
      size_covered += covers(steps[0].size, tenth) ? 1 : 0;
    }
  }
  MESSAGE("of ", trials, ": placed ", placed, ", place covered ", place_covered, ", size covered ",
          size_covered);
  CHECK(placed >= trials * 9 / 10);
  CHECK(place_covered >= trials * 9 / 10);
  CHECK(size_covered >= trials * 9 / 10);
}

TEST_CASE_FIXTURE(simulation, "at most 1 flat series in 20 shows a change") {
  double wander = 0;
  const std::map<std::string, std::function<double(std::size_t)>> flat{
      {"plain", [](std::size_t) { return 0; }},
      {"with outliers",
       [](std::size_t run) {
         return run % 23 == 0 || run == 47 || run == 199 ? 0.1 + 0.2 * static_cast<double>(run % 3)
                                                         : 0;
       }},
      {"autocorrelated", [&](std::size_t) { return wander = 0.5 * wander + deviate(); }}};
  for (const auto& [name, truth] : flat) {
    for (const std::size_t runs : {6, 12, 40, 200}) {
      if (name == "autocorrelated" && runs < 200) {
        continue;  // a short series cannot tell its wandering from a change
      }
      int alarms = 0;
      for (int trial = 0; trial < trials; ++trial) {
        alarms += is_flat(of(truth, runs)) ? 0 : 1;
      }
      const std::string which = name + ", " + std::to_string(runs) + " runs: ";
      MESSAGE(which, alarms, " of ", trials);
      CHECK_MESSAGE(alarms <= trials / 20, which);
    }
  }
}

TEST_CASE_FIXTURE(simulation, "a creep of 10% over 200 runs is one trend, and no step") {
  int found = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const auto segments =
        of([](std::size_t run) { return tenth * static_cast<double>(run) / 199; }).segments;
    found += segments.size() == 1 && segments[0].trend && covers(*segments[0].trend, tenth) ? 1 : 0;
  }
  MESSAGE(found, " of ", trials);
  CHECK(found >= trials * 9 / 10);
}

TEST_CASE_FIXTURE(simulation, "a step of the detectable size is found about nine times in ten") {
  for (const std::size_t runs : {40, 200}) {
    int found = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const double size = of([](std::size_t) { return 0; }, runs).detectable;
      found +=
          is_flat(of([&](std::size_t run) { return run < runs / 2 ? 0 : size; }, runs)) ? 0 : 1;
    }
    MESSAGE(runs, " runs: ", found, " of ", trials);
    CHECK(found >= trials * 8 / 10);
  }
}

TEST_CASE_FIXTURE(simulation, "a regression, its repair and a later creep are told apart") {
  const stats::segmentation found = of([](std::size_t run) {
    return run >= 40 && run < 50 ? 0.3 : 0.003 * std::max(0.0, static_cast<double>(run) - 100);
  });
  REQUIRE(found.steps.size() == 2);
  CHECK(found.steps[0].place == 40);
  CHECK(found.steps[1].place == 50);
  CHECK(found.steps[1].size.value < 0);
  CHECK(found.segments.back().trend);
}

TEST_CASE_FIXTURE(simulation, "a jump at the end is unconfirmed until it has lasted three runs") {
  for (const std::size_t lasted : {1, 2, 3}) {
    const stats::segmentation found =
        of([&](std::size_t run) { return run + lasted < 200 ? 0 : 0.5; });
    CHECK(found.steps.size() == (lasted == 3 ? 1 : 0));
    CHECK(found.unconfirmed.has_value() == (lasted < 3));
  }
}

}  // namespace
}  // namespace gpubench::test
