#include "measure/pacing.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gpubench::test {
namespace {

using namespace std::chrono_literals;
using measure::tile_range;

/// A GPU that runs `resident` tiles at once, each wave lasting as long as its slowest tile.
struct model {
  measure::pass_estimate pass;
  std::uint64_t resident = 1;
  std::function<nanoseconds(std::uint64_t)> tile_time;
  nanoseconds round_trip = 200us;

  [[nodiscard]] std::uint64_t tiles() const {
    std::uint64_t all = 0;
    for (const measure::step_extent& step : pass.steps) {
      all += step.tiles;
    }
    return all;
  }

  [[nodiscard]] nanoseconds time_of(tile_range range) const {
    nanoseconds sum = round_trip;
    for (std::uint64_t at = range.begin; at < range.end; at += resident) {
      sum += std::max(tile_time(at), tile_time(std::min(at + resident, range.end) - 1));
    }
    return sum;
  }
};

struct paced {
  measure::cut_list cuts;
  nanoseconds longest{0};  ///< of any submission, in the trial or after it
  double time_ratio = 0;   ///< of the pass as cut, over the pass as one
};

paced pace(const model& device, nanoseconds first_stall = {}) {
  paced found;
  std::uint64_t next = 0;
  found.cuts = measure::run_and_find_cuts(device.pass, [&](tile_range range) {
    CHECK(range.begin == std::exchange(next, range.end));
    CHECK(range.end > range.begin);
    found.longest = std::max(found.longest, device.time_of(range));
    return device.time_of(range) + std::exchange(first_stall, {});
  });
  CHECK(next == device.tiles());
  nanoseconds sum{0};
  for (std::size_t i = 0; i <= found.cuts.size(); ++i) {
    const nanoseconds time = device.time_of(
        {i == 0 ? 0 : found.cuts[i - 1], i < found.cuts.size() ? found.cuts[i] : device.tiles()});
    found.longest = std::max(found.longest, time);
    sum += time;
  }
  found.time_ratio = sum / device.time_of({0, device.tiles()});
  return found;
}

model small_gpu(std::vector<measure::step_extent> steps,
                std::function<nanoseconds(std::uint64_t)> tile_time) {
  return {.pass = {.steps = std::move(steps), .operations_per_s = 4e9},
          .tile_time = std::move(tile_time)};
}

}  // namespace

TEST_CASE("no submission is long, whatever a tile costs and with no work declared") {
  for (const nanoseconds each : {nanoseconds(300), nanoseconds(20us), nanoseconds(1ms),
                                 nanoseconds(12ms), nanoseconds(90ms)}) {
    CAPTURE(each.count());
    const auto tiles = static_cast<std::uint64_t>(std::min(6s / each, 1e6));
    const paced found =
        pace(small_gpu({{tiles, 256}}, [=](std::uint64_t /*tile*/) { return each; }));
    CHECK(found.longest < 250ms);
    CHECK(!found.cuts.empty());
    CHECK(found.time_ratio < 1.03);
  }
}

TEST_CASE("costly tiles after cheap ones do not make a submission long") {
  for (const std::uint64_t first_costly : {3U, 100U, 5000U, 15000U}) {
    CAPTURE(first_costly);
    // 64 items of 40,000 operations, after some of next to none.
    const paced found = pace(small_gpu({{16384, 64}}, [=](std::uint64_t tile) {
      return tile < first_costly ? nanoseconds(200) : nanoseconds(640us);
    }));
    CHECK(found.longest < 250ms);
  }
}

TEST_CASE("short steps are joined, and a long one among them is cut") {
  const paced found =
      pace(small_gpu({{1, 1}, {40, 64}, {2000, 256}, {1, 1}}, [](std::uint64_t tile) {
        return tile > 40 && tile <= 2040 ? nanoseconds(500us) : nanoseconds(1us);
      }));
  CHECK(found.longest < 250ms);
  REQUIRE(found.cuts.size() >= 7);
  CHECK(found.cuts.size() <= 10);
  CHECK(found.cuts.front() > 41);
}

TEST_CASE("a large GPU stays full in each part, however long a group lasts") {
  for (const nanoseconds wave :
       {nanoseconds(1ms), nanoseconds(10ms), nanoseconds(70ms), nanoseconds(300ms)}) {
    CAPTURE(wave.count());
    const std::uint64_t resident = std::uint64_t{108} * 4;
    const auto waves = static_cast<std::uint64_t>(std::max(2s / wave, 40.0));
    const paced found = pace({.pass = {.steps = {{waves * resident, 256}},
                                       .declared_operations = 2e13,
                                       .operations_per_s = 2e13,
                                       .compute_units = 108},
                              .resident = resident,
                              .tile_time = [=](std::uint64_t /*tile*/) { return wave; },
                              .round_trip = 10us});
    CHECK(found.longest < std::max<nanoseconds>(250ms, 3.1 * wave));
    CHECK(found.time_ratio < (wave <= 10ms ? 1.05 : 1.15));
  }
}

TEST_CASE("a quick pass stays whole, even if the driver compiles in its first launch") {
  const model device{.pass = {.steps = {{200'000, 256}}, .operations_per_s = 2e13},
                     .resident = 1056,
                     .tile_time = [](std::uint64_t /*tile*/) { return 2us; },
                     .round_trip = 10us};
  CHECK(!measure::is_surely_short(device.pass));
  CHECK(pace(device, 400ms).cuts.empty());
}

TEST_CASE("only a pass with few items and little declared work goes without a trial") {
  measure::pass_estimate pass{.steps = {{2048, 256}}, .operations_per_s = 2e13};
  CHECK(measure::is_surely_short(pass));
  pass.declared_operations = 1e12;
  CHECK(!measure::is_surely_short(pass));
  CHECK(!measure::is_surely_short({.steps = {{2048, 256}}, .operations_per_s = 4e9}));
  CHECK(!measure::is_surely_short({.steps = {{1U << 20U, 1}}, .operations_per_s = 2e13}));
}

}  // namespace gpubench::test
