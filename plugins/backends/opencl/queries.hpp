// Which driver a device has, and what its extensions tell.
#pragma once

#include <cstdint>
#include <optional>

#include "api.hpp"

namespace gpubench::opencl {

/// Those that need treatment of their own.
enum class driver : std::uint8_t { nvidia, oclgrind, pocl, rusticl, other };

inline driver driver_of(const cl::Platform& platform) {
  if (platform.getInfo<CL_PLATFORM_VENDOR>().starts_with("NVIDIA")) {
    return driver::nvidia;
  }
  const std::string name = platform.getInfo<CL_PLATFORM_NAME>();
  return name == "Oclgrind"                      ? driver::oclgrind
         : name == "Portable Computing Language" ? driver::pocl
         : name == "rusticl"                     ? driver::rusticl
                                                 : driver::other;
}

inline driver driver_of(const cl::Device& device) {
  return driver_of(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()));
}

inline bool is_llvmpipe(const cl::Device& device) {
  return device.getInfo<CL_DEVICE_NAME>().starts_with("llvmpipe");
}

constexpr const char* amd_attributes = "cl_amd_device_attribute_query";

inline bool has_extension(const cl::Device& device, const std::string& name) {
  return (device.getInfo<CL_DEVICE_EXTENSIONS>() + " ").contains(name + " ");
}

/// Nothing if the device lacks the extension, or does not answer.
template <class T>
std::optional<T> extension_info(const cl::Device& device, const std::string& extension,
                                cl_device_info name) {
  T value{};
  if (has_extension(device, extension) && device.getInfo(name, &value) == CL_SUCCESS) {
    return value;
  }
  return std::nullopt;
}

}  // namespace gpubench::opencl
