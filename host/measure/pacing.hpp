// Where to cut a pass so that no submission freezes a desktop or trips a GPU's watchdog.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/duration.hpp"

namespace gpubench::measure {

/// Half of the 250 ms that is promised, as a GPU may slow down after it was timed.
inline constexpr nanoseconds longest_submission = std::chrono::milliseconds(125);

/// Tiles are the smallest parts that a step can be cut into. A pass numbers them through all its
/// steps and their repeats.
struct tile_range {
  std::uint64_t begin = 0;
  std::uint64_t end = UINT64_MAX;
};

struct step_extent {
  std::uint64_t tiles = 1;  ///< of all its repeats
  std::uint64_t tile_items = 1;
};

struct pass_estimate {
  std::vector<step_extent> steps;
  double declared_operations = 0;  ///< of the whole pass; 0 if they are not known
  double operations_per_s = 0;     ///< that the timed probe found
  std::uint32_t compute_units = 0;
};

/// The tiles at which submissions start, but for the first.
using cut_list = std::vector<std::uint64_t>;

/// Whether the pass fits one submission even if it is far costlier than it looks.
bool is_surely_short(const pass_estimate& pass);

/// Runs the pass once, in submissions that grow as their times allow, and joins those into as few
/// as will do. `submit` runs some tiles, and returns how long they took.
cut_list run_and_find_cuts(const pass_estimate& pass,
                           const std::function<nanoseconds(tile_range)>& submit);

}  // namespace gpubench::measure
