#include "compare/verdict.hpp"

#include "stats/spread.hpp"

namespace gpubench::compare {

void judge(comparison& found, const uncertainty& noise, error_rates rates, double threshold) {
  constexpr double miss_rate = 0.1;  // "detectable" promises a power of 90%
  const double ratio = *found.ratio;
  const double most = 1 + threshold;
  const auto margin = [&](double tail) {
    return stats::t_exceeded(tail, noise.dof) * noise.standard_error;
  };
  // The truth lies around the change as measured, or around what is left of it without the drift.
  const auto interval_at = [&](double tail) {
    return interval{ratio * std::exp(-margin(tail) - noise.slack - std::max(noise.drift, 0.0)),
                    ratio * std::exp(margin(tail) + noise.slack - std::min(noise.drift, 0.0))};
  };
  const auto [low, high] = found.ci95.emplace(interval_at(rates.interval));
  const auto [corrected_low, corrected_high] = interval_at(rates.false_alarm);
  found.verdict = corrected_low > 1 && ratio > most        ? verdict_kind::slower
                  : corrected_high < 1 && ratio < 1 / most ? verdict_kind::faster
                  : low >= 1 / most && high <= most        ? verdict_kind::same
                                                           : verdict_kind::inconclusive;
  const double significant = margin(rates.false_alarm) + std::abs(noise.drift) + noise.slack;
  found.detectable_ratio = std::exp(std::max(significant, std::log(most)) + margin(miss_rate));
}

}  // namespace gpubench::compare
