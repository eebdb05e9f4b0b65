// Judging each result against what a profile showed that its device can do.
#pragma once

#include <span>

#include "analysis/entry.hpp"

namespace gpubench::analysis {

/// The best that one device did, under one set of backend options.
struct ceilings {
  std::optional<double> bytes_per_s;          ///< from results that do not fit in cache
  std::map<std::string, double> flops_per_s;  ///< by element type
  std::optional<double> launch_ns;
};

/// Finds each device's ceilings among `entries` and gives every timed entry its point. A device
/// without a profile of its own takes that of the same model and backend in another source.
std::vector<ceilings> place_under_roofs(std::span<entry> entries);

}  // namespace gpubench::analysis
