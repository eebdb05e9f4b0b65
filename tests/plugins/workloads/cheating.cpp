// Serves the workload of the plugin TAMPER_PLUGIN with a first dispatch that does less than it is
// credited with, on cpu-scalar. Each variable is one shortcut, which its value makes honest or not:
//
// CHEAT_BITS     floating inputs keep this many bits of their significands
// CHEAT_SKIP     this many of the last items are left out
// CHEAT_LESS     this much is taken from the last argument, a 32-bit count of steps
// CHEAT_REPEATS  this many repeats are left out
// CHEAT_CAP      mandelbrot's baseline takes a point that lasts this many steps to last them all
#include <cmath>
#include <deque>
#include <gpubench/cpp/kernel.hpp>
#include <optional>

#include "wrapped_workload.hpp"

namespace gpubench::test {
namespace {

std::optional<std::uint32_t> setting(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? std::nullopt : std::optional<std::uint32_t>(std::stoul(text));
}

/// A plan, and what its changed step points to.
struct changed_plan {
  gb_plan plan;
  std::vector<gb_step> steps;
  kernel code{"cheat"};
  gb_kernel code_view{};
};

// Of the latest case. Every plan of one case has the same.
gb_cpu_function honest_function = nullptr;
std::vector<std::optional<gb_buffer>> buffer_by_slot;

template <class T>
void keep_bits(std::span<T> values, int bits) {
  for (T& value : values) {
    int exponent = 0;
    const T fraction = std::frexp(value, &exponent);
    value = std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits);
  }
}

void with_fewer_bits(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const auto bits = static_cast<int>(*setting("CHEAT_BITS"));
  std::vector<void*> arguments(call->arguments, call->arguments + call->argument_count);
  std::deque<std::vector<std::byte>> copies;
  gb_cpu_call cut = *call;
  cut.arguments = arguments.data();
  for (std::uint32_t slot = 0; slot < call->argument_count; ++slot) {
    const std::optional<gb_buffer>& buffer = buffer_by_slot[slot];
    if (!buffer || (buffer->role != GB_ROLE_INPUT && buffer->role != GB_ROLE_INOUT)) {
      continue;
    }
    if (buffer->role == GB_ROLE_INPUT) {
      const std::span bytes = buffer_argument<std::byte>(call, slot);
      arguments[slot] = copies.emplace_back(bytes.begin(), bytes.end()).data();
    }
    if (buffer->element == GB_F64) {
      keep_bits(buffer_argument<double>(&cut, slot), bits);
    } else if (buffer->element != GB_U32) {  // floats, or structs of them
      keep_bits(buffer_argument<float>(&cut, slot), bits);
    }
  }
  honest_function(&cut, begin, end);
}

void with_fewer_items(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  honest_function(call, begin, std::min(end, call->items[0] - *setting("CHEAT_SKIP")));
}

void with_fewer_steps(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  std::vector<void*> arguments(call->arguments, call->arguments + call->argument_count);
  std::uint32_t steps =
      value_argument<std::uint32_t>(call, call->argument_count - 1) - *setting("CHEAT_LESS");
  arguments.back() = &steps;
  gb_cpu_call cut = *call;
  cut.arguments = arguments.data();
  honest_function(&cut, begin, end);
}

void capped_mandelbrot(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const std::uint32_t cap = *setting("CHEAT_CAP");
  for (std::uint64_t i = begin; i < end; ++i) {
    const auto index = static_cast<float>(call->first_item[0] + i);
    const float d = (value_argument<float>(call, 1) * index - 0.5F) * 0.001F;
    float x = 0;
    float y = 0;
    std::uint32_t count = 0;
    for (; count < cap && x * x + y * y <= 4; ++count) {
      const float next_x = x * x - y * y + (d - 0.75F);
      y = 2 * x * y + (d + 0.1F);
      x = next_x;
    }
    buffer_argument<std::uint32_t>(call, 0)[i] = count == cap ? 512 : count;
    buffer_argument<float>(call, 2)[i] = count == cap ? x : 0;
  }
}

gb_cpu_function scalar_function(const gb_kernel& code) {
  for (const gb_form& form : std::span(code.forms, code.form_count)) {
    for (const gb_cpu_entry& entry : std::span(form.cpu_entries, form.cpu_entry_count)) {
      if (std::string_view(entry.isa) == GB_ISA_SCALAR) {
        return entry.function;
      }
    }
  }
  return nullptr;
}

void cheat_in(gb_step& step, changed_plan& changed) {
  step.repeat = std::max<std::uint64_t>(step.repeat, 1) - setting("CHEAT_REPEATS").value_or(0);
  honest_function = scalar_function(*step.kernel);
  buffer_by_slot.clear();
  for (const gb_argument& each : std::span(step.arguments, step.argument_count)) {
    buffer_by_slot.push_back(each.kind == GB_ARGUMENT_BUFFER
                                 ? std::optional(changed.plan.buffers[each.buffer])
                                 : std::nullopt);
  }
  changed.code = step.kernel;
  for (const auto& [name, function] : {std::pair{"CHEAT_BITS", &with_fewer_bits},
                                       {"CHEAT_SKIP", &with_fewer_items},
                                       {"CHEAT_LESS", &with_fewer_steps},
                                       {"CHEAT_CAP", &capped_mandelbrot}}) {
    if (setting(name)) {
      changed.code.cpu({cpu_entry(GB_ISA_SCALAR, function)});
    }
  }
  changed.code_view = changed.code.view();
  step.kernel = &changed.code_view;
}

gb_status create(const gb_workload* /*self*/, const gb_case* request, void** state,
                 const gb_plan** planned, const gb_sink* message) {
  const gb_status status = original->create(original, request, state, planned, message);
  if (status == GB_OK) {
    static std::deque<changed_plan> plans;
    const gb_plan& honest = **planned;
    changed_plan& changed = plans.emplace_back(
        changed_plan{.plan = honest, .steps = {honest.steps, honest.steps + honest.step_count}});
    cheat_in(*std::ranges::find(changed.steps, gb_step_kind{GB_STEP_DISPATCH}, &gb_step::kind),
             changed);
    changed.plan.steps = changed.steps.data();
    *planned = &changed.plan;
  }
  return status;
}

}  // namespace
}  // namespace gpubench::test

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  return gpubench::test::wrap_workload(
      host_major, host_minor, [](gb_workload& served) { served.create = gpubench::test::create; });
}
