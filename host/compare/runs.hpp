// Comparing two finished sweeps. docs/compare.md explains the method.
#pragma once

#include "compare/comparison.hpp"

namespace gpubench::compare {

comparison_set compare_runs(const results::document& old_run, const results::document& new_run,
                            results::phase_kind phase, double threshold);

}  // namespace gpubench::compare
