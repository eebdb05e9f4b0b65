#include "buffer.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/limits.hpp>

namespace gpubench::vulkan {
namespace {

constexpr auto host_allocation = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

/// The first of the `allowed` types that suits `kind` best. Drivers list plainer types first, so
/// device memory is not taken from the small window that the host can see.
std::uint32_t memory_type(const device& owner, gb_memory_kind kind, std::uint32_t allowed) {
  constexpr VkMemoryPropertyFlags coherent =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  constexpr VkMemoryPropertyFlags cached =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  // Uncached memory, a card's own included, is a hundred times slower for the host to read.
  std::vector<VkMemoryPropertyFlags> choices{cached | coherent, cached, coherent};
  if (kind == GB_MEMORY_DEVICE) {
    choices = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  } else if (kind == GB_MEMORY_WRAPPED) {  // Vulkan flushes only what it has mapped
    choices = {cached | coherent, coherent};
  }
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

buffer::buffer(const device& owner, gb_memory_kind kind, std::uint64_t bytes, void* wrapped)
    : owner_(owner) {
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
  const std::uint32_t type = memory_type(owner, kind, needs.memoryTypeBits);
  allocation_ = create(device, vkAllocateMemory, vkFreeMemory,
                       {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                        .pNext = wraps ? &imported : nullptr,
                        .allocationSize = needs.size,
                        .memoryTypeIndex = type},
                       doing);
  check(vkBindBufferMemory(device, handle(), allocation_.get(), 0), doing);

  void* mapped = wraps ? wrapped : nullptr;
  if (kind == GB_MEMORY_PINNED || kind == GB_MEMORY_MAPPABLE) {
    check(vkMapMemory(device, allocation_.get(), 0, VK_WHOLE_SIZE, 0, &mapped), doing);
    const VkMemoryPropertyFlags properties =
        owner.physical().memory.memoryTypes[type].propertyFlags;
    non_coherent_bytes_ = (properties & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0 ? needs.size : 0;
  }
  address_ = static_cast<std::byte*>(mapped);
  pinned_address = kind == GB_MEMORY_PINNED ? mapped : nullptr;
}

VkMappedMemoryRange buffer::whole_atoms(std::uint64_t offset_bytes, std::uint64_t bytes) const {
  const std::uint64_t atom = owner_.physical().atom_bytes;
  const std::uint64_t start = offset_bytes / atom * atom;
  const std::uint64_t end =
      std::min(ceil_div(offset_bytes + bytes, atom) * atom, non_coherent_bytes_);
  return {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
          .memory = allocation_.get(),
          .offset = start,
          .size = end - start};
}

void buffer::flush(std::uint64_t offset_bytes, std::uint64_t bytes) const {
  if (non_coherent_bytes_ != 0) {
    const VkMappedMemoryRange range = whole_atoms(offset_bytes, bytes);
    check(vkFlushMappedMemoryRanges(owner_.handle(), 1, &range), "flushing memory");
  }
}

void buffer::invalidate(std::uint64_t offset_bytes, std::uint64_t bytes) const {
  if (non_coherent_bytes_ != 0) {
    const VkMappedMemoryRange range = whole_atoms(offset_bytes, bytes);
    check(vkInvalidateMappedMemoryRanges(owner_.handle(), 1, &range), "invalidating memory");
  }
}

std::byte* buffer::map(std::uint64_t offset_bytes, std::uint64_t bytes, gb_access access) {
  invalidate(offset_bytes, bytes);  // for a write too, whose first and last atom hold other data
  being_written_ = {address_ + offset_bytes, access == GB_MAP_READ ? 0 : bytes};
  return being_written_.data();
}

void buffer::unmap() {
  if (!being_written_.empty()) {
    flush(being_written_.data() - address_, being_written_.size());
  }
}

void record_copy(VkCommandBuffer commands, const buffer& to, std::uint64_t to_offset_bytes,
                 const buffer& from, std::uint64_t from_offset_bytes, std::uint64_t bytes) {
  const VkBufferCopy region{from_offset_bytes, to_offset_bytes, bytes};
  vkCmdCopyBuffer(commands, from.handle(), to.handle(), 1, &region);
}

}  // namespace gpubench::vulkan
