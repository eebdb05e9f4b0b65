#include "stats/spread.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <map>
#include <numbers>

#include "stats/samples.hpp"
#include "stats/trimmed_mean.hpp"

namespace gpubench::stats {
namespace {

using in_doubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// Equal medians come from a coarse clock, not from a device without noise.
constexpr double least_variance = 1e-4 * 1e-4;

/// However many cases agree, a case's own rounds keep a say.
constexpr double most_prior_dof = 20;

/// One round in this many may be disturbed without widening the interval, as it does not move the
/// median. Sparing more would hide rounds that lie on two levels, between which a median can jump.
constexpr std::size_t rounds_per_outlier = 7;

/// The mean of log(estimate / truth) for a variance estimated with these degrees of freedom.
double log_bias(double dof) {
  return boost::math::digamma(dof / 2, in_doubles()) - std::log(dof / 2);
}

/// And its variance.
double log_scatter(double dof) { return boost::math::trigamma(dof / 2, in_doubles()); }

/// Fits the distribution of the cases' true variances to the mean and scatter of the estimates'
/// logarithms. Scatter beyond what chance explains means that the cases differ.
spread prior_spread(std::span<const spread> own) {
  std::vector<double> logs;
  double chance_scatter = 0;
  double total_dof = 0;
  for (const spread& each : own) {
    if (each.dof > 0) {
      logs.push_back(std::log(std::max(each.variance, least_variance)) - log_bias(each.dof));
      chance_scatter += log_scatter(each.dof);
      total_dof += each.dof;
    }
  }
  if (logs.size() < 2) {
    return {};
  }
  const auto count = static_cast<double>(logs.size());
  const double excess = squared_deviations(logs) / (count - 1) - chance_scatter / count;
  // The prior gets at most half of what the other cases know, as it is itself an estimate.
  double dof = std::min(most_prior_dof, total_dof * (count - 1) / count / 2);
  // Inverts the trigamma function in steps of 5%, down to a prior that weighs next to nothing.
  while (dof > 0.1 && log_scatter(dof) < excess) {
    dof *= 0.95;
  }
  return {std::exp(mean(logs) + log_bias(dof)), dof};
}

}  // namespace

std::vector<double> logarithms(std::span<const double> times_ns) {
  std::vector<double> logs;
  for (const double time : times_ns) {
    logs.push_back(std::log(std::max(time, 1e-3)));
  }
  return logs;
}

spread spread_of(std::span<const double> logs) {
  if (logs.size() < 2) {
    return {};
  }
  const estimate centre =
      trimmed_mean({logs.begin(), logs.end()}, logs.size() / rounds_per_outlier);
  return {std::pow(centre.standard_error, 2) * static_cast<double>(logs.size()), centre.dof};
}

spread pooled(spread a, spread b) {
  const double dof = a.dof + b.dof;
  return {dof > 0 ? (a.variance * a.dof + b.variance * b.dof) / dof : 0, dof};
}

std::vector<spread> moderate(std::span<const spread> own) {
  const spread prior = prior_spread(own);
  std::vector<spread> steadied;
  for (const spread& each : own) {
    const spread both = pooled(each, prior);
    steadied.push_back({std::max(both.variance, least_variance), both.dof});
  }
  return steadied;
}

double t_exceeded(double tail, double dof) {
  // The distribution is slow to invert, and most cases of a device ask for the same values.
  thread_local std::map<std::pair<double, double>, double> known;
  const boost::math::students_t_distribution<double, in_doubles> student(dof);
  const auto [place, added] = known.try_emplace({tail, dof});
  return added ? place->second = quantile(complement(student, tail)) : place->second;
}

double median_variance(std::size_t count) {
  // From the moments of normal order statistics. An even count averages two values, and so gains.
  constexpr std::array exact{1.0, 1.0, 0.5, 0.4487, 0.2982, 0.2868, 0.2147, 0.2104, 0.1682};
  // The limit is pi / 2n. With its next term, it is within 1% for every count beyond the table.
  constexpr double half_pi = std::numbers::pi / 2;
  const double offset = (count % 2 == 0 ? 3 : 2) - half_pi;
  return count < exact.size() ? exact[count] : half_pi / (static_cast<double>(count) + offset);
}

double median_margin(std::size_t rounds, spread between_rounds) {
  return t_exceeded(0.025, between_rounds.dof) *
         std::sqrt(between_rounds.variance * median_variance(rounds));
}

std::array<double, 2> median_interval(std::span<const double> rounds_ns, spread between_rounds) {
  const double half_width = median_margin(rounds_ns.size(), between_rounds);
  const double centre = median({rounds_ns.begin(), rounds_ns.end()});
  return {centre * std::exp(-half_width), centre * std::exp(half_width)};
}

}  // namespace gpubench::stats
