// Scatter that a few stray values do not move.
#pragma once

#include <cmath>

#include "stats/samples.hpp"

namespace gpubench::stats {

/// The median distance from the median, scaled to equal a normal distribution's standard deviation.
inline double robust_deviation(std::vector<double> values) {
  const double centre = median(values);
  for (double& value : values) {
    value = std::abs(value - centre);
  }
  return 1.4826 * median(std::move(values));
}

}  // namespace gpubench::stats
