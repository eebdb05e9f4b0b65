// The device profile: one figure for each thing that a device can do.
#pragma once

#include "analysis/result_set.hpp"

namespace gpubench::analysis {

struct profile_figure {
  const entry* from = nullptr;
  std::string measure;  ///< "transfer pinned write"
  double ns = 0;
  std::optional<rate> as_rate;  ///< none where the time itself is the figure
};

/// For each measure and place, the best variant's figure at the largest size.
std::vector<profile_figure> find_profile_figures(const result_set& all);

struct latency_step {
  std::uint64_t footprint_bytes;  ///< the largest that it holds for
  double ns;                      ///< per access
};

/// The latency results of one place and problem. Never empty.
using latency_curve = std::vector<const entry*>;

std::vector<latency_curve> find_latency_curves(const result_set& all);

/// The steps in which latency rises with the footprint, each with its middle time. Footprints
/// caught between two steps, and slow spells that a larger footprint disproves, are left out.
std::vector<latency_step> latency_steps(const latency_curve& curve);

}  // namespace gpubench::analysis
