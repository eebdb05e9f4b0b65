// The CUDA driver API, its error codes as exceptions, and its handles as values.
#pragma once

#include <cuda.h>

#include <memory>
#include <string_view>

#include "lib/loader/library.hpp"

namespace gpubench::cuda {

/// What to install when the driver is missing or too old.
std::string driver_advice();

struct driver_calls {
  library from{"libcuda.so.1", driver_advice()};
  GB_IMPORT(cuCtxSetCurrent);
  GB_IMPORT(cuCtxSynchronize);
  GB_IMPORT(cuDeviceGet);
  GB_IMPORT(cuDeviceGetAttribute);
  GB_IMPORT(cuDeviceGetCount);
  GB_IMPORT(cuDeviceGetName);
  GB_IMPORT(cuDeviceGetUuid_v2);
  GB_IMPORT(cuDevicePrimaryCtxRelease);
  GB_IMPORT(cuDevicePrimaryCtxRetain);
  GB_IMPORT(cuDeviceTotalMem);
  GB_IMPORT(cuDriverGetVersion);
  GB_IMPORT(cuEventCreate);
  GB_IMPORT(cuEventDestroy);
  GB_IMPORT(cuEventElapsedTime);
  GB_IMPORT(cuEventRecord);
  GB_IMPORT(cuFuncGetAttribute);
  GB_IMPORT(cuFuncSetAttribute);
  GB_IMPORT(cuGetErrorName);
  GB_IMPORT(cuGetErrorString);
  GB_IMPORT(cuGraphDestroy);
  GB_IMPORT(cuGraphExecDestroy);
  GB_IMPORT(cuGraphInstantiateWithFlags);
  GB_IMPORT(cuGraphLaunch);
  GB_IMPORT(cuGraphUpload);
  GB_IMPORT(cuInit);
  GB_IMPORT(cuLaunchKernel);
  GB_IMPORT(cuMemAlloc);
  GB_IMPORT(cuMemFree);
  GB_IMPORT(cuMemFreeHost);
  GB_IMPORT(cuMemGetInfo);
  GB_IMPORT(cuMemHostAlloc);
  GB_IMPORT(cuMemHostGetDevicePointer);
  GB_IMPORT(cuMemHostRegister);
  GB_IMPORT(cuMemHostUnregister);
  GB_IMPORT(cuMemcpyAsync);
  GB_IMPORT(cuMemcpyDtoH);
  GB_IMPORT(cuMemcpyDtoHAsync);
  GB_IMPORT(cuMemcpyHtoDAsync);
  GB_IMPORT(cuMemsetD32Async);
  GB_IMPORT(cuModuleGetFunction);
  GB_IMPORT(cuModuleGetGlobal);
  GB_IMPORT(cuModuleLoadData);
  GB_IMPORT(cuModuleUnload);
  GB_IMPORT(cuStreamBeginCapture);
  GB_IMPORT(cuStreamCreate);
  GB_IMPORT(cuStreamDestroy);
  GB_IMPORT(cuStreamEndCapture);
  GB_IMPORT(cuStreamSynchronize);

  using parameter_query = CUresult (*)(CUfunction, std::size_t, std::size_t*, std::size_t*);
  /// Null in drivers for CUDA 12.3 and earlier.
  parameter_query cuFuncGetParamInfo =
      reinterpret_cast<parameter_query>(from.optional_symbol("cuFuncGetParamInfo"));
};

/// Throws `unsupported`, with advice, where the driver is missing.
const driver_calls& driver();

/// Such as "CUDA_ERROR_OUT_OF_MEMORY (out of memory)".
std::string error_name(CUresult code);

/// Throws unless `code` is CUDA_SUCCESS: `unsupported` if the device lacks the resources for what
/// `doing` describes, device_lost if the context is poisoned, else an error.
void check(CUresult code, std::string_view doing);

/// Waits for all that is queued. Throws device_lost if the device cannot complete it.
void finish(CUstream stream);

template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, CUresult (*)(Handle)>;

/// Calls `make(&handle, arguments...)`, checks it, and hands the handle to `destroy` in the end.
template <class Handle, class Make, class... Arguments>
owned<Handle> create(std::string_view doing, CUresult (*destroy)(Handle), Make make,
                     Arguments... arguments) {
  Handle handle = nullptr;
  check(make(&handle, arguments...), doing);
  return {handle, destroy};
}

}  // namespace gpubench::cuda
