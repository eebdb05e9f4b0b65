// Whether a pass on used data costs what a pass on fresh data does.
#pragma once

#include <functional>
#include <optional>

#include "base/duration.hpp"
#include "results/model.hpp"

namespace gpubench::measure {

struct freshness_test {
  /// Times one pass on data in that state, with the caches equally warm for each.
  std::function<nanoseconds(results::data_state)> time_pass;
  /// Uses the data as a round's samples do.
  std::function<void()> wear;
  std::function<nanoseconds()> now;
  nanoseconds clock_cost{0};
  nanoseconds sampled{0};   ///< the median of samples on used data
  bool has_unseen = false;  ///< whether there are other inputs to be had
  bool on_processor = false;
  std::optional<nanoseconds> first_unseen;  ///< a time that is known already
};

struct freshness {
  results::data_state
      honest_state;       ///< the least fresh on which a pass costs what the freshest does
  nanoseconds used_pass;  ///< what fresh passes were compared with
};

/// It starts from used data.
freshness test_freshness(const freshness_test& test);

/// Whether single passes took so much longer than samples do, as on a busy machine, that they could
/// have hidden a difference.
bool could_hide_a_saving(nanoseconds used_pass, nanoseconds sampled);

}  // namespace gpubench::measure
