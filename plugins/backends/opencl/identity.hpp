// What tells a device's model, and one card from another.
#pragma once

#include <gpubench/backend.hpp>

#include "api.hpp"

namespace gpubench::opencl {

/// Its name and driver, and its UUID and PCI address where they can be had.
device_description identify(const cl::Device& device);

}  // namespace gpubench::opencl
