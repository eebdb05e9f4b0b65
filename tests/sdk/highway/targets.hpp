// A Highway function that tells what it was compiled for.
#pragma once

#include <gpubench/kernel.h>

#include <string_view>
#include <vector>

namespace targets {

struct target {
  std::string_view name;
  float lanes;  ///< the sum of a vector of ones
};

/// Each entry writes a `target` to its first argument.
std::vector<gb_cpu_entry> report_entries();

}  // namespace targets
