#include "api.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench::opencl {

std::string error_name(cl_int code) {
#define GB_NAMED(name) \
  case name:           \
    return fmt::format(#name " ({})", code)
  switch (code) {
    GB_NAMED(CL_DEVICE_NOT_AVAILABLE);
    GB_NAMED(CL_COMPILER_NOT_AVAILABLE);
    GB_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    GB_NAMED(CL_OUT_OF_RESOURCES);
    GB_NAMED(CL_OUT_OF_HOST_MEMORY);
    GB_NAMED(CL_PROFILING_INFO_NOT_AVAILABLE);
    GB_NAMED(CL_MEM_COPY_OVERLAP);
    GB_NAMED(CL_BUILD_PROGRAM_FAILURE);
    GB_NAMED(CL_MAP_FAILURE);
    GB_NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET);
    GB_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    GB_NAMED(CL_COMPILE_PROGRAM_FAILURE);
    GB_NAMED(CL_LINK_PROGRAM_FAILURE);
    GB_NAMED(CL_INVALID_VALUE);
    GB_NAMED(CL_INVALID_CONTEXT);
    GB_NAMED(CL_INVALID_QUEUE_PROPERTIES);
    GB_NAMED(CL_INVALID_COMMAND_QUEUE);
    GB_NAMED(CL_INVALID_MEM_OBJECT);
    GB_NAMED(CL_INVALID_BUILD_OPTIONS);
    GB_NAMED(CL_INVALID_COMPILER_OPTIONS);
    GB_NAMED(CL_INVALID_KERNEL_NAME);
    GB_NAMED(CL_INVALID_ARG_INDEX);
    GB_NAMED(CL_INVALID_ARG_VALUE);
    GB_NAMED(CL_INVALID_ARG_SIZE);
    GB_NAMED(CL_INVALID_KERNEL_ARGS);
    GB_NAMED(CL_INVALID_WORK_GROUP_SIZE);
    GB_NAMED(CL_INVALID_WORK_ITEM_SIZE);
    GB_NAMED(CL_INVALID_OPERATION);
    GB_NAMED(CL_INVALID_BUFFER_SIZE);
    GB_NAMED(CL_INVALID_GLOBAL_WORK_SIZE);
    default:
      return fmt::format("OpenCL error {}", code);
  }
#undef GB_NAMED
}

void fail(cl_int code, std::string_view doing) {
  const std::string reason = fmt::format("{} failed: {}", doing, error_name(code));
  switch (code) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      throw unsupported(reason + "; try a smaller size");
    case CL_OUT_OF_RESOURCES:
      throw unsupported(reason + "; try a smaller size or a smaller group");
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      throw unsupported(reason + "; try a smaller group");
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_INVALID_CONTEXT:
      throw device_lost(reason);
    default:
      throw std::runtime_error(reason);
  }
}

void finish(const cl::CommandQueue& queue) {
  const cl_int code = queue.finish();
  if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE) {  // a driver may allocate only at first use
    fail(code, "allocating device memory");
  }
  if (code != CL_SUCCESS) {
    throw device_lost(fmt::format(
        "the device did not finish its work: {}; a kernel may have reached outside its buffers",
        error_name(code)));
  }
}

void complete(const cl::CommandQueue& queue, cl_int enqueued, std::string_view doing) {
  finish(queue);  // first, as a lost device refuses commands with codes that have other meanings
  check(enqueued, doing);
}

}  // namespace gpubench::opencl
