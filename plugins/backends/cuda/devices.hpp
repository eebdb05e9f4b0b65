// Finding CUDA devices and describing them.
#pragma once

#include "lib/devices/enumeration.hpp"
#include "backends/cuda/driver.hpp"

namespace gpubench::cuda {

using survey = c_like::survey<CUdevice>;

survey find_devices();

/// As compiler.hpp counts it.
int architecture_of(CUdevice device);

/// All but the free memory, which takes a context.
device_description describe(CUdevice device);

}  // namespace gpubench::cuda
