// Running a built-in workload on every backend, and with a fault put in.
#pragma once

#include "support/sweep.hpp"

namespace gpubench::test {

/// Runs `selection` once on every required backend. All must give results, and all those be ok.
sweep_outcome check_everywhere(const words& selection);

/// Runs one case on cpu-scalar with `fault`, as the source of `fixture` defines it. Unless `more`
/// says otherwise, the case is the baseline at size 1009.
sweep_outcome run_wrapped(const std::string& fixture, const std::string& workload,
                          environment fault, const words& more = {});

/// Requires the workload's check to reject a small change to one element.
void check_caught(const std::string& workload, const std::string& buffer,
                  const std::string& element, const words& more = {}, environment fault = {});

}  // namespace gpubench::test
