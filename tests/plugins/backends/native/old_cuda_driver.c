/* Built under the names of NVIDIA's libraries: a driver as WSL2 has it, with no version in its
 * file's name, and too old for cuFuncGetParamInfo. It lists one card, and runs nothing. */
#include <cuda.h>
#include <stdio.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
CUresult cuDriverGetVersion(int* version) {
  *version = CUDA_VERSION / 1000 * 1000;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count) {
  *count = 1;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice device) {
  (void)device;
  *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 8 : 0;
  return CUDA_SUCCESS;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

int nvmlSystemGetDriverVersion(char* version, unsigned size) {
  (void)snprintf(version, size, "555.85");
  return 0;
}

/* cuda.h renames functions to their latest versions, so the name is expanded first. */
#define IDLE(name) IDLE_EXACTLY(name)
#define IDLE_EXACTLY(name)              \
  int idle_##name(void) __asm__(#name); \
  int idle_##name(void) { return 0; }

IDLE(cuCtxSetCurrent)
IDLE(cuCtxSynchronize)
IDLE(cuDeviceGet)
IDLE(cuDeviceGetName)
IDLE(cuDeviceGetUuid_v2)
IDLE(cuDevicePrimaryCtxRelease)
IDLE(cuDevicePrimaryCtxRetain)
IDLE(cuDeviceTotalMem)
IDLE(cuEventCreate)
IDLE(cuEventDestroy)
IDLE(cuEventElapsedTime)
IDLE(cuEventRecord)
IDLE(cuFuncGetAttribute)
IDLE(cuFuncSetAttribute)
IDLE(cuGetErrorName)
IDLE(cuGetErrorString)
IDLE(cuGraphDestroy)
IDLE(cuGraphExecDestroy)
IDLE(cuGraphInstantiateWithFlags)
IDLE(cuGraphLaunch)
IDLE(cuGraphUpload)
IDLE(cuInit)
IDLE(cuLaunchKernel)
IDLE(cuMemAlloc)
IDLE(cuMemFree)
IDLE(cuMemFreeHost)
IDLE(cuMemGetInfo)
IDLE(cuMemHostAlloc)
IDLE(cuMemHostGetDevicePointer)
IDLE(cuMemHostRegister)
IDLE(cuMemHostUnregister)
IDLE(cuMemcpyAsync)
IDLE(cuMemcpyDtoH)
IDLE(cuMemcpyDtoHAsync)
IDLE(cuMemcpyHtoDAsync)
IDLE(cuMemsetD32Async)
IDLE(cuModuleGetFunction)
IDLE(cuModuleGetGlobal)
IDLE(cuModuleLoadData)
IDLE(cuModuleUnload)
IDLE(cuStreamBeginCapture)
IDLE(cuStreamCreate)
IDLE(cuStreamDestroy)
IDLE(cuStreamEndCapture)
IDLE(cuStreamSynchronize)
IDLE(nvmlInit_v2)
IDLE(nvmlShutdown)
