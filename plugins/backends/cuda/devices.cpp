#include "devices.hpp"

#include <fmt/format.h>
#include <gpubench/ext/native.h>

#include <array>
#include <bit>

#include "compiler.hpp"
#include "driver_version.hpp"
#include "lib/devices/ids.hpp"

namespace gpubench::cuda {
namespace {

constexpr std::string_view asking = "querying a CUDA device";

std::uint32_t attribute(CUdevice device, CUdevice_attribute which) {
  int value = 0;
  check(driver().cuDeviceGetAttribute(&value, which, device), asking);
  return static_cast<std::uint32_t>(value);
}

std::string name_of(CUdevice device) {
  std::array<char, 256> name{};
  check(driver().cuDeviceGetName(name.data(), static_cast<int>(name.size()) - 1, device), asking);
  return name.data();
}

std::string versions() {
  int version = 0;
  check(driver().cuDriverGetVersion(&version), asking);
  return fmt::format("{} (CUDA {}.{}, NVRTC {})", driver_version(), version / 1000,
                     version % 1000 / 10, compiler_version());
}

void add_devices(enumeration& found) {
  if (const CUresult code = driver().cuInit(0); code != CUDA_SUCCESS) {
    throw unsupported(
        fmt::format("The CUDA driver did not start: {}. {} Check nvidia-smi and "
                    "CUDA_VISIBLE_DEVICES.",
                    error_name(code), driver_advice()));
  }
  int version = 0;
  check(driver().cuDriverGetVersion(&version), asking);
  if (version / 1000 < CUDA_VERSION / 1000) {
    throw unsupported(
        fmt::format("The driver is for CUDA {}. {}", version / 1000, driver_advice()));
  }
  int count = 0;
  check(driver().cuDeviceGetCount(&count), asking);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    CUdevice device = 0;
    check(driver().cuDeviceGet(&device, ordinal), asking);
    if (compiler_supports(architecture_of(device))) {
      found.devices.push_back(device);
    } else {
      found.leave_out(
          name_of(device),
          fmt::format("NVRTC {} cannot compile for sm_{}. Build with a toolkit that can",
                      compiler_version(), architecture_of(device)));
    }
  }
}

void add_limits(CUdevice device, gb_device& traits) {
  std::size_t memory_bytes = 0;
  check(driver().cuDeviceTotalMem(&memory_bytes, device), asking);
  traits.memory_bytes = memory_bytes;
  traits.compute_units = attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  traits.cache_bytes = attribute(device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  traits.binding_alignment_bytes = 256;  // what kernels may assume of cuMemAlloc
  traits.max_group_memory_bytes =
      attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [&](CUdevice_attribute x) {
      return attribute(device, static_cast<CUdevice_attribute>(x + axis));
    };
    traits.max_groups[axis] = along(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
    traits.max_group[axis] = along(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
  }
  traits.max_group_items = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  traits.default_group_items = default_block_items;
}

}  // namespace

enumeration find_devices() {
  enumeration found;
  try {
    add_devices(found);
  } catch (const unsupported& missing) {
    found.advise(missing.what());
  }
  return found;
}

int architecture_of(CUdevice device) {
  return static_cast<int>(10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                          attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
}

device_description describe(CUdevice device) {
  CUuuid uuid{};
  check(driver().cuDeviceGetUuid_v2(&uuid, device), asking);
  device_description described{
      .name = name_of(device),
      .driver = versions(),
      .uuid = uuid_text(std::bit_cast<std::array<std::uint8_t, 16>>(uuid)),
      .pci = pci_text(attribute(device, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
                      attribute(device, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID),
                      attribute(device, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID), 0),
      .abilities = {GB_FORM_ITEM, GB_FORM_GROUP, GB_FORM_CUDA, GB_NATIVE_CUDA}};
  gb_device& traits = described.traits;
  traits.kind = GB_DEVICE_GPU;
  traits.flags = GB_DEVICE_CLOCK | GB_DEVICE_F64;
  if (attribute(device, CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0) {
    traits.flags |= GB_DEVICE_INTEGRATED;
  }
  traits.memory_kinds = GB_MEMORY_DEVICE | GB_MEMORY_PINNED | GB_MEMORY_MAPPABLE;
  if (attribute(device, CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED) != 0) {
    traits.memory_kinds |= GB_MEMORY_WRAPPED;
  }
  add_limits(device, traits);
  return described;
}

}  // namespace gpubench::cuda
