// Finding CUDA devices and describing them.
#pragma once

#include "driver.hpp"
#include "lib/devices/enumeration.hpp"

namespace gpubench::cuda {

using enumeration = device_enumeration<CUdevice>;

enumeration find_devices();

/// As compiler.hpp counts it.
int architecture_of(CUdevice device);

/// All but the free memory, which takes a context.
device_description describe(CUdevice device);

}  // namespace gpubench::cuda
