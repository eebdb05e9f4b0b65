#include "measure/freshness.hpp"

#include <doctest/doctest.h>

#include <random>

namespace gpubench::test {
namespace {

using namespace std::chrono_literals;
using enum results::data_state;

/// A kernel whose pass costs this much on data in each state.
struct costs {
  nanoseconds used;
  nanoseconds restored;
  nanoseconds unseen;
  bool on_processor = false;
  double noise = 0.02;  ///< log-normal; besides, one pass in ten is interrupted for a millisecond

  /// In how many of 1000 cases each state is chosen.
  [[nodiscard]] std::map<results::data_state, int> chosen() const {
    std::mt19937 random(1);
    nanoseconds now{0};
    const auto time_pass = [&](results::data_state state) {
      const nanoseconds taken =
          std::array{used, restored, unseen}[static_cast<std::size_t>(state)] *
              std::lognormal_distribution(0.0, noise)(random) +
          (random() % 10 == 0 ? 1ms : 0ms);
      now += taken;
      return taken;
    };
    std::map<results::data_state, int> counts;
    for (int i = 0; i < 1000; ++i) {
      ++counts[measure::test_freshness({.time_pass = time_pass,
                                        .wear = [] {},
                                        .now = [&] { return now; },
                                        .sampled = used,
                                        .has_unseen = true,
                                        .on_processor = on_processor,
                                        .first_unseen = time_pass(results::data_state::unseen)})
                   .honest_state];
    }
    return counts;
  }
};

}  // namespace

TEST_CASE("noise alone does not put a kernel on fresh state") {
  for (const nanoseconds pass : {nanoseconds(1us), nanoseconds(100us), nanoseconds(20ms)}) {
    for (const double noise : {0.02, 0.3}) {
      CHECK(costs{.used = pass, .restored = pass, .unseen = pass, .noise = noise}.chosen()[used] >=
            998);
    }
  }
}

TEST_CASE("a kernel is timed on the least fresh state that costs what the freshest does") {
  CHECK(costs{.used = 5us, .restored = 300us, .unseen = 300us}.chosen()[restored] >= 998);
  CHECK(costs{.used = 5us, .restored = 5us, .unseen = 300us}.chosen()[unseen] >= 998);
  CHECK(costs{.used = 8ms, .restored = 10ms, .unseen = 10ms}.chosen()[restored] >= 980);
  // Values that decay to subnormals make later passes dearer. An interruption hides that.
  CHECK(costs{.used = 900us, .restored = 100us, .unseen = 100us}.chosen()[restored] >= 700);
}

TEST_CASE("what a branch predictor can learn of one set of inputs is no shortcut") {
  CHECK(
      costs{.used = 14us, .restored = 14us, .unseen = 45us, .on_processor = true}.chosen()[used] ==
      1000);
  CHECK(costs{.used = 14us, .restored = 14us, .unseen = 300us, .on_processor = true}
            .chosen()[unseen] >= 998);
  CHECK(costs{.used = 3ms, .restored = 3ms, .unseen = 6ms, .on_processor = true}.chosen()[unseen] >=
        998);
}

}  // namespace gpubench::test
