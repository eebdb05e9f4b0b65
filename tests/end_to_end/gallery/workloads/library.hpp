// A library that hashes on a device, as a native step would call it.
#pragma once

#include <gpubench/ext/native.h>

#include <cstdint>
#include <memory>

namespace gpubench::gallery {

/// A queue is a cl_command_queue or a CUstream. Each function throws if the driver refuses.
class library {
 public:
  library() = default;
  library(const library&) = delete;
  library& operator=(const library&) = delete;
  /// Waits for its own queue.
  virtual ~library() = default;

  /// One that the backend does not know of.
  virtual void* own_queue() = 0;
  /// Submits the hashing of slot 0 into slot 1, and does not wait.
  virtual void launch(void* queue, const gb_native_call& handles, std::uint32_t steps) = 0;
  /// What is added to `later` from now on starts after what `earlier` holds now.
  virtual void order(void* earlier, void* later) = 0;
  virtual void wait(void* queue) = 0;
};

std::unique_ptr<library> open_opencl_library(const gb_native_call& handles);
std::unique_ptr<library> open_cuda_library();

}  // namespace gpubench::gallery
