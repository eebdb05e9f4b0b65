// A batch as recorded command buffers, which each run submits at once.
#pragma once

#include "transfer.hpp"

namespace gpubench::vulkan {

std::unique_ptr<batch> record_batch(const device& owner, transfers& uploads,
                                    const recording& request);

}  // namespace gpubench::vulkan
