#include "vulkan_memory.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

#include "context.hpp"

namespace gpubench::gl {
namespace {

constexpr auto as_file = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

void require(VkResult result, std::string_view step) {
  if (result != VK_SUCCESS) {
    throw unsupported(
        fmt::format("Vulkan cannot {} (VkResult {})", step, static_cast<int>(result)));
  }
}

}  // namespace

vulkan_memory::vulkan_memory(bool software)
    : twin_(software), device_(nullptr, [](VkDevice open) { vkDestroyDevice(open, nullptr); }) {
  if (current_api().is_es || GLAD_GL_EXT_memory_object_fd == 0) {
    throw unsupported("the driver lacks desktop GL with GL_EXT_memory_object_fd");
  }
  const float priority = 0;
  const VkDeviceQueueCreateInfo unused_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
  const char* extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
  const VkDeviceCreateInfo open{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &unused_queue,
                                .enabledExtensionCount = 1,
                                .ppEnabledExtensionNames = &extension};
  VkDevice device = nullptr;
  require(vkCreateDevice(twin_.handle(), &open, nullptr, &device), "export this device's memory");
  gladLoaderLoadVulkan(twin_.instance(), twin_.handle(), device);
  device_.reset(device);
}

std::uint32_t vulkan_memory::device_local_type(std::uint32_t allowed) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(twin_.handle(), &memory);
  for (std::uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((allowed >> i & 1U) != 0 &&
        (memory.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0) {
      return i;
    }
  }
  throw unsupported("Vulkan exports no memory that is local to the device");
}

exported_memory vulkan_memory::allocate(std::uint64_t bytes) const {
  VkDevice device = device_.get();
  const std::string step = fmt::format("allocate {} bytes for GL", bytes);
  const VkExternalMemoryBufferCreateInfo external{
      .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, .handleTypes = as_file};
  const VkBufferCreateInfo shape{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                 .pNext = &external,
                                 .size = bytes,
                                 .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  VkBuffer created = nullptr;
  require(vkCreateBuffer(device, &shape, nullptr, &created), step);
  const auto destroy = [device](VkBuffer each) { vkDestroyBuffer(device, each, nullptr); };
  const std::unique_ptr<VkBuffer_T, decltype(destroy)> model(created, destroy);
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device, model.get(), &needs);

  // NVIDIA compresses exported memory unless it is dedicated to a buffer. Data of low entropy would
  // then stream faster than the card's memory can, and faster than through any other API.
  const VkMemoryDedicatedAllocateInfo dedicated{
      .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .buffer = model.get()};
  const VkExportMemoryAllocateInfo exportable{
      .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
      .pNext = &dedicated,
      .handleTypes = as_file};
  const VkMemoryAllocateInfo wanted{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exportable, needs.size,
                                    device_local_type(needs.memoryTypeBits)};
  VkMemoryGetFdInfoKHR source{.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                              .handleType = as_file};
  require(vkAllocateMemory(device, &wanted, nullptr, &source.memory), step);
  int file = -1;
  const VkResult result = vkGetMemoryFdKHR(device, &source, &file);
  vkFreeMemory(device, source.memory, nullptr);  // the descriptor keeps it alive
  require(result, step);
  return {file, needs.size};
}

}  // namespace gpubench::gl
