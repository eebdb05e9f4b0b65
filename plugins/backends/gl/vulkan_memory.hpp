// Device memory that Vulkan allocates for GL to use.
//
// NVIDIA's GL allocates buffers through which any kernel, a CUDA one too, streams well below the
// card's bandwidth once they outgrow some hundreds of megabytes. No flag of GL's changes that, but
// the same shader runs at full speed on imported memory.
#pragma once

#include <cstdint>
#include <memory>

#include "vulkan_twin.hpp"

namespace gpubench::gl {

struct exported_memory {
  int file;  ///< a descriptor, which an import takes over
  std::uint64_t bytes;
};

/// The loader is opened at run time, so GL works without it.
class vulkan_memory {
 public:
  /// Opens the current GL context's device. Throws `unsupported` if Vulkan cannot share with it.
  explicit vulkan_memory(bool software);

  /// A dedicated allocation, which GL must import as one.
  [[nodiscard]] exported_memory allocate(std::uint64_t bytes) const;

 private:
  [[nodiscard]] std::uint32_t device_local_type(std::uint32_t allowed) const;

  vulkan_twin twin_;
  std::unique_ptr<VkDevice_T, void (*)(VkDevice_T*)> device_;
};

}  // namespace gpubench::gl
