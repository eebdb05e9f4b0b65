// Figures of one set of samples. Each function needs at least one sample.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gpubench::stats {

double median(std::vector<double> values);
double mean(std::span<const double> values);

/// The sum of squared distances from the mean.
double squared_deviations(std::span<const double> values);

/// The median absolute deviation, scaled to equal a normal distribution's standard deviation.
double scaled_mad(std::vector<double> values);

/// Half the width of the median's distribution-free 95% interval, over the median. Infinite for
/// fewer than six samples, which cannot give one.
double median_uncertainty(std::vector<double> values);

/// Samples more than three interquartile ranges outside the quartiles: Tukey's outer fences.
std::uint64_t count_outliers(std::vector<double> values);

}  // namespace gpubench::stats
