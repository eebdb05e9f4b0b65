// Moving data to and from device memory, for which Vulkan has no call of its own.
#pragma once

#include <array>

#include "buffer.hpp"

namespace gpubench::vulkan {

/// Works in pieces through two staging buffers, so that the host copies one piece while the device
/// copies another. Each call returns when it is complete.
class transfers {
 public:
  explicit transfers(const device& owner);

  void write(const buffer& to, std::uint64_t offset_bytes, std::span<const std::byte> from);
  void read(const buffer& from, std::uint64_t offset_bytes, std::span<std::byte> to);
  void copy(const buffer& to, std::uint64_t to_offset_bytes, const buffer& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes);

 private:
  struct lane {
    explicit lane(const device& owner);
    void start_copy(const buffer& to, std::uint64_t to_offset_bytes, const buffer& from,
                    std::uint64_t from_offset_bytes, std::uint64_t bytes);

    buffer staging;
    submission work;
  };

  lane& lane_of(std::uint64_t done_bytes);

  std::array<lane, 2> lanes_;
};

}  // namespace gpubench::vulkan
