// The device profile: one figure for each thing that a device can do.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/sections.hpp"

namespace gpubench::report {

/// A column for each device. A figure is the best variant's, at the largest size.
section profile_section(const result_set& all);

/// For each device, the steps in which latency rises with the footprint.
section latency_section(const result_set& all);

}  // namespace gpubench::report
