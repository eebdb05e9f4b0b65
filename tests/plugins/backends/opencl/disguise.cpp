// Preloaded, it makes PoCL answer as the driver that $DISGUISE names. PoCL still runs the kernels.
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>

#include "next_function.hpp"

namespace {

/// Bytes, by the name of the query. Platforms, devices and kernels have names apart.
using answers = std::map<cl_uint, std::string>;

template <class T>
std::string value(const T& given) {
  return {reinterpret_cast<const char*>(&given), sizeof given};
}

std::string text(const std::string& given) { return given + '\0'; }

struct disguise {
  answers given;
  std::size_t most_launched_items = SIZE_MAX;  ///< in a group
};

answers amd_gpu(const char* target, const char* board, cl_bool unified) {
  return {{CL_PLATFORM_NAME, text("AMD Accelerated Parallel Processing")},
          {CL_DEVICE_TYPE, value<cl_device_type>(CL_DEVICE_TYPE_GPU)},
          {CL_DEVICE_EXTENSIONS, text("cl_khr_fp64 cl_amd_device_attribute_query ")},
          {CL_DEVICE_NAME, text(target)},
          {CL_DEVICE_BOARD_NAME_AMD, text(board)},
          {CL_DRIVER_VERSION, text("3614.0 (HSA1.1,LC)")},
          {CL_DEVICE_HOST_UNIFIED_MEMORY, value(unified)}};
}

const disguise& chosen() {
  static const std::map<std::string, disguise> all{
      {"mi210", {amd_gpu("gfx90a:sramecc+:xnack-", "AMD Instinct MI210", CL_FALSE)}},
      {"amd_apu", {amd_gpu("gfx1103", "AMD Radeon Graphics", CL_TRUE)}},
      {"amd_unnamed", {amd_gpu("gfx1100", "", CL_FALSE)}},
      {"radeonsi",
       {{{CL_PLATFORM_NAME, text("rusticl")},
         {CL_DEVICE_TYPE, value<cl_device_type>(CL_DEVICE_TYPE_GPU)},
         {CL_DEVICE_HOST_UNIFIED_MEMORY, value<cl_bool>(CL_FALSE)},
         {CL_DEVICE_NAME,
          text("AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-17-amd64)")},
         {CL_DRIVER_VERSION, text("25.0.7")}}}},
      {"no_timer", {{{CL_DEVICE_QUEUE_PROPERTIES, value<cl_command_queue_properties>(0)}}}},
      {"narrow_kernels", {{{CL_KERNEL_WORK_GROUP_SIZE, value<std::size_t>(256)}}}},
      {"nvidia",
       {.given = {{CL_PLATFORM_VENDOR, text("NVIDIA Corporation")},
                  {CL_KERNEL_WORK_GROUP_SIZE, value<std::size_t>(256)}},
        .most_launched_items = 512}}};
  const char* name = std::getenv("DISGUISE");
  return all.at(name != nullptr ? name : "");
}

/// Returns whether the disguise has an answer.
bool answer(cl_uint name, std::size_t size, void* to, std::size_t* used) {
  const auto found = chosen().given.find(name);
  if (found == chosen().given.end()) {
    return false;
  }
  if (to != nullptr) {
    found->second.copy(static_cast<char*>(to), size);
  }
  if (used != nullptr) {
    *used = found->second.size();
  }
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void* to,
                         size_t* used) {
  return answer(name, size, to, used) ? CL_SUCCESS
                                      : NEXT(clGetPlatformInfo)(platform, name, size, to, used);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* to,
                       size_t* used) {
  return answer(name, size, to, used) ? CL_SUCCESS
                                      : NEXT(clGetDeviceInfo)(device, name, size, to, used);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void* to,
                                size_t* used) {
  return answer(name, size, to, used)
             ? CL_SUCCESS
             : NEXT(clGetKernelWorkGroupInfo)(kernel, device, name, size, to, used);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties wanted, cl_int* code) {
  cl_command_queue_properties offered = 0;
  clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, nullptr);
  if ((wanted & ~offered) != 0) {
    *code = CL_INVALID_QUEUE_PROPERTIES;
    return nullptr;
  }
  return NEXT(clCreateCommandQueue)(context, device, wanted, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* range, const size_t* group,
                              cl_uint awaited_count, const cl_event* awaited, cl_event* event) {
  return group != nullptr && group[0] > chosen().most_launched_items
             ? CL_INVALID_WORK_GROUP_SIZE
             : NEXT(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, range, group,
                                            awaited_count, awaited, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
