#include "devices.hpp"

#include <fmt/format.h>
#include <gpubench/ext/native.h>

#include "advice.hpp"
#include "identity.hpp"
#include "loader.hpp"
#include "pocl_cache.hpp"
#include "queries.hpp"

namespace gpubench::opencl {
namespace {

/// Why the backend cannot use a device; empty if it can.
std::string_view why_unusable(const cl::Device& device) {
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1")) {
    return "its driver is older than OpenCL 1.2";
  }
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) {
    return "its driver marks it unavailable";
  }
  return device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE ? "its driver has no compiler"
                                                                    : "";
}

void add_devices(const cl::Platform& platform, enumeration& found) {
  std::vector<cl::Device> devices;
  const cl_int code = platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  if (code != CL_SUCCESS && code != CL_DEVICE_NOT_FOUND) {
    found.advise(fmt::format("Platform '{}' could not list its devices: {}.",
                             platform.getInfo<CL_PLATFORM_NAME>(), error_name(code)));
    return;
  }
  for (const cl::Device& each : devices) {
    if (const std::string_view reason = why_unusable(each); reason.empty()) {
      found.devices.push_back(each);
    } else {
      found.leave_out(each.getInfo<CL_DEVICE_NAME>(), reason);
    }
  }
}

void add_limits(const cl::Device& device, gb_device& traits) {
  traits.compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  traits.memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  traits.cache_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>();
  traits.max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  traits.max_binding_bytes = traits.max_buffer_bytes;
  traits.binding_alignment_bytes = device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
  traits.max_group_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  const auto max_group = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    traits.max_group[axis] = static_cast<std::uint32_t>(max_group.at(axis));
  }
  traits.max_group_items =
      static_cast<std::uint32_t>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
  traits.default_group_items = std::min(range_granule_items, traits.max_group_items);
}

}  // namespace

enumeration find_devices() {
  require_loader();
  enumeration found;
  provide_pocl_cache();
  std::vector<cl::Platform> platforms;
  if (const cl_int code = cl::Platform::get(&platforms); code != CL_PLATFORM_NOT_FOUND_KHR) {
    check(code, "listing OpenCL platforms");
  }
  for (const cl::Platform& each : platforms) {
    add_devices(each, found);
  }
  advise_on_drivers(platforms, found);
  return found;
}

bool has_usable_clock(const cl::Device& device) {
  // On a profiling queue, rusticl waits for each command's timestamps before it submits the next.
  return (device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) != 0 &&
         driver_of(device) != driver::rusticl;
}

std::uint64_t free_memory_bytes(const cl::Device& device) {
  // In all, and in the largest block.
  const auto kibibytes = extension_info<std::array<std::size_t, 2>>(
      device, amd_attributes, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD);
  return kibibytes ? kibibytes->front() * 1024 : 0;
}

device_description describe(const cl::Device& device) {
  device_description described = identify(device);
  described.abilities = {GB_FORM_ITEM, GB_FORM_GROUP, GB_FORM_OPENCL, GB_NATIVE_OPENCL};
  gb_device& traits = described.traits;
  if (has_usable_clock(device)) {
    traits.flags |= GB_DEVICE_CLOCK;
  }
  if (is_cpu(device)) {
    traits.kind = GB_DEVICE_CPU;
    traits.flags |= GB_DEVICE_SOFTWARE;
    traits.simd_bytes = 4 * device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
  } else if ((device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0) {
    traits.kind = GB_DEVICE_GPU;
    if (device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != CL_FALSE) {
      traits.flags |= GB_DEVICE_INTEGRATED;
    }
  } else {
    traits.kind = GB_DEVICE_ACCELERATOR;
  }
  if (has_extension(device, "cl_khr_fp64")) {
    traits.flags |= GB_DEVICE_F64;
  }
  traits.memory_kinds =
      GB_MEMORY_DEVICE | GB_MEMORY_PINNED | GB_MEMORY_MAPPABLE | GB_MEMORY_WRAPPED;
  add_limits(device, traits);
  if (is_llvmpipe(device)) {
    traits.max_loop_iterations = 65'535;
  }
  return described;
}

}  // namespace gpubench::opencl
