#include "measure/pacing.hpp"

#include <algorithm>
#include <numeric>

namespace gpubench::measure {
namespace {

/// What a trial aims at. It leaves room for tiles that cost four times what the last ones did.
constexpr nanoseconds trial_aim = 0.48 * longest_submission;
constexpr double most_growth = 4;

/// What is assumed of an item until some have been timed: this, or a multiple of what is declared.
constexpr double untimed_item_operations = 1U << 20U;
constexpr double declared_margin = 16;
/// What is assumed of one whose neighbours were quick, as the cost may depend on the data.
constexpr double uneven_item_operations = 1U << 14U;
/// A launch costs no less than this many items would.
constexpr std::uint64_t least_tile_items = 256;

struct trial {
  std::uint64_t tiles;
  nanoseconds time;
  nanoseconds lone_tile;  ///< of its step; 0 where that was not timed
};

double tile_items(const step_extent& step) {
  return static_cast<double>(std::max(step.tile_items, least_tile_items));
}

/// How many tiles a trial may have if each item takes `operations`.
double affordable_tiles(const pass_estimate& pass, const step_extent& step, double operations) {
  return seconds(trial_aim).count() * pass.operations_per_s / (operations * tile_items(step));
}

/// The most that a step is expected to take, in trials.
double untimed_cost(const pass_estimate& pass, const step_extent& step) {
  const auto tiles = static_cast<double>(step.tiles);
  const double declared = declared_margin * pass.declared_operations / (tiles * tile_items(step));
  return tiles / affordable_tiles(pass, step, std::max(untimed_item_operations, declared));
}

/// A part with fewer groups than the device holds at once takes about as long as a lone tile, so
/// parts must outlast that, or the pass would be timed on a device that is partly idle.
nanoseconds at_least_filling(nanoseconds wanted, nanoseconds lone_tile) {
  return std::max(wanted, 2 * lone_tile);
}

std::vector<trial> try_step(const pass_estimate& pass, const step_extent& step,
                            const std::function<nanoseconds(std::uint64_t)>& submit_next) {
  if (step.tiles == 1 || untimed_cost(pass, step) <= 1) {
    return {{step.tiles, submit_next(step.tiles), {}}};
  }
  // The first may have the driver compiling.
  const nanoseconds first = submit_next(1);
  const nanoseconds lone = std::max(std::min(first, submit_next(1)), nanoseconds(1));
  std::vector<trial> trials(2, {1, lone, lone});
  const nanoseconds aim = at_least_filling(trial_aim, lone);
  const double most = std::max(affordable_tiles(pass, step, uneven_item_operations), 1.0);
  double wanted = aim / lone;
  for (std::uint64_t left = step.tiles - 2; left > 0; left -= trials.back().tiles) {
    auto tiles = static_cast<std::uint64_t>(std::clamp(wanted + 0.5, 1.0, most));
    if (pass.compute_units != 0 && tiles > pass.compute_units) {
      tiles -= tiles % pass.compute_units;  // so that the units end together
    }
    tiles = std::min(tiles, left);
    const nanoseconds time = std::max(submit_next(tiles), nanoseconds(1));
    trials.push_back({tiles, time, lone});
    wanted = static_cast<double>(tiles) * std::min(aim / time, most_growth);
  }
  // Tiles that left the device partly idle will cost what the next ones did, once they are joined.
  for (std::size_t i = trials.size() - 1; i-- > 0;) {
    const trial& next = trials[i + 1];
    if (trial& each = trials[i]; each.time < 1.5 * lone) {
      const double share = static_cast<double>(each.tiles) / static_cast<double>(next.tiles);
      each.time = std::min(each.time, share * next.time);
    }
  }
  return trials;
}

}  // namespace

bool is_surely_short(const pass_estimate& pass) {
  return std::transform_reduce(pass.steps.begin(), pass.steps.end(), 0.0, std::plus(),
                               [&](const step_extent& each) { return untimed_cost(pass, each); }) <=
         1;
}

cut_list run_and_find_cuts(const pass_estimate& pass,
                           const std::function<nanoseconds(tile_range)>& submit) {
  std::uint64_t submitted = 0;
  const auto submit_next = [&](std::uint64_t tiles) {
    submitted += tiles;
    return submit({submitted - tiles, submitted});
  };
  cut_list cuts;
  std::uint64_t joined = 0;
  nanoseconds since_cut{0};
  for (const step_extent& step : pass.steps) {
    for (const trial& each : try_step(pass, step, submit_next)) {
      if (joined > 0 &&
          since_cut + each.time > at_least_filling(longest_submission, each.lone_tile)) {
        cuts.push_back(joined);
        since_cut = {};
      }
      since_cut += each.time;
      joined += each.tiles;
    }
  }
  return cuts;
}

}  // namespace gpubench::measure
