// What to tell the user of OpenCL drivers that are missing, or that offer no device.
#pragma once

#include "devices.hpp"

namespace gpubench::opencl {

/// `found` holds the usable devices of `platforms`.
void advise_on_drivers(std::span<const cl::Platform> platforms, enumeration& found);

}  // namespace gpubench::opencl
