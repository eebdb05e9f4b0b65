// A Vulkan buffer with an allocation of its own, as memory of any kind.
#pragma once

#include "device.hpp"

namespace gpubench::vulkan {

class buffer : public memory {
 public:
  buffer(const device& owner, gb_memory_kind kind, std::uint64_t bytes, void* wrapped = nullptr);

  [[nodiscard]] VkBuffer handle() const { return handle_.get(); }

  /// Where the host reaches it; null for device memory.
  [[nodiscard]] std::byte* address() const { return address_; }

  /// Shows the device what the host wrote to a range. Only non-coherent memory needs this.
  void flush(std::uint64_t offset_bytes, std::uint64_t bytes) const;
  /// Shows the host what the device wrote to a range, in the same way.
  void invalidate(std::uint64_t offset_bytes, std::uint64_t bytes) const;

  /// The memory stays mapped, so these only flush and invalidate.
  [[nodiscard]] std::byte* map(std::uint64_t offset_bytes, std::uint64_t bytes, gb_access access);
  void unmap();

 private:
  [[nodiscard]] VkMappedMemoryRange whole_atoms(std::uint64_t offset_bytes,
                                                std::uint64_t bytes) const;

  const device& owner_;
  owned<VkDeviceMemory> allocation_;
  owned<VkBuffer> handle_;
  std::byte* address_ = nullptr;
  std::uint64_t non_coherent_bytes_ = 0;  ///< the allocation's size if it is that, else 0
  std::span<std::byte> being_written_;    ///< from `map` to `unmap`
};

void record_copy(VkCommandBuffer commands, const buffer& to, std::uint64_t to_offset_bytes,
                 const buffer& from, std::uint64_t from_offset_bytes, std::uint64_t bytes);

}  // namespace gpubench::vulkan
