// A command as calls that put it on a queue.
#pragma once

#include <gpubench/cpp/session.hpp>

#include "api.hpp"
#include "lib/commands/schedule.hpp"

namespace gpubench::opencl {

/// A repeat's event goes to the argument, unless that is null. A native step's event is a marker
/// after its commands, so another must precede them.
using operation = queue_operation<cl_event*>;
using schedule = queue_schedule<operation>;

operation operation_of(const connection& link, const command& step);

operation fill_of(cl_command_queue queue, const cl::Buffer& target, std::uint64_t offset_bytes,
                  std::uint64_t bytes, std::uint32_t pattern);

/// Queues a marker, whose event ends when all before it has.
void mark(cl_command_queue queue, cl_event* event);

}  // namespace gpubench::opencl
