// A hypervisor can move virtual cores apart for seconds or minutes, which slows short threaded
// launches severalfold. The reference kernel does not feel that, so each round records their
// latency.
#pragma once

#include <optional>

#include "compare/pairing.hpp"

namespace gpubench::compare {

/// The two results, cut to the rounds in which their cores were equally far apart.
struct like_rounds {
  results::case_result before;
  results::case_result after;
};

/// For a pair that has a time on both sides. Nothing if the cores stayed where they were, if moving
/// them cannot matter to this case, or if a side would be left with under two rounds.
std::optional<like_rounds> find_like_rounds(const pairing& pair, results::phase_kind phase);

/// Latencies between cores that differ twofold.
struct core_move {
  double near_ns = 0;
  double far_ns = 0;
};

/// A file from 1.0 has only the latencies before and after its run, so both may have happened.
struct core_moves {
  std::optional<core_move> apart;
  std::optional<core_move> together;
};

/// None for a device that is not several cores of a processor, or between unlike machines.
core_moves find_core_moves(const pairing& pair, const results::document& old_run,
                           const results::document& new_run);

/// The logarithm of what cores this far apart can cost a case that takes `time_ns` on close ones.
double cost_of_distance(const pairing& pair, double latency_ns, double time_ns);

}  // namespace gpubench::compare
