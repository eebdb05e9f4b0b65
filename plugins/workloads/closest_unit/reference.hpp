// Judges the neighbours that a search found.
#pragma once

#include <array>
#include <atomic>

#include "tree.hpp"
#include "units.hpp"

namespace closest_unit {

enum class relation { ally, enemy };

/// Holds what every check of one case shares; the inputs never change between them.
class reference {
 public:
  explicit reference(const units& all) : all_(all) {}

  void prepare() {
    if (!everyone_.empty()) {
      return;
    }
    const std::uint64_t n = all_.positions.size();
    for (std::uint32_t i = 0; i < n; ++i) {
      everyone_.push_back({all_.positions[i], all_.teams[i], i});
    }
    by_team_ = everyone_;
    build_tree(everyone_);

    std::ranges::sort(by_team_, {}, &member::team);
    teams_.resize(all_.team_count);
    for (std::span<member> rest = by_team_; !rest.empty();) {
      const std::uint32_t team = rest.front().team;
      teams_[team] = {rest.begin(), std::ranges::upper_bound(rest, team, {}, &member::team)};
      build_tree(teams_[team]);
      rest = rest.subspan(teams_[team].size());
    }
    known_ = std::vector<std::atomic<const member*>>(2 * n);
  }

  /// Rules on elements [begin, end) of the list of allies or enemies. Safe on many threads at once.
  void judge(relation kind, std::uint64_t begin, std::uint64_t end, gpubench::verdict& found) {
    const std::span list = (kind == relation::ally ? all_.allies : all_.enemies).result();
    for (std::uint64_t at = begin; at < end;) {
      const auto unit = static_cast<std::uint32_t>(at / neighbour_floats);
      const std::uint64_t first = unit * neighbour_floats;
      const auto wanted = expected_for(kind, unit, {list[first], list[first + 1]});
      for (; at < std::min(end, first + neighbour_floats); ++at) {
        found.compare(at, list[at], wanted[at - first]);
      }
    }
  }

 private:
  /// A squared distance in f32 has the rounding of a difference twice, a product's and a sum's.
  static constexpr double distance_error = 4.01 * 0x1p-24;

  [[nodiscard]] const member* nearest(relation kind, std::uint32_t unit, position from) const {
    const std::uint32_t team = all_.teams[unit];
    match best;
    if (kind == relation::ally) {
      search_tree(teams_[team], from, [=](const member& m) { return m.index != unit; }, best);
    } else if (teams_[team].size() < everyone_.size()) {
      search_tree(everyone_, from, [=](const member& m) { return m.team != team; }, best);
    }
    return best.unit;
  }

  /// Whether `claimed` is the place of a candidate that rounding could put before the nearest one.
  [[nodiscard]] bool nearly_ties(relation kind, std::uint32_t unit, position claimed,
                                 double least) const {
    const double squared = squared_distance(claimed, all_.positions[unit]);
    const bool exact_tie = squared == least && static_cast<float>(least) == least;
    return !exact_tie && squared <= least * (1 + 2 * distance_error) &&
           squared_distance(nearest(kind, unit, claimed)->place, claimed) == 0;
  }

  std::array<gpubench::expected, neighbour_floats> expected_for(relation kind, std::uint32_t unit,
                                                                position claimed) {
    using gpubench::exactly;
    const position own = all_.positions[unit];
    auto& known = known_[2 * std::uint64_t{unit} + static_cast<std::uint64_t>(kind)];
    const member* best = known.load(std::memory_order_relaxed);
    if (best == nullptr) {
      best = nearest(kind, unit, own);
      known.store(best, std::memory_order_relaxed);
    }
    if (best == nullptr) {
      return {exactly(own.x), exactly(own.y), exactly(farthest)};
    }
    position place = best->place;
    if (squared_distance(place, claimed) != 0 &&
        nearly_ties(kind, unit, claimed, squared_distance(place, own))) {
      place = claimed;
    }
    const double squared = squared_distance(place, own);
    return {exactly(place.x), exactly(place.y),
            gpubench::within(squared, distance_error * squared)};
  }

  units all_;
  std::vector<member> everyone_;  ///< one tree
  std::vector<member> by_team_;
  std::vector<std::span<member>> teams_;  ///< a tree for each, in by_team_
  std::vector<std::atomic<const member*>> known_;
};

}  // namespace closest_unit
