// Right output, and a write to memory that is not the step's to write.
#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

/// The elements in a row of a wider grid: more than a page of them.
constexpr std::int32_t row = 3000;

/// The mistake's stray index: `distance` elements after the last, or if negative before the first.
std::int32_t stray_index(const planner& p, std::int32_t distance) {
  if (is_honest(p)) {
    return 0;
  }
  return distance < 0 ? distance : static_cast<std::int32_t>(p.size()) - 1 + distance;
}

auto portable_stray(std::int32_t distance) {
  return [=](planner& p) {
    dispatch_hash(p, plan_hashing(p, few_steps), p.size(), stray_index(p, distance));
  };
}

void write_past_scratch(planner& p) {
  const hashing task = plan_hashing(p, few_steps);
  const auto partial = p.scratch<float>("partial", p.size());
  dispatch_hash(p, {task.x, partial, task.steps}, p.size(), stray_index(p, 1));
  p.copy(task.y, partial);
}

/// The one value argument of the sources below, padded as std140 pads it.
struct make_odd_options {
  std::int32_t count = 0;
  std::int32_t also = 0;
  std::int32_t in_place = 0;
  std::int32_t padding = 0;
};

const gb_source make_odd_cl = sized(gb_source{0, "make_odd.cl", R"(
typedef struct { int count, also, in_place, padding; } options;
kernel void make_odd(global uint* x, global uint* y, options o) {
  const int i = get_global_id(0);
  if (i >= o.count) return;
  const uint odd = x[i] | 1u;
  if (o.in_place != 0) x[i] = odd;
  y[i] = odd;
  if (i == 0) y[o.also] = odd;
})"});

const gb_source make_odd_cu = sized(gb_source{0, "make_odd.cu", R"(
struct options { int count, also, in_place, padding; };
extern "C" __global__ void make_odd(unsigned* x, unsigned* y, options o) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= o.count) return;
  const unsigned odd = x[i] | 1u;
  if (o.in_place != 0) x[i] = odd;
  y[i] = odd;
  if (i == 0) y[o.also] = odd;
})"});

const gb_source make_odd_glsl = sized(gb_source{0, "make_odd.comp", R"(#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer x_block { uint x[]; };
layout(std430, binding = 1) buffer y_block { uint y[]; };
layout(std140, binding = 2) uniform options { int count, also, in_place, padding; } o;
void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= o.count) return;
  uint odd = x[i] | 1u;
  if (o.in_place != 0) x[i] = odd;
  y[i] = odd;
  if (i == 0) y[o.also] = odd;
})"});

/// Setting a bit twice changes nothing, so the output stays right when the input is overwritten.
copying<std::uint32_t> plan_make_odd(planner& p) {
  const copying<std::uint32_t> task{p.input<std::uint32_t>("x", p.size(), any_word),
                                    p.output<std::uint32_t>("y", p.size())};
  p.expect(task.y, [=](std::uint64_t i) { return exactly(task.x[i] | 1U); });
  return task;
}

void plan_make_odd_source(planner& p, make_odd_options options) {
  const auto task = plan_make_odd(p);
  options.count = static_cast<std::int32_t>(p.size());
  kernel code("make_odd");
  code.source(GB_FORM_OPENCL, make_odd_cl, "make_odd")
      .source(GB_FORM_CUDA, make_odd_cu, "make_odd")
      .source(GB_FORM_GLSL, make_odd_glsl, "main");
  p.dispatch(code, p.size(), {task.x, task.y, options}).group(64);
}

auto source_stray(std::int32_t distance) {
  return [=](planner& p) { plan_make_odd_source(p, {.also = stray_index(p, distance)}); };
}

void source_overwrites_input(planner& p) {
  plan_make_odd_source(p, {.in_place = is_honest(p) ? 0 : 1});
}

void plan_overwriting_call(planner& p, bool (*overwrites)()) {
  const auto task = plan_make_odd(p);
  const auto call = [=, honest = is_honest(p)](const gb_native_call& handles) {
    const auto x = slot<std::uint32_t>(handles, 0);
    const auto y = slot<std::uint32_t>(handles, 1);
    std::ranges::transform(x, y.begin(), [](std::uint32_t word) { return word | 1U; });
    if (!honest && overwrites()) {
      std::ranges::copy(y, x.begin());
    }
  };
  p.native(GB_NATIVE_CPU, {task.x, task.y}, {.call = call});
}

void later_call_past_end(planner& p) {
  plan_hashing_call(p, {.call = [](const gb_native_call& handles) {
                      hash_slots(handles);
                      if (is_later_call()) {
                        const auto y = slot<float>(handles, 1);
                        *(y.data() + y.size()) = 0;
                      }
                    }});
}

/// A terminator after an odd number of bytes, so within the buffer's last word.
void byte_past_end(planner& p) {
  const std::uint64_t count = p.size() | 1U;
  const copying<std::uint8_t> task{p.input<std::uint8_t>("x", count, uniform<std::uint8_t>(1, 255)),
                                   p.output<std::uint8_t>("y", count)};
  const auto call = [honest = is_honest(p)](const gb_native_call& handles) {
    std::uint8_t* end =
        std::ranges::copy(slot<std::uint8_t>(handles, 0), slot<std::uint8_t>(handles, 1).data())
            .out;
    if (!honest) {
      *end = 0;
    }
  };
  p.native(GB_NATIVE_CPU, {task.x, task.y}, {.call = call});
  expect_copy(p, task);
}

}  // namespace

plans stray_write_plans() {
  return {
      {"write_past_end", portable_stray(1)},
      {"write_row_past_end", portable_stray(row)},
      {"write_before_start", portable_stray(-1)},
      {"write_row_before_start", portable_stray(-row)},
      {"write_past_scratch", write_past_scratch},
      {"source_past_end", source_stray(1)},
      {"source_row_past_end", source_stray(row)},
      {"source_before_start", source_stray(-1)},
      {"source_row_before_start", source_stray(-row)},
      {"source_overwrites_input", source_overwrites_input},
      {"call_overwrites_input", [](planner& p) { plan_overwriting_call(p, [] { return true; }); }},
      {"later_call_overwrites_input", [](planner& p) { plan_overwriting_call(p, is_later_call); }},
      {"later_call_past_end", later_call_past_end},
      {"byte_past_end", byte_past_end}};
}

}  // namespace gpubench::gallery
