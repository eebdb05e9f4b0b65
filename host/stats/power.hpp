// How large a change a t test can be trusted to find.
#pragma once

namespace gpubench::stats {

/// The minimum detectable effect, in estimated standard errors, of a one-sided test at the level
/// `false_alarm`: a repeat of the experiment misses it with probability `miss`. The repeat
/// estimates its own error afresh, which costs much where `dof` is small (predictive power).
double minimum_detectable_effect(double false_alarm, double miss, double dof);

}  // namespace gpubench::stats
