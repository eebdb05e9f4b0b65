// The version of NVIDIA's driver, which the CUDA API does not give.
#pragma once

#include <string>

namespace gpubench::cuda {

/// Such as "580.95.05", or "unknown".
std::string driver_version();

}  // namespace gpubench::cuda
