// Running a schedule on the stream, and timing it by events.
#pragma once

#include "connection.hpp"

namespace gpubench::cuda {

/// `link` must outlive the batch.
std::unique_ptr<batch> record(connection& link, const recording& request);

}  // namespace gpubench::cuda
