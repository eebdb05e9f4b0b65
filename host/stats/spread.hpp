// Spread between rounds, on the logarithms of their medians, and intervals from it.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace gpubench::stats {

/// An estimate of the variance of one round's log time.
struct spread {
  double variance = 0;
  double dof = 0;  ///< degrees of freedom; 0 when nothing is known
};

/// Logarithms of times. A time of zero counts as a picosecond.
std::vector<double> logarithms(std::span<const double> times_ns);

/// From seven values up it is winsorised, at the cost of some degrees of freedom.
spread spread_of(std::span<const double> logs);

/// The two weighed by their degrees of freedom.
spread pooled(spread a, spread b);

/// Steadies each estimate with those of the others, which are cases of one device. They weigh much
/// where their spreads agree, and little where they differ (empirical Bayes variance moderation, as
/// in limma).
std::vector<spread> moderate(std::span<const spread> own);

/// The t that Student's distribution exceeds with probability `tail`.
double t_exceeded(double tail, double dof);

/// The variance of the median of `count` normal values, over that of one of them.
double median_variance(std::size_t count);

/// Half the width of the median's 95% interval, in logarithms.
double median_margin(std::size_t rounds, spread between_rounds);

/// A 95% interval around the median of two or more rounds.
std::array<double, 2> median_interval(std::span<const double> rounds_ns, spread between_rounds);

}  // namespace gpubench::stats
