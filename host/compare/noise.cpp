#include "compare/noise.hpp"

#include <algorithm>

#include "results/flags.hpp"
#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::compare {
namespace {

/// How far a whole run may drift, in spreads between rounds. The rounds of a short run share the
/// machine's state and understate it; a long run meets its drift among its rounds.
double most_drift_in_spreads(const paired_rounds& each) {
  constexpr double for_one_round =
      9;  // empirical: `report_benchmark alarms` shows what it lets pass
  const std::size_t rounds = std::min(each.before.size(), each.after.size());
  return for_one_round / std::sqrt(static_cast<double>(std::max<std::size_t>(rounds, 1)));
}

}  // namespace

std::vector<uncertainty> estimate_uncertainty(std::span<const paired_rounds> cases) {
  std::vector<stats::spread> own;
  std::vector<double> shifts;
  for (const paired_rounds& each : cases) {
    own.push_back(stats::pooled(stats::spread_of(each.before), stats::spread_of(each.after)));
    shifts.push_back(each.shift);
  }
  const std::vector<stats::spread> spreads = stats::moderate(own);
  const double common_shift = stats::median(shifts);
  std::vector<uncertainty> found;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double spread = std::sqrt(spreads[i].variance);
    const double most_drift = most_drift_in_spreads(cases[i]) * spread;
    const double of_medians = stats::median_variance(cases[i].before.size()) +
                              stats::median_variance(cases[i].after.size());
    found.push_back({.standard_error = spread * std::sqrt(of_medians),
                     .dof = spreads[i].dof,
                     .drift = std::clamp(common_shift, -most_drift, most_drift)});
  }
  return found;
}

std::optional<interval> moved_cores(const results::machine_record& before,
                                    const results::machine_record& after) {
  std::vector<double> seen = before.core_latency_ns;
  seen.insert(seen.end(), after.core_latency_ns.begin(), after.core_latency_ns.end());
  if (seen.empty() || before.processor != after.processor || before.cores != after.cores) {
    return std::nullopt;
  }
  const auto [least, most] = std::ranges::minmax(seen);
  // Cores that stay where they are vary by far less than twofold.
  return most > 2 * least ? std::optional(std::array{least, most}) : std::nullopt;
}

double placement_allowance(double latency_ns, double kernel_ns) {
  constexpr double shared_cache_factor =
      1.5;  // what it gains or loses with a cache that they share
  constexpr double round_trips =
      2;  // it waits for the others as an iteration starts, and as it ends
  return std::log(shared_cache_factor + round_trips * latency_ns / kernel_ns);
}

double noisy_allowance(const results::case_result& result, results::phase_kind phase) {
  constexpr double most = 0.4;  // one stalled sample can make the deviation anything
  const results::phase_time& time = *result.phase(phase);
  return has_flag(result, results::flag::noisy) ? std::fmin(time.stddev_ns / time.median_ns, most)
                                                : 0;
}

}  // namespace gpubench::compare
