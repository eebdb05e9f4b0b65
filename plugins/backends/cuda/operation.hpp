// Commands as calls on a stream, gathered into graphs wherever they repeat.
#pragma once

#include "connection.hpp"
#include "lib/commands/schedule.hpp"

namespace gpubench::cuda {

using operation = queue_operation<>;
using schedule = queue_schedule<operation>;

/// Prepares native steps, and builds and uploads graphs. `link` must outlive the result.
schedule schedule_of(const connection& link, const recording& request);

}  // namespace gpubench::cuda
