#include "stats/change_points.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::stats {
namespace {

/// Less noise than 0.5% is taken as that much, or a steady GPU would show a step for each
/// recompilation. Small changes still add up to a trend.
constexpr double least_noise = 0.005;

/// A least-squares fit to the values from `begin` up to `end`.
struct fit {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool sloped = false;
  double mean_place = 0;
  double mean_value = 0;
  double place_squares = 0;  ///< about their mean
  double slope = 0;
  double residual_squares = 0;

  bool operator==(const fit&) const = default;

  [[nodiscard]] double at(double place) const { return mean_value + slope * (place - mean_place); }
  /// Over the variance of one value.
  [[nodiscard]] double variance_at(double place) const {
    const double distance = sloped ? place - mean_place : 0;
    return 1 / static_cast<double>(end - begin) + distance * distance / place_squares;
  }
};

/// Fits any stretch of a series in constant time, from running sums.
class least_squares {
 public:
  explicit least_squares(std::span<const observation> series) : origin_(series.front().value) {
    for (const observation& each : series) {
      const auto x = static_cast<double>(each.place);
      const double y = each.value - origin_;
      const sums& so_far = sums_.back();
      sums_.push_back(
          {so_far.x + x, so_far.y + y, so_far.xx + x * x, so_far.xy + x * y, so_far.yy + y * y});
    }
  }

  [[nodiscard]] std::size_t size() const { return sums_.size() - 1; }

  [[nodiscard]] fit of(std::size_t begin, std::size_t end, bool sloped) const {
    const sums& from = sums_[begin];
    const sums& to = sums_[end];
    const auto count = static_cast<double>(end - begin);
    const double x = (to.x - from.x) / count;
    const double y = (to.y - from.y) / count;
    const double xx = to.xx - from.xx - count * x * x;
    const double xy = to.xy - from.xy - count * x * y;
    const double slope = sloped ? xy / xx : 0;
    return {.begin = begin,
            .end = end,
            .sloped = sloped,
            .mean_place = x,
            .mean_value = origin_ + y,
            .place_squares = xx,
            .slope = slope,
            .residual_squares = to.yy - from.yy - count * y * y - slope * xy};
  }

 private:
  struct sums {
    double x, y, xx, xy, yy;
  };
  double origin_;
  std::vector<sums> sums_{1};
};

/// From the differences of neighbours, which a few steps and outliers leave as they are.
double rough_noise(std::span<const observation> series) {
  std::vector<double> differences;
  for (std::size_t i = 1; i < series.size(); ++i) {
    const double change = series[i].value - series[i - 1].value;
    differences.insert(differences.end(), {change, -change});  // so that they centre on zero
  }
  return std::max(least_noise, scaled_mad(std::move(differences)) / std::numbers::sqrt2);
}

/// The Hampel filter. Its window is the widest whose median follows every level.
std::vector<observation> without_outliers(std::span<const observation> series, double noise,
                                          std::vector<std::size_t>& outliers) {
  constexpr std::size_t window = 2 * shortest_level - 1;
  // The usual three deviations would trim plain noise, and so understate it, above all in a short
  // series, whose noise is barely known. The median deviation is worth about half of the values.
  constexpr double tail = 1e-4;
  const double most_deviations = t_exceeded(tail, static_cast<double>(series.size() + 1) / 2);
  std::vector<observation> kept;
  for (std::size_t i = 0; i < series.size(); ++i) {
    const std::size_t start = std::min(i - std::min(i, window / 2), series.size() - window);
    std::vector<double> around(window);
    std::ranges::transform(series.subspan(start, window), around.begin(), &observation::value);
    if (std::abs(series[i].value - median(std::move(around))) > most_deviations * noise) {
      outliers.push_back(series[i].place);
    } else {
      kept.push_back(series[i]);
    }
  }
  if (kept.size() < shortest_level) {
    outliers.clear();
    kept.assign(series.begin(), series.end());
  }
  return kept;
}

/// Optimal partitioning: the fits with the least sum of squared residuals and of a `penalty` for
/// each fit and each slope.
std::vector<fit> optimal_partition(const least_squares& fits, double penalty) {
  std::vector<double> cost(fits.size() + 1, INFINITY);  // of the best partition up to each end
  std::vector<fit> last(fits.size() + 1);
  cost[0] = 0;
  for (std::size_t end = shortest_level; end <= fits.size(); ++end) {
    for (std::size_t begin = 0; begin + shortest_level <= end; ++begin) {
      const auto consider = [&](bool sloped) {
        const fit candidate = fits.of(begin, end, sloped);
        const double total = cost[begin] + candidate.residual_squares + (sloped ? 2 : 1) * penalty;
        if (total < cost[end]) {
          cost[end] = total;
          last[end] = candidate;
        }
      };
      consider(false);
      if (end - begin >= shortest_series) {
        consider(true);
      }
    }
  }
  std::vector<fit> parts;
  for (std::size_t end = fits.size(); end > 0; end = last[end].begin) {
    parts.insert(parts.begin(), last[end]);
  }
  return parts;
}

struct residual_noise {
  spread single;
  /// What a mean of many values behaves as if each had: more, where neighbours move together.
  double long_run_variance = 0;
};

residual_noise noise_about(std::span<const fit> parts, std::span<const observation> series) {
  const auto count = static_cast<double>(series.size());
  double dof = count;
  double squares = 0;
  double products = 0;
  for (const fit& part : parts) {
    dof -= part.sloped ? 2 : 1;
    double previous = 0;
    for (const auto& [place, value] : series.subspan(part.begin, part.end - part.begin)) {
      const double residual = value - part.at(static_cast<double>(place));
      squares += residual * residual;
      products += residual * std::exchange(previous, residual);
    }
  }
  const double variance = std::max(squares / dof, least_noise * least_noise);
  // The lag-1 autocorrelation, less its standard error, in the formula for an AR(1) process.
  const double correlation = std::max(0.0, products / (variance * dof) - 1 / std::sqrt(count));
  return {{variance, dof}, variance * (1 + correlation) / (1 - correlation)};
}

/// The profile-likelihood interval for where `after` begins.
std::array<std::size_t, 2> places_of_step(const fit& before, const fit& after,
                                          const least_squares& fits,
                                          std::span<const observation> series, double variance) {
  constexpr double limit = 7.35;  // -2 ln(1 - sqrt(0.95)): the ratio's 95% point at a change point
  const double most = before.residual_squares + after.residual_squares + limit * variance;
  std::size_t earliest = after.begin;
  std::size_t latest = after.begin;
  for (std::size_t i = before.begin + 2; i + 2 <= after.end; ++i) {
    if (fits.of(before.begin, i, before.sloped).residual_squares +
            fits.of(i, after.end, after.sloped).residual_squares <=
        most) {
      earliest = std::min(earliest, i);
      latest = std::max(latest, i);
    }
  }
  return {series[earliest - 1].place + 1, series[latest].place};
}

}  // namespace

segmentation find_change_points(std::span<const observation> series, double false_alarms) {
  segmentation found;
  const double rough = rough_noise(series);
  const std::vector<observation> kept = without_outliers(series, rough, found.outliers);
  const least_squares fits(kept);
  const auto count = static_cast<double>(kept.size());

  // Each change has to pass a t test, Bonferroni-corrected for the places that it could have had.
  // The test needs the noise, and the noise the changes, so they are refined in turn, starting from
  // the lenient penalty of the Bayesian information criterion.
  constexpr int most_turns = 20;  // it settles in two or three, unless it alternates
  std::vector<fit> parts = optimal_partition(fits, 2 * std::log(count) * rough * rough);
  residual_noise noise;
  double least_t = 0;
  for (int turn = 0; turn < most_turns; ++turn) {
    noise = noise_about(parts, kept);
    least_t = t_exceeded(false_alarms / 2 / count, noise.single.dof);
    const auto previous =
        std::exchange(parts, optimal_partition(fits, least_t * least_t * noise.long_run_variance));
    if (parts == previous) {
      break;
    }
  }

  const auto error_of = [&](double variances) {
    return std::sqrt(variances * noise.long_run_variance);
  };
  const auto with_interval = [&](double value, double variances) {
    const double margin = t_exceeded(0.025, noise.single.dof) * error_of(variances);
    return difference{value, {value - margin, value + margin}};
  };
  const auto place_at = [&](std::size_t i) { return static_cast<double>(kept[i].place); };
  for (const fit* before = nullptr; const fit& part : parts) {
    const double first = place_at(part.begin);
    const double last = place_at(part.end - 1);
    found.segments.push_back({.first = kept[part.begin].place,
                              .last = kept[part.end - 1].place,
                              .first_value = part.at(first),
                              .last_value = part.at(last)});
    if (const double length = last - first; part.sloped) {
      found.segments.back().trend =
          with_interval(part.slope * length, length * length / part.place_squares);
    }
    if (before != nullptr) {
      const double between = (place_at(part.begin - 1) + first) / 2;
      const double jump = part.at(between) - before->at(between);
      const double variances = before->variance_at(between) + part.variance_at(between);
      // Otherwise a trend merely starts or ends here.
      if (std::abs(jump) >= least_t * error_of(variances)) {
        found.steps.push_back(
            {.place = kept[part.begin].place,
             .places = places_of_step(*before, part, fits, kept, noise.long_run_variance),
             .from_value = before->at(between),
             .size = with_interval(jump, variances)});
      }
    }
    before = &part;
  }
  found.noise = std::sqrt(noise.single.variance);
  found.detectable = (least_t + t_exceeded(0.1, noise.single.dof)) * error_of(4 / count);
  if (const double off = series.back().value - found.segments.back().last_value;
      series.back().place != kept.back().place && std::abs(off) > least_t * found.noise) {
    found.unconfirmed = off;
  }
  return found;
}

}  // namespace gpubench::stats
