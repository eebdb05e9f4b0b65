// Running recorded commands on a queue, and timing them by its events.
#pragma once

#include "hold.hpp"

namespace gpubench::opencl {

/// `link` and `queue_hold` must outlive the batch.
std::unique_ptr<batch> record(const connection& link, hold& queue_hold, const recording& request);

}  // namespace gpubench::opencl
