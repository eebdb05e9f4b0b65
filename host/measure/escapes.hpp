// Work that the clock did not see.
#pragma once

#include "measure/loaded_case.hpp"

namespace gpubench::measure {

/// Throws wrong_result if the device is still busy, or outputs are still being written, when a
/// batch has ended. It watches them for `patience`, and leaves the buffers in need of a reset.
void require_no_late_work(backend_proxy& backend, loaded_case& subject, nanoseconds patience);

/// Throws wrong_result if no device could do that work in that time.
void require_possible(const results::work_record& work, nanoseconds pass_time);

}  // namespace gpubench::measure
