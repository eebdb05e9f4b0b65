#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdexcept>
#include <string>

#include "library.hpp"

namespace gpubench::gallery {
namespace {

constexpr const char* hash_cl = R"(
kernel void hash(global const uint* x, global float* y, uint steps) {
  uint v = x[get_global_id(0)];
  for (uint k = 0; k < steps; ++k) v = (v ^ (v >> 15)) * 747796405u + 1u;
  y[get_global_id(0)] = (float)(v >> 8) * 0x1p-24f;
})";

void require_success(cl_int status) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error("OpenCL error " + std::to_string(status));
  }
}

template <class Handle>
using cl_owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

template <class Handle, class Create, class... Arguments>
cl_owned<Handle> created(cl_int (*release)(Handle), Create create, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  cl_owned<Handle> made(create(arguments..., &status), release);
  require_success(status);
  return made;
}

cl_command_queue as_queue(void* queue) { return static_cast<cl_command_queue>(queue); }

class opencl_library : public library {
 public:
  opencl_library(cl_context context, cl_device_id device)
      : queue_(created(clReleaseCommandQueue, clCreateCommandQueue, context, device, 0)) {
    const char* text = hash_cl;
    const auto program =
        created(clReleaseProgram, clCreateProgramWithSource, context, 1, &text, nullptr);
    require_success(clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr));
    kernel_ = created(clReleaseKernel, clCreateKernel, program.get(), "hash");
  }
  ~opencl_library() override { clFinish(queue_.get()); }

  void* own_queue() override { return queue_.get(); }

  void launch(void* queue, const gb_native_call& handles, std::uint32_t steps) override {
    require_success(clSetKernelArg(kernel_.get(), 0, sizeof(void*), &handles.buffers[0]));
    require_success(clSetKernelArg(kernel_.get(), 1, sizeof(void*), &handles.buffers[1]));
    require_success(clSetKernelArg(kernel_.get(), 2, sizeof steps, &steps));
    const std::size_t items = handles.buffer_bytes[0] / sizeof(cl_uint);
    require_success(clEnqueueNDRangeKernel(as_queue(queue), kernel_.get(), 1, nullptr, &items,
                                           nullptr, 0, nullptr, nullptr));
    if (queue == own_queue()) {
      require_success(clFlush(as_queue(queue)));
    }
  }

  void order(void* earlier, void* later) override {
    cl_event reached = nullptr;
    require_success(clEnqueueMarkerWithWaitList(as_queue(earlier), 0, nullptr, &reached));
    const cl_owned<cl_event> held(reached, clReleaseEvent);
    require_success(clFlush(as_queue(earlier)));
    require_success(clEnqueueBarrierWithWaitList(as_queue(later), 1, &reached, nullptr));
  }

  void wait(void* queue) override { require_success(clFinish(as_queue(queue))); }

 private:
  cl_owned<cl_command_queue> queue_;
  cl_owned<cl_kernel> kernel_{nullptr, clReleaseKernel};
};

}  // namespace

std::unique_ptr<library> open_opencl_library(const gb_native_call& handles) {
  return std::make_unique<opencl_library>(static_cast<cl_context>(handles.context),
                                          static_cast<cl_device_id>(handles.device));
}

}  // namespace gpubench::gallery
