#include "allocator.hpp"

#include <fmt/format.h>

namespace gpubench::gl {
namespace {

/// The slowdown takes about half a gigabyte in all, which few kernels reach in smaller buffers.
/// Those stay with GL, which writes to its own more quickly.
constexpr std::uint64_t large_bytes = 80ULL << 20U;

}  // namespace

allocator::allocator(const device_description& device, std::string_view choice)
    : software_((device.traits.flags & GB_DEVICE_SOFTWARE) != 0), insists_(choice == "vulkan") {
  if (insists_) {
    import_from_bytes_ = 0;
  } else if (choice == "best" && device.driver.contains("NVIDIA")) {
    import_from_bytes_ = large_bytes;
  }
}

std::unique_ptr<buffer> allocator::allocate(const gb_allocation& request) {
  if (request.kind == GB_MEMORY_DEVICE && import_from_bytes_ &&
      request.bytes >= *import_from_bytes_) {
    try {
      if (!vulkan_) {
        vulkan_.emplace(software_);
      }
      return std::make_unique<buffer>(request.bytes, *vulkan_);
    } catch (const unsupported& reason) {
      if (insists_) {
        throw;
      }
      fmt::print(stderr, "gl: using GL's own memory, which is slower in large buffers: {}\n",
                 reason.what());
      if (!vulkan_) {
        import_from_bytes_.reset();
      }
    }
  }
  return std::make_unique<buffer>(request);
}

}  // namespace gpubench::gl
