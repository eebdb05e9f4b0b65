// Running a sweep's cases in rounds, each with fresh workers and in a fresh order.
#pragma once

#include <functional>

#include "results/partial.hpp"
#include "sweep/cases.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::sweep {

/// All that is known of a run before it starts.
results::partial_header describe_run(const case_list& list, const plugin_index& plugins);

/// Runs each round that `so_far` lacks, hands it to `save`, and adds it to `so_far`. Unless the
/// list sets `rounds`, they are adaptive.
void run_rounds(const case_list& list, results::round_accumulator& so_far,
                const std::function<void(const results::round_entry&)>& save, bool show_progress);

}  // namespace gpubench::sweep
