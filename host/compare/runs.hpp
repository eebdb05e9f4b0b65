// Comparing two finished sweeps. docs/compare.md explains the method.
#pragma once

#include "compare/comparison.hpp"
#include "results/model.hpp"

namespace gpubench::compare {

findings compare_runs(const results::document& old_run, const results::document& new_run,
                      results::phase_kind phase, double threshold);

}  // namespace gpubench::compare
