#include "devices.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <gpubench/ext/native.h>

#include "lib/devices/ids.hpp"

namespace gpubench::opencl {
namespace {

constexpr const char* nvidia_driver = "libnvidia-opencl.so.1";

bool has_extension(const cl::Device& device, const std::string& name) {
  return (device.getInfo<CL_DEVICE_EXTENSIONS>() + " ").find(name + " ") != std::string::npos;
}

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

void add_identity(const cl::Device& device, device_description& described) {
  std::array<std::uint8_t, CL_UUID_SIZE_KHR> uuid{};
  if (has_extension(device, "cl_khr_device_uuid") &&
      clGetDeviceInfo(device(), CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(), nullptr) == 0) {
    described.uuid = uuid_text(uuid);
  }
  cl_device_pci_bus_info_khr pci{};
  if (has_extension(device, "cl_khr_pci_bus_info") &&
      clGetDeviceInfo(device(), CL_DEVICE_PCI_BUS_INFO_KHR, sizeof pci, &pci, nullptr) == 0) {
    described.pci = pci_text(pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function);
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
  std::vector<cl::Platform> platforms;
  if (const cl_int code = cl::Platform::get(&platforms); code != CL_PLATFORM_NOT_FOUND_KHR) {
    check(code, "listing OpenCL platforms");
  }
  enumeration found;
  bool has_nvidia = false;
  for (const cl::Platform& each : platforms) {
    has_nvidia = has_nvidia || each.getInfo<CL_PLATFORM_VENDOR>().starts_with("NVIDIA");
    add_devices(each, found);
  }
  if (found.devices.empty()) {
    found.advise(
        fmt::format("{}. Install your GPU's OpenCL driver, or pocl-opencl-icd to run on the "
                    "processor. Drivers are named by the .icd files in /etc/OpenCL/vendors, or "
                    "in $OCL_ICD_VENDORS if that is set.",
                    platforms.empty() ? "No OpenCL platform was found"
                                      : "No OpenCL platform has a usable device"));
  }
  // Drivers are not safe to unload, so the handle is dropped.
  if (!has_nvidia && dlopen(nvidia_driver, RTLD_LAZY | RTLD_LOCAL) != nullptr) {
    found.advise(
        fmt::format("NVIDIA's driver {0} is installed, but OpenCL does not offer it. In "
                    "a container, usually no .icd file names it. As root: mkdir -p "
                    "/etc/OpenCL/vendors && echo {0} > /etc/OpenCL/vendors/nvidia.icd",
                    nvidia_driver));
  }
  return found;
}

device_description describe(const cl::Device& device) {
  device_description described{
      .name = device.getInfo<CL_DEVICE_NAME>(),
      .driver = device.getInfo<CL_DRIVER_VERSION>(),
      .abilities = {GB_FORM_ITEM, GB_FORM_GROUP, GB_FORM_OPENCL, GB_NATIVE_OPENCL}};
  gb_device& traits = described.traits;
  traits.flags = GB_DEVICE_CLOCK;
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
  add_identity(device, described);
  return described;
}

}  // namespace gpubench::opencl
