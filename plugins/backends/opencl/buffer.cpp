#include "buffer.hpp"

#include <fmt/format.h>

#include <utility>

namespace gpubench::opencl {

buffer::buffer(const connection& link, const gb_allocation& request) : queue_(link.queue) {
  if (const cl_ulong limit = link.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
      request.bytes > limit) {
    throw unsupported(
        fmt::format("a buffer of {} bytes exceeds the device's limit of {}", request.bytes, limit));
  }
  const bool wraps = request.kind == GB_MEMORY_WRAPPED;
  const cl_mem_flags placement = wraps                              ? CL_MEM_USE_HOST_PTR
                                 : request.kind == GB_MEMORY_DEVICE ? 0
                                                                    : CL_MEM_ALLOC_HOST_PTR;
  whole_ = create<cl::Buffer>(fmt::format("allocating {} bytes", request.bytes), link.context,
                              CL_MEM_READ_WRITE | placement, request.bytes,
                              wraps ? request.wrapped : nullptr);
  if (request.kind == GB_MEMORY_PINNED) {
    // OpenCL has no call that pins. This is what vendors advise, and it is no promise.
    pinned_address = map(0, request.bytes, CL_MAP_READ | CL_MAP_WRITE);
  } else {
    move_to_device();
  }
}

buffer::~buffer() {
  if (mapped_ != nullptr) {
    queue_.enqueueUnmapMemObject(whole_, mapped_);
    queue_.finish();
  }
}

const cl::Buffer& buffer::range_of(const gb_binding& binding) {
  auto& owner = object_of<buffer>(binding.memory);
  cl::Buffer& range = owner.ranges_[{binding.offset_bytes, binding.bytes}];
  if (range() == nullptr) {
    const cl_buffer_region region{binding.offset_bytes, binding.bytes};
    cl_int code = CL_SUCCESS;
    range = owner.whole_.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    check(code, fmt::format("binding {} bytes at offset {}", region.size, region.origin));
  }
  return range;
}

void* buffer::map(std::uint64_t offset_bytes, std::uint64_t bytes, cl_map_flags flags) {
  cl_int code = CL_SUCCESS;
  mapped_ =
      queue_.enqueueMapBuffer(whole_, CL_TRUE, flags, offset_bytes, bytes, nullptr, nullptr, &code);
  complete(queue_, code, "mapping a buffer");
  mapped_to_write_ = flags != CL_MAP_READ;
  return mapped_;
}

void buffer::unmap() {
  complete(queue_, queue_.enqueueUnmapMemObject(whole_, std::exchange(mapped_, nullptr)),
           "unmapping a buffer");
  if (mapped_to_write_) {
    move_to_device();
  }
}

/// A driver may put off allocating and uploading until a kernel needs the buffer. The failure, or
/// the time, would then be charged to that kernel.
void buffer::move_to_device() {
  complete(queue_, queue_.enqueueMigrateMemObjects({whole_}, 0), "moving a buffer to the device");
}

}  // namespace gpubench::opencl
