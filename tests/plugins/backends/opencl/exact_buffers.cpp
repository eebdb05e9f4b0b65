// Preloaded beside Oclgrind, it gives kernels buffers that end where their data ends. Oclgrind
// checks an access against the whole allocation, so the host's guards would hide a stray read.
#include <algorithm>
#include <map>

#include "next_function.hpp"

namespace {

struct guarded {
  char* address;         ///< Oclgrind maps a buffer in place, so this outlives the mapping
  std::size_t data_end;  ///< where the guard after the data starts
};

std::map<cl_mem, guarded> allocations;

template <class T>
T info(cl_mem buffer, cl_mem_info name) {
  T value{};
  clGetMemObjectInfo(buffer, name, sizeof(T), static_cast<void*>(&value), nullptr);
  return value;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/// The one fill that runs from within an allocation to its end is that of the guard.
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, cl_uint awaited_count,
                           const cl_event* awaited, cl_event* event) {
  if (offset != 0 && offset + bytes == info<std::size_t>(buffer, CL_MEM_SIZE)) {
    void* address =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 1, 0, nullptr, nullptr, nullptr);
    clEnqueueUnmapMemObject(queue, buffer, address, 0, nullptr, nullptr);
    allocations[buffer] = {.address = static_cast<char*>(address), .data_end = offset};
    clSetMemObjectDestructorCallback(
        buffer, [](cl_mem freed, void* /*unused*/) { allocations.erase(freed); }, nullptr);
  }
  return NEXT(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_bytes, offset, bytes,
                                   awaited_count, awaited, event);
}

cl_mem clCreateSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* range, cl_int* code) {
  const auto found = allocations.find(whole);
  if (found == allocations.end()) {
    return NEXT(clCreateSubBuffer)(whole, flags, type, range, code);
  }
  const auto [origin, bytes] = *static_cast<const cl_buffer_region*>(range);
  return clCreateBuffer(info<cl_context>(whole, CL_MEM_CONTEXT), CL_MEM_USE_HOST_PTR,
                        std::min(bytes, found->second.data_end - origin),
                        found->second.address + origin, code);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
