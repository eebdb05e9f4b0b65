#include "buffer.hpp"

#include <fmt/format.h>

namespace gpubench::cuda {
namespace {

CUresult free_on_device(void* address) {
  return driver().cuMemFree(reinterpret_cast<CUdeviceptr>(address));
}

owned<void*> allocate(const gb_allocation& request) {
  if (request.kind == GB_MEMORY_DEVICE) {
    CUdeviceptr address = 0;
    check(driver().cuMemAlloc(&address, request.bytes),
          fmt::format("allocating {} bytes", request.bytes));
    return {reinterpret_cast<void*>(address), &free_on_device};
  }
  const std::string pinning = fmt::format("pinning {} bytes of host memory", request.bytes);
  if (request.kind == GB_MEMORY_WRAPPED) {
    check(driver().cuMemHostRegister(request.wrapped, request.bytes, CU_MEMHOSTREGISTER_DEVICEMAP),
          pinning);
    return {request.wrapped, driver().cuMemHostUnregister};
  }
  return create(pinning, driver().cuMemFreeHost, driver().cuMemHostAlloc, request.bytes,
                CU_MEMHOSTALLOC_DEVICEMAP);
}

}  // namespace

buffer::buffer(const gb_allocation& request) : allocation_(allocate(request)) {
  if (request.kind == GB_MEMORY_DEVICE) {
    device_address_ = reinterpret_cast<CUdeviceptr>(allocation_.get());
    return;
  }
  host_address_ = static_cast<std::byte*>(allocation_.get());
  check(driver().cuMemHostGetDevicePointer(&device_address_, host_address_, 0),
        "mapping host memory for the device");
  if (request.kind == GB_MEMORY_PINNED) {
    pinned_address = host_address_;
  }
}

}  // namespace gpubench::cuda
