// Testing a workload's own honesty, for `validate`.
#pragma once

#include <gpubench/workload.h>

#include "measure/calibrated_device.hpp"

namespace gpubench::measure {

/// Throws, with an explanation, if one seed gives different inputs, or if the check accepts an
/// output with one element corrupted. Otherwise `result` is ok.
void validate(calibrated_device& device, const gb_workload* workload,
              const protocol::case_request& request, results::case_result& result);

}  // namespace gpubench::measure
