// Choosing sizes and code that suit a device.
#pragma once

#include <bit>
#include <cstdint>
#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>

namespace gpubench {

inline constexpr std::uint64_t kibi = 1024;
inline constexpr std::uint64_t mebi = kibi * kibi;

/// The host's processor, through whatever API.
inline bool is_cpu(const gb_device& device) { return device.kind == GB_DEVICE_CPU; }

/// Such a device gains from OpenCL C's wide vectors, which portable text lacks.
inline bool is_opencl_cpu(const gb_device& device) {
  return is_cpu(device) && can_run(device, GB_FORM_OPENCL);
}

/// A device with memory of its own.
inline bool is_discrete(const gb_device& device) {
  return !is_cpu(device) && (device.flags & GB_DEVICE_INTEGRATED) == 0;
}

/// The device's count. Where the API gives none, that of a small processor, of a large card,
/// or of a large GPU within a processor.
inline std::uint64_t estimated_compute_units(const gb_device& device) {
  const std::uint64_t assumed = is_cpu(device) ? 4 : is_discrete(device) ? 128 : 32;
  return device.compute_units != 0 ? device.compute_units : assumed;
}

/// The largest power of two up to `wanted_bytes` that suits one of a case's few buffers: an eighth
/// of the memory leaves room for the others and their copies, and half of the largest allocation
/// for the host's guards.
inline std::uint64_t fit_buffer_bytes(const gb_device& device, std::uint64_t wanted_bytes) {
  return std::bit_floor(clamp_to_limit(clamp_to_limit(wanted_bytes, device.memory_bytes / 8),
                                       device.max_buffer_bytes / 2));
}

/// The size of a buffer that the caches cannot hold: three times the last level, and no less than
/// a floor, because a GPU's driver often understates its cache.
inline std::uint64_t uncached_buffer_bytes(const gb_device& device) {
  const std::uint64_t least_bytes = is_discrete(device) ? 256 * mebi : 64 * mebi;
  return fit_buffer_bytes(device, std::max(least_bytes, std::bit_ceil(3 * device.cache_bytes)));
}

/// Declines the case on a device without doubles.
inline void require_f64(const gb_device& device) {
  if ((device.flags & GB_DEVICE_F64) == 0) {
    throw unsupported("the device has no f64 arithmetic; use f32");
  }
}

}  // namespace gpubench
