// Finding OpenCL devices and describing them.
#pragma once

#include "lib/devices/enumeration.hpp"
#include "backends/opencl/api.hpp"

namespace gpubench::opencl {

using survey = c_like::survey<cl::Device>;

survey find_devices();

device_description describe(const cl::Device& device);

inline bool is_processor(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
}

/// Where the driver chooses the group size, an item kernel's range is rounded up to a multiple of
/// this. The size must divide the range, so a prime would otherwise run in groups of one.
constexpr std::uint32_t range_granule_items = 256;

}  // namespace gpubench::opencl
