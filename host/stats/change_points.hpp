// Steps and trends in a series: a Hampel filter, then optimal partitioning into levels and lines.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace gpubench::stats {

/// The fewest values that can show a level. Fewer are outliers.
constexpr std::size_t shortest_level = 3;

/// The fewest that can show a change.
constexpr std::size_t shortest_series = 2 * shortest_level;

struct observation {
  std::size_t place;  ///< in time; places may be skipped
  double value;       ///< the logarithm of a time
};

struct difference {
  double value = 0;
  std::array<double, 2> ci95{};
};

/// A level, or a line, from one place to another.
struct segment {
  std::size_t first = 0;
  std::size_t last = 0;
  double first_value = 0;
  double last_value = 0;
  std::optional<difference> trend;  ///< of a line, from its first place to its last
};

struct step {
  std::size_t place = 0;                ///< of the first value at the new level
  std::array<std::size_t, 2> places{};  ///< a 95% interval for that, which takes in skipped ones
  double from_value = 0;
  difference size;
};

struct segmentation {
  std::vector<segment> segments;
  std::vector<step> steps;  ///< where two segments do not meet
  std::vector<std::size_t> outliers;
  /// How far the last value is from the last segment, if it is an outlier beyond doubt. Only later
  /// values can tell that from a step.
  std::optional<double> unconfirmed;
  double noise = 0;       ///< the standard deviation about the segments
  double detectable = 0;  ///< the step in mid-series that would be found nine times in ten
};

/// Needs `shortest_series` values, in the order of their places. `false_alarms` bounds the chance
/// that a series with only normal noise gets any step or trend.
segmentation find_change_points(std::span<const observation> series, double false_alarms);

}  // namespace gpubench::stats
