// GL has no recorded commands, so a batch is a list of calls that is made anew for each run.
#pragma once

#include <gpubench/cpp/session.hpp>

#include "filler.hpp"

namespace gpubench::gl {

std::unique_ptr<batch> record_batch(const recording& request, const gb_device& device,
                                    const filler& fills);

}  // namespace gpubench::gl
