// Finding OpenCL devices and describing them.
#pragma once

#include "api.hpp"
#include "lib/devices/enumeration.hpp"

namespace gpubench::opencl {

using enumeration = device_enumeration<cl::Device>;

enumeration find_devices();

device_description describe(const cl::Device& device);

/// Whether its commands can be timed by events, without that slowing them.
bool has_usable_clock(const cl::Device& device);

/// 0 where the driver does not say.
std::uint64_t free_memory_bytes(const cl::Device& device);

inline bool is_cpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
}

/// Where the driver chooses the group size, an item kernel's range is rounded up to a multiple of
/// this. The size must divide the range, so a prime would otherwise run in groups of one.
constexpr std::uint32_t range_granule_items = 256;

}  // namespace gpubench::opencl
