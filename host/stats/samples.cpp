#include "stats/samples.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace gpubench::stats {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const double below = std::floor(place);
  return std::lerp(sorted[static_cast<std::size_t>(below)],
                   sorted[static_cast<std::size_t>(std::ceil(place))], place - below);
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return quantile(values, 0.5);
}

double mean(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double squared_deviations(std::span<const double> values) {
  const double centre = mean(values);
  return std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
    return sum + (value - centre) * (value - centre);
  });
}

double scaled_mad(std::vector<double> values) {
  constexpr double normal_upper_quartile = 0.67449;
  const double centre = median(values);
  for (double& value : values) {
    value = std::abs(value - centre);
  }
  return median(std::move(values)) / normal_upper_quartile;
}

double median_uncertainty(std::vector<double> values) {
  if (values.size() < 6) {
    return std::numeric_limits<double>::infinity();
  }
  std::ranges::sort(values);
  // The number of samples below the true median is binomial; this is its normal approximation.
  const auto count = static_cast<double>(values.size());
  const auto low =
      static_cast<std::size_t>(std::max(0.0, (count - 1.96 * std::sqrt(count) - 1) / 2));
  const double width = values[values.size() - 1 - low] - values[low];
  return width == 0 ? 0 : width / 2 / quantile(values, 0.5);
}

std::uint64_t count_outliers(std::vector<double> values) {
  std::ranges::sort(values);
  const double low = quantile(values, 0.25);
  const double high = quantile(values, 0.75);
  const double half_width = 3 * (high - low);
  return std::ranges::count_if(
      values, [&](double v) { return v < low - half_width || v > high + half_width; });
}

}  // namespace gpubench::stats
