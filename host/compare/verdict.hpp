// From an estimated ratio of times to its interval and a verdict, for `compare` and `ab` alike.
#pragma once

#include "compare/comparison.hpp"
#include "stats/trimmed_mean.hpp"

namespace gpubench::compare {

/// What is known of the logarithm of a ratio of times.
struct evidence {
  stats::estimate measured;
  /// With each round's time taken over the reference kernel's. A case may follow the machine's
  /// drift fully or not at all, so the truth lies between this and `measured`.
  std::optional<stats::estimate> without_drift;
  /// How much slower, and how much faster, a known change in the machine may have made it look.
  double slower_by_machine = 0;
  double faster_by_machine = 0;
  double least_change = 0;  ///< no smaller change is put down to the code, however steady
};

/// One-sided probabilities.
struct error_rates {
  double interval;     ///< that the truth lies beyond one end of the interval
  double false_alarm;  ///< this case's share, after the correction for multiple tests
};

/// A t test, which fills in the interval, the detectable ratio and the verdict of a comparison that
/// has its ratio. A change must be significant, and its ratio beyond the threshold. `same` needs
/// the whole interval within the threshold.
void judge(comparison& found, const evidence& change, error_rates rates, double threshold);

/// Whether its interval excludes a slowdown by this share.
bool rules_out(const comparison& found, double slowdown);

/// None if the case is known to be a regression, or known not to be one of `rule_out`.
std::optional<doubt_kind> doubt_about(const comparison& found, double rule_out);

}  // namespace gpubench::compare
