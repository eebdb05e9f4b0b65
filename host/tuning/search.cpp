#include "tuning/search.hpp"

#include <algorithm>
#include <set>

#include "config/axes.hpp"

namespace gpubench::tuning {
namespace {

using config::axes;
using config::combination_count;
using config::combinations;
using results::tuning_map;

/// Up to here, trying every combination costs no more than a search.
constexpr double most_screened_whole = 32;
/// A candidate whose first sample is this many times the best gets no second one.
constexpr double hopeless_ratio = 1.15;
/// Half of what a round resolves by default: a smaller gain is not worth another round.
constexpr double better_ratio = 0.995;

class search {
 public:
  search(axes space, const tuning_map& start, nanoseconds time, const tuning_trials& trials)
      : space_(std::move(space)), trials_(trials), best_(start), best_time_(time), tried_{start} {}

  tuning_map run() && {
    if (combination_count(space_) <= most_screened_whole) {
      improves(space_);
    } else {
      while (improves_along_each() || improves_along_pairs()) {
      }
    }
    return best_;
  }

 private:
  /// Screens all the combinations of `moves` from the best point, then measures the promising ones,
  /// quickest first, until one is verified and better.
  bool improves(const axes& moves) {
    std::multimap<nanoseconds, tuning_map> promising;
    for (const results::setting_map& move : combinations(moves)) {
      tuning_map point = best_;
      for (const auto& [name, value] : move) {
        point[name] = std::get<std::int64_t>(value);
      }
      if (tried_.insert(point).second) {
        if (const auto time = trials_.screen(point, hopeless_ratio * best_time_)) {
          promising.emplace(*time, point);
        }
      }
    }
    const tuning_map before = best_;
    for (const auto& [screened, point] : promising) {
      if (screened >= better_ratio * best_time_) {
        break;
      }
      if (const auto time = trials_.measure(point); time && *time < better_ratio * best_time_) {
        best_ = point;
        best_time_ = *time;
      }
    }
    return best_ != before;
  }

  bool improves_along_each() {
    bool improved = false;
    for (const auto& axis : space_) {
      improved |= improves({axis});
    }
    return improved;
  }

  /// The candidates just below and just above the best value.
  [[nodiscard]] axes::value_type neighbours(const axes::value_type& axis) const {
    const auto [below, above] =
        std::ranges::equal_range(axis.second, json::scalar(best_.at(axis.first)));
    std::vector<json::scalar> values;
    if (below != axis.second.begin()) {
      values.push_back(*std::prev(below));
    }
    if (above != axis.second.end()) {
      values.push_back(*above);
    }
    return {axis.first, values};
  }

  bool improves_along_pairs() {
    for (auto first = space_.begin(); first != space_.end(); ++first) {
      for (auto second = std::next(first); second != space_.end(); ++second) {
        if (improves({neighbours(*first), neighbours(*second)})) {
          return true;
        }
      }
    }
    return false;
  }

  axes space_;
  const tuning_trials& trials_;
  tuning_map best_;
  nanoseconds best_time_;
  std::set<tuning_map> tried_;
};

}  // namespace

tuning_map search_fastest(const std::vector<protocol::tunable_info>& declared,
                          const tuning_map& defaults, nanoseconds default_time,
                          const tuning_trials& trials) {
  axes space;
  for (const protocol::tunable_info& each : declared) {
    if (defaults.contains(each.name)) {
      std::set<std::int64_t> sorted(each.candidates.begin(), each.candidates.end());
      sorted.insert(defaults.at(each.name));
      space[each.name].assign(sorted.begin(), sorted.end());
    }
  }
  return search(std::move(space), defaults, default_time, trials).run();
}

}  // namespace gpubench::tuning
