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

/// The median latencies between cores, where they differ twofold.
struct core_move {
  double before_ns = 0;
  double after_ns = 0;
};
std::optional<core_move> find_core_move(const pairing& pair);

/// The logarithm of what cores this far apart can cost a case that takes `time_ns` on close ones.
double cost_of_distance(const pairing& pair, double latency_ns, double time_ns);

}  // namespace gpubench::compare
