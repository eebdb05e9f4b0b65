#include "measure/freshness.hpp"

#include <algorithm>

#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;
using results::data_state;
using times = std::vector<double>;

/// A smaller saving cannot be told from noise in single passes.
constexpr double least_ratio = 1.1;
/// A processor learns the branches that one set of inputs takes, so honest code gains too: up to
/// what a mispredicted branch costs, for as many as a predictor holds. That is part of a warm time.
constexpr double most_learnt_ratio = 8;
constexpr nanoseconds most_learnt = 400us;
/// Noise only adds time, so it makes used data seem dearer more easily than cheaper.
constexpr double least_ratio_if_dearer = 1.25;
/// What a pass pays for code and page tables that a refresh pushed out of the caches.
constexpr nanoseconds cold_code = 2us;

/// By chance, this many fresh passes all lie above the used ones' median once in 30,000 cases.
constexpr std::size_t most_trials = 15;
/// Passes that are too slow for that many are steady enough for these.
constexpr std::size_t fewest_trials = 4;
constexpr nanoseconds trial_budget = 500ms;

/// The most that a fresh pass may cost, given a worn one's nanoseconds.
using allowance = double (*)(double);

double for_noise(double worn_ns) { return least_ratio * worn_ns; }

double for_learning(double worn_ns) {
  return std::min(most_learnt_ratio * worn_ns, for_noise(worn_ns) + most_learnt.count());
}

class comparer {
 public:
  explicit comparer(const freshness_test& test)
      : test_(test), slack_ns_((test.clock_cost + cold_code).count()) {}

  [[nodiscard]] times sample(data_state state, std::size_t count) const {
    times taken(count);
    std::ranges::generate(taken, [&] { return test_.time_pass(state).count(); });
    return taken;
  }

  [[nodiscard]] bool all_slower(const times& fresh, double worn_ns, allowance most) const {
    return std::ranges::min(fresh) > most(worn_ns) + slack_ns_;
  }
  [[nodiscard]] bool mostly_quicker(const times& fresh, double worn_ns) const {
    return least_ratio_if_dearer * stats::median(fresh) + slack_ns_ < worn_ns;
  }
  [[nodiscard]] bool lie_apart(const times& fresh, double worn_ns, allowance most) const {
    return all_slower(fresh, worn_ns, most) || mostly_quicker(fresh, worn_ns);
  }

  /// A sequential test, which an honest kernel mostly leaves at once. A difference must hold
  /// against worn passes before and after the fresh ones, so that drift cannot pass for one.
  bool differ(data_state fresher, times& fresh, data_state older, double worn_ns,
              allowance most) const {
    const nanoseconds deadline = test_.now() + trial_budget;
    while (fresh.empty() || lie_apart(fresh, worn_ns, most)) {
      if (fresh.size() >= (test_.now() < deadline ? most_trials : fewest_trials)) {
        if (older == data_state::used) {
          test_.wear();
        }
        const times worn = sample(older, fresh.size());
        return all_slower(fresh, worn_ns, most) ? all_slower(fresh, stats::median(worn), most)
                                                : mostly_quicker(fresh, std::ranges::min(worn));
      }
      fresh.push_back(test_.time_pass(fresher).count());
    }
    return false;
  }

 private:
  const freshness_test& test_;
  double slack_ns_;
};

}  // namespace

bool could_hide_a_saving(nanoseconds used_pass, nanoseconds sampled) {
  constexpr nanoseconds slowest_launch = 200us;  // of a lone pass, through a software driver
  return used_pass > 1.5 * sampled + slowest_launch;
}

freshness test_freshness(const freshness_test& test) {
  using enum data_state;
  const comparer compare(test);
  // The least of a few, as an interruption only adds. In a long pass, batching changes nothing.
  const double on_used =
      test.sampled >= 2ms ? test.sampled.count() : std::ranges::min(compare.sample(used, 5));
  times on_unseen;
  if (test.first_unseen) {
    on_unseen = {test.first_unseen->count()};
    if (!compare.lie_apart(on_unseen, on_used, for_noise)) {
      return {used, nanoseconds(on_used)};
    }
  }
  times on_restored;
  const bool needs_restoring = compare.differ(restored, on_restored, used, on_used, for_noise);
  const allowance most = test.on_processor ? for_learning : for_noise;
  if (test.has_unseen &&
      compare.differ(unseen, on_unseen, restored,
                     needs_restoring ? std::ranges::min(on_restored) : on_used, most)) {
    return {unseen, nanoseconds(on_used)};
  }
  return {needs_restoring ? restored : used, nanoseconds(on_used)};
}

}  // namespace gpubench::measure
