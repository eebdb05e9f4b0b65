// The OpenCL 1.2 API, and its error codes as exceptions.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string_view>

namespace gpubench::opencl {

/// Such as "CL_INVALID_VALUE (-30)".
std::string error_name(cl_int code);

/// Throws `unsupported` if the device lacks the resources for what `doing` describes, device_lost
/// if it is gone, else an error.
[[noreturn]] void fail(cl_int code, std::string_view doing);

/// Inline, as it runs between calls that are being timed.
inline void check(cl_int code, std::string_view doing) {
  if (code != CL_SUCCESS) [[unlikely]] {
    fail(code, doing);
  }
}

/// Waits for all that is queued. Throws device_lost if the driver cannot complete it.
void finish(const cl::CommandQueue& queue);

/// `finish`, then `check` on the code that queuing a command gave.
void complete(const cl::CommandQueue& queue, cl_int enqueued, std::string_view doing);

/// Constructs a CLHPP object, whose last parameter receives the error code, and checks it.
template <class Object, class... Arguments>
Object create(std::string_view doing, const Arguments&... arguments) {
  cl_int code = CL_SUCCESS;
  Object created(arguments..., &code);
  check(code, doing);
  return created;
}

/// An open device.
struct connection {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;  ///< in order
  bool profiling;          ///< whether the queue's events have timestamps
};

}  // namespace gpubench::opencl
