// Decides whether GL or Vulkan allocates a buffer; vulkan_memory.hpp says why it matters.
#pragma once

#include <optional>

#include "buffer.hpp"

namespace gpubench::gl {

class allocator {
 public:
  /// `choice` is the value of the backend's option: best, gl or vulkan.
  allocator(const device_description& device, std::string_view choice);

  std::unique_ptr<buffer> allocate(const gb_allocation& request);

 private:
  bool software_;
  bool insists_;  ///< on Vulkan's memory
  std::optional<std::uint64_t> import_from_bytes_;
  std::optional<vulkan_memory> vulkan_;  ///< opened when first needed
};

}  // namespace gpubench::gl
