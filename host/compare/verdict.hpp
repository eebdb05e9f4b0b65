// From an estimated ratio of times to its interval and a verdict, for `compare` and `ab` alike.
#pragma once

#include "compare/comparison.hpp"

namespace gpubench::compare {

/// Of the logarithm of a ratio.
struct uncertainty {
  double standard_error = 0;
  double dof = 0;    ///< 0 when nothing is known: each run has one round
  double drift = 0;  ///< the part of the change, with its sign, that may be the whole run's
  double slack = 0;  ///< how far, either way, causes that no round shows may have moved it
};

/// One-sided probabilities.
struct error_rates {
  double interval;     ///< that the truth lies beyond one end of the interval
  double false_alarm;  ///< this case's share, after the correction for multiple tests
};

/// A t test, which fills in the interval, the detectable ratio and the verdict of a comparison that
/// has its ratio. A change must be significant, and its ratio beyond the threshold. `same` needs
/// the whole interval within the threshold.
void judge(comparison& found, const uncertainty& noise, error_rates rates, double threshold);

}  // namespace gpubench::compare
