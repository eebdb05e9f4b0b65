// Searching a workload's tunables for the fastest verified values.
#pragma once

#include <functional>

#include "protocol/case_request.hpp"
#include "protocol/descriptions.hpp"

namespace gpubench::tuning {

/// Each gives nothing for values that the plan declines, or that fail.
struct tuning_trials {
  /// A quick, unchecked kernel time, which need be only rough once it exceeds `drop_above`.
  std::function<std::optional<nanoseconds>(const results::tuning_map&, nanoseconds drop_above)>
      screen;
  /// A whole, verified round.
  std::function<std::optional<nanoseconds>(const results::tuning_map&)> measure;
};

/// Starts from `defaults`, which are verified, take `default_time`, and name the tunables to
/// search. A small space is screened whole. A large one is searched from the best point so far:
/// along each tunable, and when that stalls along each pair, since plans decline much that moves
/// one alone.
results::tuning_map search_fastest(const std::vector<protocol::tunable_info>& declared,
                                   const results::tuning_map& defaults, nanoseconds default_time,
                                   const tuning_trials& trials);

}  // namespace gpubench::tuning
