#include "compare/noise.hpp"

#include <algorithm>

#include "results/flags.hpp"
#include "stats/robust.hpp"
#include "stats/spread.hpp"

namespace gpubench::compare {
namespace {

/// How far a whole run may drift, in spreads between rounds. The rounds of a short run share the
/// machine's state and understate it; a long run meets its drift among its rounds.
double most_drift_in_spreads(const paired_rounds& each) {
  constexpr double for_one_round = 9;
  const std::size_t rounds = std::min(each.before.size(), each.after.size());
  return for_one_round / std::sqrt(static_cast<double>(std::max<std::size_t>(rounds, 1)));
}

stats::spread pooled(const paired_rounds& each) {
  const stats::spread before = stats::spread_of(each.before);
  const stats::spread after = stats::spread_of(each.after);
  const double freedom = before.dof + after.dof;
  const double squares = before.variance * before.dof + after.variance * after.dof;
  return {freedom > 0 ? squares / freedom : 0, freedom};
}

/// The variance of the median of `rounds` normal values, over that of one.
double median_variance(std::size_t rounds) {
  const double over_the_mean = rounds < 3 ? 1 : rounds < 5 ? 1.35 : 1.5;
  return over_the_mean / static_cast<double>(std::max<std::size_t>(rounds, 1));
}

}  // namespace

std::vector<uncertainty> judge_noise(std::span<const paired_rounds> cases) {
  std::vector<stats::spread> own;
  std::vector<double> shifts;
  for (const paired_rounds& each : cases) {
    own.push_back(pooled(each));
    shifts.push_back(each.shift);
  }
  const std::vector<stats::spread> spreads = stats::moderate(own);
  const double common_shift = stats::median(shifts);
  std::vector<uncertainty> found;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double spread = std::sqrt(spreads[i].variance);
    const double most_drift = most_drift_in_spreads(cases[i]) * spread;
    found.push_back({spread * std::sqrt(median_variance(cases[i].before.size()) +
                                        median_variance(cases[i].after.size())),
                     spreads[i].dof, std::clamp(common_shift, -most_drift, most_drift)});
  }
  return found;
}

std::optional<std::array<double, 2>> moved_cores(const results::machine_record& before,
                                                 const results::machine_record& after) {
  std::vector<double> seen = before.core_latency_ns;
  seen.insert(seen.end(), after.core_latency_ns.begin(), after.core_latency_ns.end());
  if (seen.empty() || before.processor != after.processor || before.cores != after.cores) {
    return std::nullopt;
  }
  const auto [least, most] = std::ranges::minmax(seen);
  return most > 2 * least ? std::optional(std::array{least, most}) : std::nullopt;
}

double placement_allowance(double latency_ns, double kernel_ns) {
  return std::log(1.5 + 2 * latency_ns / kernel_ns);
}

double noisy_allowance(const results::case_result& result, results::phase_kind phase) {
  constexpr double most = 0.4;  // one stalled sample can make the deviation anything
  const results::phase_time& time = *result.phase(phase);
  return has_flag(result, results::flag::noisy) ? std::fmin(time.stddev_ns / time.median_ns, most)
                                                : 0;
}

}  // namespace gpubench::compare
