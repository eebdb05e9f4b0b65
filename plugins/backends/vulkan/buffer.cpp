#include "buffer.hpp"

#include <fmt/format.h>

namespace gpubench::vulkan {
namespace {

constexpr auto host_allocation = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

/// The first of the `allowed` types that suits `kind` best. Drivers list plainer types first, so
/// device memory is not taken from the small window that the host can see.
std::uint32_t memory_type(const device& owner, gb_memory_kind kind, std::uint32_t allowed) {
  constexpr VkMemoryPropertyFlags coherent =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  // Uncached memory, a card's own included, is a hundred times slower for the host to read.
  const auto choices = kind == GB_MEMORY_DEVICE
                           ? std::vector<VkMemoryPropertyFlags>{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}
                           : std::vector{coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent};
  const VkPhysicalDeviceMemoryProperties& types = owner.physical().memory;
  for (const VkMemoryPropertyFlags wanted : choices) {
    for (std::uint32_t i = 0; i < types.memoryTypeCount; ++i) {
      if ((allowed >> i & 1U) != 0 && (types.memoryTypes[i].propertyFlags & wanted) == wanted) {
        return i;
      }
    }
  }
  throw unsupported(fmt::format("none of the memory types {:#x} has the properties {:#x}", allowed,
                                choices.back()));
}

std::uint32_t types_that_wrap(VkDevice device, void* address) {
  const auto query = reinterpret_cast<PFN_vkGetMemoryHostPointerPropertiesEXT>(
      vkGetDeviceProcAddr(device, "vkGetMemoryHostPointerPropertiesEXT"));
  VkMemoryHostPointerPropertiesEXT found{VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
  check(query(device, host_allocation, address, &found), "wrapping the host's memory");
  return found.memoryTypeBits;
}

}  // namespace

buffer::buffer(const device& owner, gb_memory_kind kind, std::uint64_t bytes, void* wrapped) {
  VkDevice device = owner.handle();
  const bool wraps = kind == GB_MEMORY_WRAPPED;
  const std::string doing = fmt::format("allocating {} bytes", bytes);
  const VkExternalMemoryBufferCreateInfo external{
      .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
      .handleTypes = host_allocation};
  handle_ =
      create(device, vkCreateBuffer, vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
              .pNext = wraps ? &external : nullptr,
              .size = bytes,
              .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                       VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT},
             doing);

  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device, handle(), &needs);
  if (wraps) {
    needs.memoryTypeBits &= types_that_wrap(device, wrapped);
    if (needs.size > bytes) {
      throw unsupported(fmt::format("the driver needs {} bytes to wrap {}", needs.size, bytes));
    }
  }
  const VkImportMemoryHostPointerInfoEXT imported{
      .sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
      .handleType = host_allocation,
      .pHostPointer = wrapped};
  allocation_ = create(device, vkAllocateMemory, vkFreeMemory,
                       {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                        .pNext = wraps ? &imported : nullptr,
                        .allocationSize = needs.size,
                        .memoryTypeIndex = memory_type(owner, kind, needs.memoryTypeBits)},
                       doing);
  check(vkBindBufferMemory(device, handle(), allocation_.get(), 0), doing);

  void* mapped = wraps ? wrapped : nullptr;
  if (kind == GB_MEMORY_PINNED || kind == GB_MEMORY_MAPPABLE) {
    check(vkMapMemory(device, allocation_.get(), 0, VK_WHOLE_SIZE, 0, &mapped), doing);
  }
  address_ = static_cast<std::byte*>(mapped);
  pinned_address = kind == GB_MEMORY_PINNED ? mapped : nullptr;
}

void record_copy(VkCommandBuffer commands, const buffer& to, std::uint64_t to_offset_bytes,
                 const buffer& from, std::uint64_t from_offset_bytes, std::uint64_t bytes) {
  const VkBufferCopy region{from_offset_bytes, to_offset_bytes, bytes};
  vkCmdCopyBuffer(commands, from.handle(), to.handle(), 1, &region);
}

}  // namespace gpubench::vulkan
