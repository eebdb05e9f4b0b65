// A Vulkan buffer with an allocation of its own, as memory of any kind.
#pragma once

#include "device.hpp"

namespace gpubench::vulkan {

class buffer : public memory {
 public:
  buffer(const device& owner, gb_memory_kind kind, std::uint64_t bytes, void* wrapped = nullptr);

  [[nodiscard]] VkBuffer handle() const { return handle_.get(); }

  /// Where the host reaches it; null for device memory. Only coherent memory is ever chosen, of
  /// which every device has some, so there is nothing to flush.
  [[nodiscard]] std::byte* address() const { return address_; }

 private:
  owned<VkDeviceMemory> allocation_;
  owned<VkBuffer> handle_;
  std::byte* address_ = nullptr;
};

void record_copy(VkCommandBuffer commands, const buffer& to, std::uint64_t to_offset_bytes,
                 const buffer& from, std::uint64_t from_offset_bytes, std::uint64_t bytes);

}  // namespace gpubench::vulkan
