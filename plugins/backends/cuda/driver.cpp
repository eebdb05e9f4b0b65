#include "driver.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench::cuda {

std::string driver_advice() {
  return fmt::format(
      "CUDA needs an NVIDIA GPU and a driver for CUDA {} or later; start a container with "
      "--gpus all.",
      CUDA_VERSION / 1000);
}

const driver_calls& driver() {
  static const driver_calls calls;
  return calls;
}

std::string error_name(CUresult code) {
  const char* name = nullptr;
  const char* meaning = nullptr;
  if (driver().cuGetErrorName(code, &name) != CUDA_SUCCESS ||
      driver().cuGetErrorString(code, &meaning) != CUDA_SUCCESS) {
    return fmt::format("CUDA error {}", static_cast<int>(code));
  }
  return fmt::format("{} ({})", name, meaning);
}

void check(CUresult code, std::string_view doing) {
  if (code == CUDA_SUCCESS) {
    return;
  }
  const std::string reason = fmt::format("{} failed: {}", doing, error_name(code));
  switch (code) {
    case CUDA_ERROR_OUT_OF_MEMORY:
      throw unsupported(reason + "; try a smaller size");
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
      throw unsupported(reason + "; try a smaller group");
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
      throw device_lost(reason + "; compute-sanitizer finds the kernel's fault");
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
    case CUDA_ERROR_ECC_UNCORRECTABLE:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_UNKNOWN:
      throw device_lost(reason);
    default:
      throw std::runtime_error(reason);
  }
}

void finish(CUstream stream) {
  try {
    check(driver().cuStreamSynchronize(stream), "running on the device");
  } catch (const std::runtime_error& error) {
    throw device_lost(error.what());
  }
}

}  // namespace gpubench::cuda
