#include "operation.hpp"

#include "buffer.hpp"
#include "lib/commands/native_step.hpp"
#include "program.hpp"

namespace gpubench::opencl {
namespace {

operation dispatch_of(cl_command_queue queue, const command& step) {
  return {[queue, bound = object_of<built_program>(step.program).bind(step)](cl_event* event) {
    const std::size_t* group = bound.group[0] == 0 ? nullptr : bound.group.data();
    const cl_int code = clEnqueueNDRangeKernel(queue, bound.kernel(), bound.dimensions, nullptr,
                                               bound.range.data(), group, 0, nullptr, event);
    if (code == CL_INVALID_WORK_GROUP_SIZE && group == nullptr) {
      throw std::invalid_argument(
          "the driver chooses no group size for this kernel; give its step the kernel's "
          "reqd_work_group_size");
    }
    check(code, "launching a kernel");
  }};
}

const cl::Buffer& allocation_of(const gb_binding& range) {
  return object_of<buffer>(range.memory).whole();
}

operation copy_of(cl_command_queue queue, const gb_binding& to, const gb_binding& from) {
  return {[=](cl_event* event) {
    check(clEnqueueCopyBuffer(queue, allocation_of(from)(), allocation_of(to)(), from.offset_bytes,
                              to.offset_bytes, to.bytes, 0, nullptr, event),
          "copying a buffer");
  }};
}

operation native_of(const connection& link, const command& step) {
  const native_step native(step,
                           {.thread_count = 1,
                            .context = link.context(),
                            .device = link.device(),
                            .queue = link.queue()},
                           [](const gb_binding& range) { return buffer::range_of(range)(); });
  finish(link.queue);
  return {.enqueue =
              [native, queue = link.queue()](cl_event* event) {
                native.call();
                if (event != nullptr) {
                  mark(queue, event);
                }
              },
          .native = true,
          .enqueue_only = native.enqueue_only()};
}

}  // namespace

void mark(cl_command_queue queue, cl_event* event) {
  check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, event), "queuing a marker");
}

operation fill_of(cl_command_queue queue, const cl::Buffer& target, std::uint64_t offset_bytes,
                  std::uint64_t bytes, std::uint32_t pattern) {
  return {[=](cl_event* event) {
    check(clEnqueueFillBuffer(queue, target(), &pattern, sizeof pattern, offset_bytes, bytes, 0,
                              nullptr, event),
          "filling a buffer");
  }};
}

operation operation_of(const connection& link, const command& step) {
  switch (step.kind) {
    case GB_STEP_DISPATCH:
      return dispatch_of(link.queue(), step);
    case GB_STEP_FILL: {
      const gb_binding& range = step.arguments.at(0);
      return fill_of(link.queue(), allocation_of(range), range.offset_bytes, range.bytes,
                     step.pattern);
    }
    case GB_STEP_COPY:
      return copy_of(link.queue(), step.arguments.at(0), step.arguments.at(1));
    default:
      return native_of(link, step);
  }
}

}  // namespace gpubench::opencl
