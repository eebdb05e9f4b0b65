// A GL buffer object as memory of any kind.
#pragma once

#include <glad/gl.h>

#include <gpubench/cpp/session.hpp>

#include "vulkan_memory.hpp"

namespace gpubench::gl {

/// `write`, `read` and the mapping calls return when done; `copy_from` only queues.
class buffer : public memory {
 public:
  explicit buffer(const gb_allocation& request);
  /// Device memory that `source` allocates.
  buffer(std::uint64_t bytes, const vulkan_memory& source);
  ~buffer() override;

  [[nodiscard]] GLuint name() const { return name_; }
  /// Binds it to a target that no shader reads, and returns that target.
  [[nodiscard]] GLenum bound() const;

  void write(std::uint64_t offset_bytes, std::span<const std::byte> from) const;
  void read(std::uint64_t offset_bytes, std::span<std::byte> to) const;
  [[nodiscard]] void* map(std::uint64_t offset_bytes, std::uint64_t bytes, gb_access access) const;
  void unmap() const;

  void copy_from(std::uint64_t offset_bytes, const buffer& from, std::uint64_t from_offset_bytes,
                 std::uint64_t bytes) const;

 private:
  buffer();

  GLuint name_ = 0;
  std::byte* wrapped_ = nullptr;
  GLuint imported_ = 0;              ///< the memory object behind it
  std::unique_ptr<buffer> staging_;  ///< imported memory may be written only by a copy, from here
};

/// Waits for all that was queued, then checks for errors.
void finish(std::string_view doing);

}  // namespace gpubench::gl
