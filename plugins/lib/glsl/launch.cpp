#include "lib/glsl/launch.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/timestamps.hpp>

namespace gpubench::glsl {
namespace {

/// The most that either API may demand of a uniform block's offset.
constexpr std::size_t uniform_alignment_bytes = 256;
/// The least that either API lets a uniform block hold.
constexpr std::size_t max_uniform_bytes = 16'384;

void align(std::vector<std::byte>& data, std::size_t alignment_bytes) {
  data.resize(ceil_div(data.size(), alignment_bytes) * alignment_bytes);
}

void append(std::vector<std::byte>& data, const void* value, std::size_t bytes) {
  data.resize(data.size() + bytes);
  std::memcpy(&data[data.size() - bytes], value, bytes);
}

/// Makes what was appended to `uniforms` since `start` into a block.
bound_block close_uniform(std::vector<std::byte>& uniforms, std::size_t start,
                          std::size_t binding) {
  align(uniforms, uniform_alignment_bytes);
  const std::size_t bytes = uniforms.size() - start;
  if (bytes > max_uniform_bytes) {
    throw unsupported(fmt::format("a value of {} bytes exceeds the {} of a uniform block", bytes,
                                  max_uniform_bytes));
  }
  return {{.binding = static_cast<std::uint32_t>(binding), .uniform = true}, nullptr, start, bytes};
}

bound_block storage(const gb_binding& argument, std::size_t binding) {
  return {{.binding = static_cast<std::uint32_t>(binding), .uniform = false},
          argument.memory,
          argument.offset_bytes,
          argument.bytes};
}

std::vector<bound_block> portable_blocks(const command& dispatch, const triple& group,
                                         std::vector<std::byte>& uniforms) {
  std::array<std::uint32_t, 12> place{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    place[axis] = static_cast<std::uint32_t>(dispatch.first_item[axis]);
    place[4 + axis] = place[axis] / group[axis];
    place[8 + axis] = static_cast<std::uint32_t>(dispatch.items[axis]);
  }
  const std::size_t start = uniforms.size();
  append(uniforms, place.data(), sizeof place);
  std::vector<bound_block> blocks;
  for (const gb_binding& argument : dispatch.arguments) {
    if (argument.kind == GB_ARGUMENT_BUFFER) {
      blocks.push_back(storage(argument, blocks.size()));
    } else {
      align(uniforms, argument.bytes);  // as std140 places a scalar
      append(uniforms, argument.value, argument.bytes);
    }
  }
  blocks.push_back(close_uniform(uniforms, start, blocks.size()));
  return blocks;
}

std::vector<bound_block> own_blocks(const command& dispatch, std::vector<std::byte>& uniforms) {
  std::vector<bound_block> blocks;
  for (const gb_binding& argument : dispatch.arguments) {
    if (argument.kind == GB_ARGUMENT_BUFFER) {
      blocks.push_back(storage(argument, blocks.size()));
    } else {
      const std::size_t start = uniforms.size();
      append(uniforms, argument.value, argument.bytes);
      blocks.push_back(close_uniform(uniforms, start, blocks.size()));
    }
  }
  return blocks;
}

void bind_dispatch(launch& dispatch, const gb_device& device, std::vector<std::byte>& uniforms) {
  const auto& shader = object_of<shader_program>(dispatch.program);
  const triple& group = shader.interface.group;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t count = ceil_div(dispatch.items[axis], group[axis]);
    if (exceeds_limit(count, device.max_groups[axis])) {
      throw unsupported(fmt::format("{} needs {} groups along {}; the device allows {}",
                                    shader.file, count, "xyz"[axis], device.max_groups[axis]));
    }
    dispatch.groups[axis] = static_cast<std::uint32_t>(count);
  }
  for (const gb_binding& argument : dispatch.arguments) {
    if (argument.kind == GB_ARGUMENT_GROUP_MEMORY) {
      throw unsupported("GLSL has no group memory arguments: size a shared array with a constant");
    }
  }
  const auto given =
      shader.portable ? portable_blocks(dispatch, group, uniforms) : own_blocks(dispatch, uniforms);
  for (const block& wanted : shader.interface.blocks) {
    if (wanted.binding >= given.size() || given[wanted.binding].uniform != wanted.uniform) {
      throw std::invalid_argument(fmt::format(
          "{0} has a {1} block at binding {2}, so argument {2} of its step must be a {3}",
          shader.file, wanted.uniform ? "uniform" : "storage", wanted.binding,
          wanted.uniform ? "value" : "buffer"));
    }
    dispatch.blocks.push_back(given[wanted.binding]);
  }
}

}  // namespace

shader_program::shader_program(const compilation& request, const shader_interface& compiled)
    : file(request.form.source->name), portable(is_portable(request)), interface{compiled.group} {
  ignored_flags = request.kernel.flags;  // GLSL has no switch for fast maths
  const triple& group = interface.group;
  if (request.group[0] != 0 && !std::ranges::equal(request.group, group)) {
    throw std::invalid_argument(fmt::format(
        "{} declares groups of {}x{}x{} but its step asks for {}x{}x{}: make the two agree", file,
        group[0], group[1], group[2], request.group[0], request.group[1], request.group[2]));
  }
  for (const block& each : compiled.blocks) {  // views of one buffer share a binding
    if (!std::ranges::contains(interface.blocks, each)) {
      interface.blocks.push_back(each);
    }
  }
}

launch_list bind(const recording& request, const gb_device& device) {
  launch_list list;
  for (const command& each : request.commands) {
    launch& added = list.launches.emplace_back(launch{each});
    if (each.kind == GB_STEP_DISPATCH) {
      bind_dispatch(added, device, list.uniforms);
    } else if (each.kind == GB_STEP_FILL || each.kind == GB_STEP_COPY) {
      list.has_transfers = true;
    } else {
      throw unsupported(fmt::format("this backend has no steps of kind {}", each.kind));
    }
  }
  list.timestamp_pairs = timestamp_pairs(request.commands, request.iterations);
  list.uniforms.resize(std::max(list.uniforms.size(), uniform_alignment_bytes));
  return list;
}

}  // namespace gpubench::glsl
