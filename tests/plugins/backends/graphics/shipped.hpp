// The shipped kernels, as a sweep that is small enough for any driver.
#pragma once

#include "support/sweep.hpp"

namespace gpubench::test {

/// Every variant of every shipped workload, in each of its types, on the backend's first device.
sweep_outcome run_shipped(const std::string& backend, const environment& driver);

/// Fails the test unless each result is ok, or else is unsupported and has f64 in its id.
void check_ok_without_f64(const sweep_outcome& outcome);

/// Variants of the fixture glsl_edges.
sweep_outcome run_edges(const std::string& backend, const std::string& variants,
                        const environment& driver = {});

}  // namespace gpubench::test
