#include "measure/commands.hpp"

#include <algorithm>
#include <gpubench/cpp/limits.hpp>
#include <numeric>

#include "measure/unoptimised.hpp"

namespace gpubench::measure {
namespace {

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (!std::ranges::contains(list, item)) {
    list.push_back(item);
  }
}

/// An API may drop a write outside the range that is bound, so a range that ends with its buffer is
/// bound with the guard after it. Code that can ask for the length of a range would notice.
bool may_bind_guards(const planned_step& step) {
  const std::string_view form = step.kind == GB_STEP_DISPATCH ? step.form.id : "";
  if (form != GB_FORM_GLSL) {
    return form == GB_FORM_ITEM || form == GB_FORM_GROUP;
  }
  std::string text = step.form.source->text;
  for (const gb_source& header : adopt(step.form.headers, step.form.header_count)) {
    text += header.text;
  }
  for (const gb_constant& constant : adopt(step.code.constants, step.code.constant_count)) {
    text += constant.text;
  }
  std::erase_if(text, [](unsigned char each) { return std::isspace(each); });
  return !text.contains(".length");
}

}  // namespace

command_list::command_list(backend_proxy& backend, std::span<const planned_step> steps,
                           bool split_eagerly) {
  for (const planned_step& step : steps) {
    add(backend, step, split(step, backend.device(), split_eagerly), step.repeat);
  }
}

command_list::command_list(backend_proxy& backend, std::span<const planned_step> steps,
                           tile_range tiles) {
  std::uint64_t start = 0;
  for (const planned_step& step : steps) {
    const std::uint64_t per_repeat = tiling_of(step, backend.device()).tiles;
    const std::uint64_t end = std::min(tiles.end, start + step.repeat * per_repeat);
    for (std::uint64_t at = std::max(tiles.begin, start); at < end;) {
      const std::uint64_t within = (at - start) % per_repeat;
      if (const std::uint64_t repeats = (end - at) / per_repeat; within == 0 && repeats > 0) {
        add(backend, step, split(step, backend.device()), repeats);
        at += repeats * per_repeat;
      } else {
        const std::uint64_t count = std::min(end - at, per_repeat - within);
        add(backend, step, split_tiles(step, backend.device(), {within, within + count}), 1);
        at += count;
      }
    }
    start += step.repeat * per_repeat;
  }
}

void command_list::add(backend_proxy& backend, const planned_step& step, std::vector<piece> parts,
                       std::uint64_t repeats) {
  gb_command command = sized(gb_command{.kind = step.kind,
                                        .repeat = parts.size() == 1 ? repeats : 1,
                                        .flags = step.flags,
                                        .pattern = step.pattern,
                                        .binding_count = step.slots.size(),
                                        .extension_id = step.extension_id,
                                        .extension = step.extension});
  if (step.kind == GB_STEP_DISPATCH) {
    command.program = compile(backend, step);
    std::ranges::copy(step.group, command.group);
  } else if (is_cpu_call(step)) {
    add_once(
        kernels_,
        {.name = "call", .form = step.extension_id, .unoptimised = runs_unoptimised_code(step)});
  }
  const std::uint64_t widest_binding_bytes =
      may_bind_guards(step) ? clamp_to_limit(UINT64_MAX, backend.device().max_binding_bytes) : 0;
  std::vector<gb_command> one_repeat;
  for (piece& part : parts) {
    bound_piece& bound = pieces_.emplace_back();
    bound.slots = std::move(part.slots);
    bound.widest_binding_bytes = widest_binding_bytes;
    bound.bindings.resize(bound.slots.size());
    command.bindings = bound.bindings.data();
    std::ranges::copy(part.items, command.items);
    std::ranges::copy(part.first_item, command.first_item);
    one_repeat.push_back(command);
  }
  for (std::uint64_t done = 0; done < repeats; done += command.repeat) {
    commands_.insert(commands_.end(), one_repeat.begin(), one_repeat.end());
  }
  timestamp_pairs_ += (step.flags & GB_STEP_TIMESTAMPS) != 0 ? repeats : 0;
}

gb_program* command_list::compile(backend_proxy& backend, const planned_step& step) {
  const auto program = backend.compile(step.code, step.form, step.group);
  add_once(programs_, program);
  const std::uint32_t applied_flags = step.code.flags & ~program->info.ignored_flags;
  add_once(kernels_, {.name = step.code.name,
                      .form = step.form.id,
                      .fast_math = (applied_flags & GB_KERNEL_FAST_MATH) != 0,
                      .unoptimised = runs_unoptimised_code(step, program->note),
                      .note = program->note});
  return program->handle.get();
}

void command_list::bind(std::span<const placement> buffers) {
  for (bound_piece& part : pieces_) {
    std::ranges::transform(part.slots, part.bindings.begin(), [&](const gb_argument& slot) {
      const placement place = slot.kind == GB_ARGUMENT_BUFFER ? buffers[slot.buffer] : placement{};
      auto binding = sized(gb_binding{.kind = slot.kind,
                                      .memory = place.memory,
                                      .offset_bytes = place.offset_bytes + slot.offset_bytes,
                                      .bytes = slot.bytes,
                                      .value = slot.value});
      if (slot.offset_bytes + slot.bytes == place.data_bytes) {
        binding.bytes = std::max(slot.bytes, std::min(place.total_bytes - binding.offset_bytes,
                                                      part.widest_binding_bytes / 16 * 16));
      }
      return binding;
    });
  }
}

nanoseconds command_list::compile_time() const {
  return std::transform_reduce(programs_.begin(), programs_.end(), nanoseconds{}, std::plus(),
                               [](const auto& program) { return program->compile_time; });
}

std::uint64_t command_list::launches() const {
  return std::transform_reduce(commands_.begin(), commands_.end(), std::uint64_t{}, std::plus(),
                               [](const gb_command& command) { return command.repeat; });
}

}  // namespace gpubench::measure
