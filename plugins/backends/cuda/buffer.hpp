// An allocation of any kind.
#pragma once

#include <gpubench/cpp/session.hpp>

#include "driver.hpp"

namespace gpubench::cuda {

/// Mappable memory is what CUDA calls mapped: pinned host memory that kernels use in place. Managed
/// memory is never used, as its page migrations would land in whichever phase came next.
class buffer : public memory {
 public:
  explicit buffer(const gb_allocation& request);

  [[nodiscard]] CUdeviceptr device_address() const { return device_address_; }
  /// Null for device memory.
  [[nodiscard]] std::byte* host_address() const { return host_address_; }

 private:
  owned<void*> allocation_;
  std::byte* host_address_ = nullptr;
  CUdeviceptr device_address_ = 0;
};

inline CUdeviceptr address_of(const gb_binding& range) {
  return object_of<buffer>(range.memory).device_address() + range.offset_bytes;
}

}  // namespace gpubench::cuda
