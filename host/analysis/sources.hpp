// Telling apart the sweeps that a report's files hold.
#pragma once

#include "analysis/result_set.hpp"

namespace gpubench::analysis {

/// Fills in the machines, the devices, the sources and an entry for each result.
void gather_sources(result_set& all);

}  // namespace gpubench::analysis
