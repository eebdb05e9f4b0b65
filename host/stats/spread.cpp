#include "stats/spread.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

#include "stats/samples.hpp"

namespace gpubench::stats {
namespace {

using in_doubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// Equal medians come from a coarse clock, not from a device without noise.
constexpr double least_variance = 1e-4 * 1e-4;

/// However many cases agree, a case's own rounds keep a say.
constexpr double most_prior_dof = 20;

/// The mean of log(estimate / truth) for a variance estimated with this dof.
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
  double dof = std::min(most_prior_dof, total_dof * (count - 1) / count / 2);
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
  const auto dof = static_cast<double>(logs.size() - 1);
  return {squared_deviations(logs) / dof, dof};
}

std::vector<spread> moderate(std::span<const spread> own) {
  const spread prior = prior_spread(own);
  std::vector<spread> steadied;
  for (const spread& each : own) {
    const double dof = each.dof + prior.dof;
    const double squares = each.variance * each.dof + prior.variance * prior.dof;
    steadied.push_back({dof > 0 ? std::max(squares / dof, least_variance) : 0, dof});
  }
  return steadied;
}

double t_exceeded(double tail, double dof) {
  return quantile(complement(boost::math::students_t_distribution<double, in_doubles>(dof), tail));
}

std::array<double, 2> median_interval(std::span<const double> rounds_ns, spread between_rounds) {
  // A median scatters more than a mean: 1.16 times for three values, rising to 1.25.
  const double inefficiency = rounds_ns.size() == 2 ? 1 : 1.25;
  const double half_width =
      t_exceeded(0.025, between_rounds.dof) * inefficiency *
      std::sqrt(between_rounds.variance / static_cast<double>(rounds_ns.size()));
  const double centre = median({rounds_ns.begin(), rounds_ns.end()});
  return {centre * std::exp(-half_width), centre * std::exp(half_width)};
}

}  // namespace gpubench::stats
