#include "measure/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gpubench/ext/native.h>

#include <algorithm>
#include <cmath>
#include <gpubench/cpp/planner.hpp>

#include "measure/backend_proxy.hpp"

namespace gpubench::measure {
namespace {

constexpr std::uint64_t most_entries = 1'000'000;  // of any array in a plan
constexpr std::uint64_t most_timestamp_pairs = 1U << 26U;

template <class... Values>
void require(bool holds, fmt::format_string<Values...> otherwise, Values&&... values) {
  if (!holds) {
    throw std::invalid_argument(fmt::format(otherwise, std::forward<Values>(values)...));
  }
}

template <class T>
std::vector<T> entries(const T* array, std::uint64_t count, const char* what) {
  require(count <= most_entries, "it has {} {}; the limit is {}", count, what, most_entries);
  require(count == 0 || (array != nullptr && array->struct_size >= 2 * sizeof(std::uint32_t)),
          "its {} are null, or lack their struct_size", what);
  return adopt(array, count);
}

void require_known_flags(std::uint32_t flags, std::uint32_t known) {
  if ((flags & ~known) != 0) {
    throw unsupported(
        fmt::format("the plan sets flags {:#x}, which need a newer host", flags & ~known));
  }
}

void require_known(bool known, const char* what, std::uint32_t value) {
  if (!known) {
    throw unsupported(fmt::format("the plan uses {} {}, which needs a newer host", what, value));
  }
}

planned_buffer read_buffer(const gb_buffer& given) {
  require(given.name != nullptr, "a buffer has no name");
  require_known(given.role <= GB_ROLE_SCRATCH, "buffer role", given.role);
  const element_type& type = type_of(given.element);
  require(given.count > 0, "buffer '{}' has no elements", given.name);
  require(
      given.element_bytes > 0 && (given.element == GB_OPAQUE || given.element_bytes == type.bytes),
      "buffer '{}' has elements of {} bytes, which its type does not", given.name,
      given.element_bytes);
  planned_buffer buffer{given};
  constexpr std::uint64_t addressable_bytes = std::uint64_t{1} << 62U;
  if (__builtin_mul_overflow(given.count, given.element_bytes, &buffer.bytes) ||
      buffer.bytes > addressable_bytes) {
    throw unsupported(
        fmt::format("buffer '{}' has {} elements of {} bytes, which overflows 64-bit sizes",
                    given.name, given.count, given.element_bytes));
  }
  return buffer;
}

void complete_argument(gb_argument& argument, std::size_t slot,
                       const std::vector<planned_buffer>& buffers) {
  require_known(argument.kind <= GB_ARGUMENT_GROUP_MEMORY, "argument kind", argument.kind);
  if (argument.kind != GB_ARGUMENT_BUFFER) {
    require(argument.bytes > 0 && (argument.kind != GB_ARGUMENT_VALUE || argument.value != nullptr),
            "argument {} is empty", slot);
    return;
  }
  require(argument.buffer < buffers.size(), "argument {} is buffer {} of {}", slot, argument.buffer,
          buffers.size());
  const planned_buffer& buffer = buffers[argument.buffer];
  require(argument.offset_bytes < buffer.bytes &&
              argument.bytes <= buffer.bytes - argument.offset_bytes,
          "argument {} is {} bytes from offset {} of buffer '{}', which has {}", slot,
          argument.bytes, argument.offset_bytes, buffer.name, buffer.bytes);
  if (argument.bytes == 0) {
    argument.bytes = buffer.bytes - argument.offset_bytes;
  }
}

void require_writable(const gb_argument& argument, const std::vector<planned_buffer>& buffers) {
  require(buffers[argument.buffer].role != GB_ROLE_INPUT,
          "it may write '{}', which is an input; check the order of the arguments, or make that an "
          "in-out buffer",
          buffers[argument.buffer].name);
}

void match_signature(const planned_step& step, const std::vector<planned_buffer>& buffers,
                     const gb_device& device) {
  auto parameters = entries(step.code.parameters, step.code.parameter_count, "parameters");
  for (const gb_parameter& each : parameters) {
    require_known(each.kind <= GB_PARAMETER_SHARED, "parameter kind", each.kind);
    if (type_of(each.element).id == GB_F64 && (device.flags & GB_DEVICE_F64) == 0) {
      throw unsupported(
          fmt::format("kernel '{}' uses f64, which the device lacks", step.code.name));
    }
  }
  std::erase_if(parameters, [](const auto& each) { return each.kind == GB_PARAMETER_SHARED; });
  require(parameters.size() == step.slots.size(), "kernel '{}' takes {} arguments, and is given {}",
          step.code.name, parameters.size(), step.slots.size());
  for (std::size_t slot = 0; slot < parameters.size(); ++slot) {
    const gb_parameter& wanted = parameters[slot];
    const gb_argument& given = step.slots[slot];
    require(wanted.name != nullptr, "parameter {} has no name", slot);
    if (wanted.kind == GB_PARAMETER_VALUE) {
      const std::uint32_t bytes = type_of(wanted.element).bytes;
      require(given.kind == GB_ARGUMENT_VALUE && given.bytes == bytes,
              "argument {} ('{}') must be a value of {} bytes, in the signature's own type", slot,
              wanted.name, bytes);
    } else {
      require(given.kind == GB_ARGUMENT_BUFFER, "argument {} ('{}') must be a buffer", slot,
              wanted.name);
      if (wanted.kind != GB_PARAMETER_IN) {
        require_writable(given, buffers);
      }
    }
  }
}

gb_form choose_form(const gb_kernel& kernel, const gb_device& device) {
  std::vector<std::string_view> offered;
  for (const gb_form& form : entries(kernel.forms, kernel.form_count, "forms")) {
    require(form.id != nullptr, "a form has no id");
    if (can_run(device, form.id)) {
      require(form.cpu_entry_count > 0 || (form.source != nullptr && form.source->text != nullptr),
              "form {} has no code", form.id);
      return form;
    }
    offered.emplace_back(form.id);
  }
  require(!offered.empty(), "kernel '{}' has no form", kernel.name);
  throw unsupported(fmt::format(
      "kernel '{}' comes as {}, and the device runs {}", kernel.name, fmt::join(offered, ", "),
      fmt::join(std::span(device.abilities, device.ability_count), ", ")));
}

void complete_dispatch(planned_step& step, const std::vector<planned_buffer>& buffers,
                       const gb_device& device) {
  require(step.kernel != nullptr && step.kernel->name != nullptr, "it has no kernel with a name");
  require(step.items[0] > 0, "it has no items");
  step.code = adopt(step.kernel);
  require_known_flags(step.code.flags, GB_KERNEL_FAST_MATH);
  step.form = choose_form(step.code, device);
  const bool has_group = std::ranges::any_of(step.group, [](std::uint32_t n) { return n != 0; });
  for (std::size_t axis = 0; axis < 3; ++axis) {
    step.items[axis] = std::max<std::uint64_t>(step.items[axis], 1);
    step.group[axis] = has_group ? std::max<std::uint32_t>(step.group[axis], 1) : 0;
  }
  const std::string_view form = step.form.id;
  require(has_group || form != GB_FORM_GROUP, "group kernel '{}' needs a group size",
          step.code.name);
  require((step.items[1] == 1 && step.items[2] == 1) ||
              std::ranges::count(step.slots, 0U, &gb_argument::bytes_per_item) ==
                  std::ssize(step.slots),
          "per-item arguments need a dispatch of one dimension");
  const bool compiled_text = form == GB_FORM_CPU && step.code.parameter_count > 0;
  if (form == GB_FORM_ITEM || form == GB_FORM_GROUP || compiled_text) {
    match_signature(step, buffers, device);
  }
}

}  // namespace

const element_type& type_of(gb_element element) {
  const element_type* type = find_element(element);
  require_known(type != nullptr, "element type", element);
  return *type;
}

planned_step read_step(const gb_step& given, const std::vector<planned_buffer>& buffers,
                       const gb_device& device) {
  require_known(given.kind <= GB_STEP_EXTENSION, "step kind", given.kind);
  planned_step step{given, entries(given.arguments, given.argument_count, "arguments")};
  step.repeat = std::max<std::uint64_t>(step.repeat, 1);
  require_known_flags(step.flags, GB_STEP_TIMESTAMPS);
  auto& slots = step.slots;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    complete_argument(slots[slot], slot, buffers);
    require(step.kind == GB_STEP_DISPATCH || step.kind == GB_STEP_EXTENSION ||
                slots[slot].kind == GB_ARGUMENT_BUFFER,
            "argument {} must be a buffer", slot);
  }
  if (step.kind == GB_STEP_DISPATCH) {
    complete_dispatch(step, buffers, device);
  } else if (step.kind == GB_STEP_FILL) {
    require(slots.size() == 1 && slots[0].offset_bytes % 4 == 0 && slots[0].bytes % 4 == 0,
            "a fill takes one range of whole 32-bit words");
    require_writable(slots[0], buffers);
  } else if (step.kind == GB_STEP_COPY) {
    require(slots.size() == 2 && slots[0].bytes == slots[1].bytes,
            "a copy takes two equally long ranges");
    const auto [low, high] = std::minmax(slots[0].offset_bytes, slots[1].offset_bytes);
    require(slots[0].buffer != slots[1].buffer || high - low >= slots[0].bytes,
            "its ranges overlap");
    require_writable(slots[0], buffers);
  } else {
    require(step.extension_id != nullptr && step.extension != nullptr, "it lacks its extension");
    if (!can_run(device, step.extension_id)) {
      throw unsupported(fmt::format("the device does not run {} steps", step.extension_id));
    }
  }
  return step;
}

bool case_plan::has_native_step() const {
  return std::ranges::contains(steps, GB_STEP_EXTENSION, &planned_step::kind);
}

bool case_plan::has_blocking_step() const {
  return std::ranges::any_of(steps, [](const planned_step& each) {
    return each.kind == GB_STEP_EXTENSION &&
           (!std::string_view(each.extension_id).starts_with("gpubench.native.") ||
            (adopt(static_cast<const gb_native_step*>(each.extension)).flags &
             GB_NATIVE_ENQUEUE_ONLY) == 0);
  });
}

bool case_plan::is_like(const case_plan& other) const {
  const auto buffer = [](const planned_buffer& each) {
    return std::tie(each.role, each.element, each.count, each.bytes);
  };
  const auto step = [](const planned_step& each) {
    std::string text = fmt::format("{} {} {} {}", each.kind, each.repeat, each.pattern,
                                   fmt::join(each.items, " "));
    for (const gb_argument& slot : each.slots) {
      text += fmt::format(" {} {} {} ", slot.buffer, slot.offset_bytes, slot.bytes);
      text.append(slot.kind == GB_ARGUMENT_VALUE
                      ? std::string_view(static_cast<const char*>(slot.value), slot.bytes)
                      : "");
    }
    return text + program_key(each.code, each.form, each.group);
  };
  return max_passes == other.max_passes &&
         std::ranges::equal(buffers, other.buffers, {}, buffer, buffer) &&
         std::ranges::equal(steps, other.steps, {}, step, step);
}

case_plan read_plan(const gb_plan* given, const gb_device& device) {
  case_plan plan;
  std::string place;
  try {
    require(given != nullptr, "it is null");
    const gb_plan source = adopt(given);
    for (const gb_buffer& buffer : entries(source.buffers, source.buffer_count, "buffers")) {
      plan.buffers.push_back(read_buffer(buffer));
    }
    require(source.step_count > 0, "it has no steps");
    for (const gb_setting& each : entries(source.tuning, source.tuning_count, "tunables")) {
      require(each.name != nullptr, "a tunable has no name");
      plan.tuning[each.name] = each.integer;
    }
    plan.work = source.work != nullptr ? adopt(source.work) : sized<gb_work>();
    type_of(plan.work.arithmetic);
    for (const double amount : {plan.work.items, plan.work.bytes, plan.work.flops}) {
      require(std::isfinite(amount) && amount >= 0, "its work holds the amount {}", amount);
    }
    plan.max_passes = source.max_passes != 0 ? source.max_passes : UINT64_MAX;
    plan.profile = source.profile;
    for (const gb_step& each : entries(source.steps, source.step_count, "steps")) {
      const bool named =
          each.kind == GB_STEP_DISPATCH && each.kernel != nullptr && each.kernel->name != nullptr;
      place = fmt::format(" in step {}{}", plan.steps.size(),
                          named ? fmt::format(" ({})", each.kernel->name) : "");
      const planned_step& step = plan.steps.emplace_back(read_step(each, plan.buffers, device));
      if ((step.flags & GB_STEP_TIMESTAMPS) != 0) {
        if (step.repeat > most_timestamp_pairs - plan.timestamp_pairs) {
          throw unsupported(fmt::format("{} timestamped launches exceed the limit of {}",
                                        step.repeat, most_timestamp_pairs));
        }
        plan.timestamp_pairs += step.repeat;
      }
    }
  } catch (const std::invalid_argument& nonsense) {
    throw std::invalid_argument(fmt::format("the plan is invalid{}: {}", place, nonsense.what()));
  }
  return plan;
}

}  // namespace gpubench::measure
