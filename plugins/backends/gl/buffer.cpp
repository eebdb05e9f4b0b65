#include "buffer.hpp"

#include <fmt/format.h>

#include <cstring>

#include "context.hpp"

namespace gpubench::gl {
namespace {

GLsizeiptr gl_size(std::uint64_t bytes) { return static_cast<GLsizeiptr>(bytes); }

/// Long enough to hide each copy's fixed cost, and small beside the buffers that need it.
constexpr std::uint64_t staging_bytes = 16ULL << 20U;
constexpr GLbitfield map_access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
constexpr GLbitfield pinned_access = map_access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

}  // namespace

void finish(std::string_view doing) {
  glFinish();
  check_errors(doing);
}

buffer::buffer() { glGenBuffers(1, &name_); }

buffer::buffer(const gb_allocation& request) : buffer() {
  const GLsizeiptr size = gl_size(request.bytes);
  const context_api& api = current_api();
  // GL ES reads only by mapping, and Mesa puts immutable storage for that in the host's memory.
  const bool is_read_by_mapping = api.is_es && request.kind == GB_MEMORY_DEVICE;
  if (request.kind == GB_MEMORY_WRAPPED) {
    wrapped_ = static_cast<std::byte*>(request.wrapped);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, name_);
    glBufferData(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, size, wrapped_, GL_DYNAMIC_COPY);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, 0);
  } else if (request.kind == GB_MEMORY_PINNED) {
    api.buffer_storage(bound(), size, nullptr, pinned_access | GL_CLIENT_STORAGE_BIT);
  } else if (api.buffer_storage != nullptr && !is_read_by_mapping) {
    // Immutable storage stays where it is: a driver may move the other sort after a read-back.
    api.buffer_storage(bound(), size, nullptr,
                       request.kind == GB_MEMORY_DEVICE ? GL_DYNAMIC_STORAGE_BIT : map_access);
  } else {
    glBufferData(bound(), size, nullptr, is_read_by_mapping ? GL_STATIC_COPY : GL_DYNAMIC_COPY);
  }
  check_errors(fmt::format("allocating {} bytes", request.bytes));
  if (request.kind == GB_MEMORY_PINNED) {
    pinned_address = glMapBufferRange(bound(), 0, size, pinned_access);
    check_errors(fmt::format("pinning {} bytes", request.bytes));
  }
}

buffer::buffer(std::uint64_t bytes, const vulkan_memory& source) : buffer() {
  staging_ = std::make_unique<buffer>(
      sized(gb_allocation{.kind = GB_MEMORY_DEVICE, .bytes = std::min(bytes, staging_bytes)}));
  const exported_memory exported = source.allocate(bytes + 4096);  // Mesa pads its buffers
  glCreateMemoryObjectsEXT(1, &imported_);
  const GLint dedicated = GL_TRUE;
  glMemoryObjectParameterivEXT(imported_, GL_DEDICATED_MEMORY_OBJECT_EXT, &dedicated);
  glImportMemoryFdEXT(imported_, exported.bytes, GL_HANDLE_TYPE_OPAQUE_FD_EXT, exported.file);
  glBufferStorageMemEXT(bound(), gl_size(bytes), imported_, 0);
  check_errors(fmt::format("importing {} bytes from Vulkan", bytes));
}

buffer::~buffer() {
  glDeleteBuffers(1, &name_);
  if (imported_ != 0) {
    glDeleteMemoryObjectsEXT(1, &imported_);
  }
}

GLenum buffer::bound() const {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  return GL_COPY_WRITE_BUFFER;
}

void buffer::write(std::uint64_t offset_bytes, std::span<const std::byte> from) const {
  if (staging_) {
    for (std::uint64_t at = 0; at < from.size(); at += staging_bytes) {
      const std::uint64_t bytes = std::min(staging_bytes, from.size() - at);
      glBufferSubData(staging_->bound(), 0, gl_size(bytes), &from[at]);
      copy_from(offset_bytes + at, *staging_, 0, bytes);
    }
  } else {
    glBufferSubData(bound(), gl_size(offset_bytes), gl_size(from.size()), from.data());
  }
  finish("writing a buffer");
}

void buffer::read(std::uint64_t offset_bytes, std::span<std::byte> to) const {
  if (current_api().is_es) {
    std::memcpy(to.data(), map(offset_bytes, to.size(), GB_MAP_READ), to.size());
    unmap();
    return;
  }
  glGetBufferSubData(bound(), gl_size(offset_bytes), gl_size(to.size()), to.data());
  check_errors("reading a buffer");
}

void* buffer::map(std::uint64_t offset_bytes, std::uint64_t bytes, gb_access access) const {
  if (wrapped_ != nullptr) {
    return wrapped_ + offset_bytes;
  }
  void* address = glMapBufferRange(
      bound(), gl_size(offset_bytes), gl_size(bytes),
      access == GB_MAP_READ ? GL_MAP_READ_BIT : GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
  check_errors("mapping a buffer");
  return address;
}

void buffer::unmap() const {
  if (wrapped_ != nullptr) {
    return;
  }
  const bool intact = glUnmapBuffer(bound()) == GL_TRUE;
  finish("unmapping a buffer");
  if (!intact) {
    throw std::runtime_error("the driver lost a buffer's content while it was mapped");
  }
}

void buffer::copy_from(std::uint64_t offset_bytes, const buffer& from,
                       std::uint64_t from_offset_bytes, std::uint64_t bytes) const {
  glBindBuffer(GL_COPY_READ_BUFFER, from.name_);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, bound(), gl_size(from_offset_bytes),
                      gl_size(offset_bytes), gl_size(bytes));
}

}  // namespace gpubench::gl
