#include "compare/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "stats/power.hpp"
#include "stats/spread.hpp"

namespace gpubench::compare {
namespace {

/// "Detectable" promises nine times in ten. Two tests must both find the change, so each may miss
/// half as often.
constexpr double miss_rate = 0.05;

std::array<stats::estimate, 2> both_views(const evidence& change) {
  return {change.measured, change.without_drift.value_or(change.measured)};
}

/// Covers both views, which makes the test an intersection-union test.
interval log_interval(const evidence& change, double tail) {
  interval span{change.measured.value, change.measured.value};
  for (const auto& [value, error, dof] : both_views(change)) {
    const double margin = stats::t_exceeded(tail, dof) * error;
    span = {std::min(span[0], value - margin), std::max(span[1], value + margin)};
  }
  return {span[0] - change.slower_by_machine, span[1] + change.faster_by_machine};
}

double log_detectable(const evidence& change, double false_alarm, double log_threshold) {
  double needed = 0;
  for (const auto& [value, error, dof] : both_views(change)) {
    const double significant =
        change.least_change + error * stats::minimum_detectable_effect(false_alarm, miss_rate, dof);
    needed =
        std::max({needed, significant, log_threshold + error * stats::t_exceeded(miss_rate, dof)});
  }
  const double drift = change.measured.value - both_views(change)[1].value;
  // The next pair of runs drifts too, and this is the only sample of by how much.
  const double next_drift = stats::t_exceeded(2 * miss_rate, 1) * std::abs(drift);
  return needed + next_drift + change.slower_by_machine + change.faster_by_machine;
}

}  // namespace

void judge(comparison& found, const evidence& change, error_rates rates, double threshold) {
  const double value = change.measured.value;
  const double most = std::log1p(threshold);
  const auto [low, high] = log_interval(change, rates.interval);
  const auto [sure_low, sure_high] = log_interval(change, rates.false_alarm);
  found.ci95 = {std::exp(low), std::exp(high)};
  found.verdict = sure_low > change.least_change && value > most      ? verdict_kind::slower
                  : sure_high < -change.least_change && value < -most ? verdict_kind::faster
                  : low >= -most && high <= most                      ? verdict_kind::same
                                                                      : verdict_kind::inconclusive;
  found.detectable_ratio = std::exp(log_detectable(change, rates.false_alarm, most));
  if (change.without_drift) {
    found.drift_ratio = std::exp(value - change.without_drift->value);
  }
}

bool rules_out(const comparison& found, double slowdown) {
  return found.ci95 && found.ci95->back() <= 1 + slowdown;
}

std::optional<doubt_kind> doubt_about(const comparison& found, double rule_out) {
  if (!found.had_time || found.verdict == verdict_kind::slower ||
      found.verdict == verdict_kind::broken || rules_out(found, rule_out)) {
    return std::nullopt;
  }
  return found.verdict == verdict_kind::only_old ? doubt_kind::missing : doubt_kind::inconclusive;
}

}  // namespace gpubench::compare
