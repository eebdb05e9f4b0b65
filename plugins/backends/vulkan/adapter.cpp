#include "adapter.hpp"

#include <fmt/format.h>

#include <tuple>

#include "lib/devices/ids.hpp"
#include "lib/glsl/shader.hpp"

namespace gpubench::vulkan {
namespace {

class extension_list {
 public:
  explicit extension_list(VkPhysicalDevice device)
      : offered_(enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device,
                                                  nullptr)) {}

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::any_of(offered_,
                               [&](const auto& each) { return each.extensionName == name; });
  }

 private:
  std::vector<VkExtensionProperties> offered_;
};

/// One group of a device's properties, such as an extension's.
template <class T>
T properties_of(VkPhysicalDevice device, VkStructureType type) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it in
  T wanted{.sType = type};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &wanted};
  vkGetPhysicalDeviceProperties2(device, &all);
  return wanted;
}

void choose_queue(adapter& found) {
  const auto families =
      enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, found.handle);
  // A queue without graphics is best: on one with, NVIDIA runs kernels that use much group memory
  // more slowly.
  const auto family = std::ranges::max_element(families, {}, [](const auto& each) {
    return std::tuple((each.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0, each.timestampValidBits != 0,
                      (each.queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0);
  });
  if (family == families.end() || (family->queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
    throw unsupported("it has no compute queue");
  }
  found.queue_family = static_cast<std::uint32_t>(family - families.begin());
  const std::uint32_t bits = family->timestampValidBits;
  found.tick_mask = bits == 0 ? 0 : ~0ULL >> (64 - bits);
}

void describe_limits(gb_device& traits, const VkPhysicalDeviceLimits& limits) {
  for (int axis = 0; axis < 3; ++axis) {
    traits.max_groups[axis] = limits.maxComputeWorkGroupCount[axis];
    traits.max_group[axis] = limits.maxComputeWorkGroupSize[axis];
  }
  traits.max_group_items = limits.maxComputeWorkGroupInvocations;
  traits.max_group_memory_bytes = limits.maxComputeSharedMemorySize;
  traits.max_binding_bytes = limits.maxStorageBufferRange;
  traits.binding_alignment_bytes = limits.minStorageBufferOffsetAlignment;
  traits.max_buffer_arguments = limits.maxPerStageDescriptorStorageBuffers;
}

void describe_memory(adapter& found, const extension_list& extensions) {
  gb_device& traits = found.description.traits;
  VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
  VkPhysicalDeviceMemoryProperties2 memory{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
      extensions.has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME) ? &budget : nullptr};
  vkGetPhysicalDeviceMemoryProperties2(found.handle, &memory);
  found.memory = memory.memoryProperties;
  // lavapipe's heap has a made-up size; what limits it is the host's memory.
  for (std::uint32_t i = 0; i < found.memory.memoryHeapCount && traits.kind != GB_DEVICE_CPU; ++i) {
    const VkMemoryHeap& heap = found.memory.memoryHeaps[i];
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0 && heap.size > traits.memory_bytes) {
      traits.memory_bytes = heap.size;
      traits.free_memory_bytes = budget.heapBudget[i];
    }
  }

  traits.memory_kinds = GB_MEMORY_DEVICE | GB_MEMORY_PINNED | GB_MEMORY_MAPPABLE;
  if (extensions.has(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME) &&
      properties_of<VkPhysicalDeviceExternalMemoryHostPropertiesEXT>(
          found.handle, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT)
              .minImportedHostPointerAlignment <= 4096) {
    traits.memory_kinds |= GB_MEMORY_WRAPPED;
    found.extensions.push_back(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
  }
}

std::uint32_t compute_units(VkPhysicalDevice device, const extension_list& extensions) {
  if (extensions.has(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) {
    return properties_of<VkPhysicalDeviceShaderSMBuiltinsPropertiesNV>(
               device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV)
        .shaderSMCount;
  }
  if (extensions.has(VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME)) {
    return properties_of<VkPhysicalDeviceShaderCoreProperties2AMD>(
               device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD)
        .activeComputeUnitCount;
  }
  return 0;
}

std::string driver_of(const adapter& found, const VkPhysicalDeviceProperties& basics,
                      const extension_list& extensions) {
  if (!found.has_vulkan_1_2 && !extensions.has(VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
    return fmt::format("version {:#x}", basics.driverVersion);  // each vendor packs it differently
  }
  const auto driver = properties_of<VkPhysicalDeviceDriverProperties>(
      found.handle, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
  return fmt::format("{} {}", driver.driverName, driver.driverInfo);
}

adapter adapter_of(VkPhysicalDevice device, const VkPhysicalDeviceProperties& basics) {
  if (basics.apiVersion < VK_API_VERSION_1_1) {
    throw unsupported("it lacks Vulkan 1.1, which a newer driver may have");
  }
  adapter found{.handle = device,
                .has_vulkan_1_2 = basics.apiVersion >= VK_API_VERSION_1_2,
                .atom_bytes = basics.limits.nonCoherentAtomSize,
                .tick_ns = basics.limits.timestampPeriod};
  choose_queue(found);
  const extension_list extensions(device);
  for (const char* small_types :
       {VK_KHR_8BIT_STORAGE_EXTENSION_NAME, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME}) {
    if (!found.has_vulkan_1_2 && extensions.has(small_types)) {
      found.extensions.push_back(small_types);
    }
  }
  const auto identity = properties_of<VkPhysicalDeviceIDProperties>(
      device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
  const auto subgroups = properties_of<VkPhysicalDeviceSubgroupProperties>(
      device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  const auto allocations = properties_of<VkPhysicalDeviceMaintenance3Properties>(
      device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
  VkPhysicalDeviceFeatures features{};
  vkGetPhysicalDeviceFeatures(device, &features);

  device_description& described = found.description;
  gb_device& traits = described.traits;
  described.name = basics.deviceName;
  described.driver = driver_of(found, basics, extensions);
  described.uuid = uuid_text(identity.deviceUUID);
  if (extensions.has(VK_EXT_PCI_BUS_INFO_EXTENSION_NAME)) {
    const auto pci = properties_of<VkPhysicalDevicePCIBusInfoPropertiesEXT>(
        device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT);
    described.pci = pci_text(pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction);
  }
  traits.compute_units = compute_units(device, extensions);
  traits.max_buffer_bytes = allocations.maxMemoryAllocationSize;
  describe_limits(traits, basics.limits);
  glsl::describe_as_glsl_device(
      described, basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? subgroups.subgroupSize : 0);
  describe_memory(found, extensions);
  if (basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) {
    traits.flags |= GB_DEVICE_INTEGRATED;
  }
  if (features.shaderFloat64 == VK_TRUE) {
    traits.flags |= GB_DEVICE_F64;
  }
  if (found.tick_mask != 0) {
    traits.flags |= GB_DEVICE_CLOCK;
  }
  return found;
}

}  // namespace

instance::instance() : handle_(start_vulkan()) {
  if (!handle_) {
    return;
  }
  for (VkPhysicalDevice device :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle_.get())) {
    VkPhysicalDeviceProperties basics{};
    vkGetPhysicalDeviceProperties(device, &basics);
    try {
      adapters_.devices.push_back(adapter_of(device, basics));
    } catch (const unsupported& reason) {
      adapters_.leave_out(basics.deviceName, reason.what());
    }
  }
}

}  // namespace gpubench::vulkan
