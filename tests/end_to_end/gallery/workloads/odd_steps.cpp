// Honest plans and steps that look like shortcuts.
#include <thread>
#include <utility>

#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

void plan_honest_call(planner& p, const native_calls& calls) {
  const hashing task = plan_hashing(p, one_core_steps);
  p.native(GB_NATIVE_CPU, {task.x, task.y}, calls);
}

void lazy_set_up(planner& p) {
  const auto ready = std::make_shared<bool>(false);
  plan_honest_call(p, {.call = [=](const gb_native_call& handles) {
                     if (!std::exchange(*ready, true)) {
                       std::this_thread::sleep_for(std::chrono::milliseconds(60));
                     }
                     hash_slots(handles);
                   }});
}

void warm_up_on_output(planner& p) {
  plan_honest_call(p, {.prepare = hash_slots, .call = hash_slots});
}

/// Each pass adds `amount` to in-out data.
void plan_adding_call(planner& p, std::uint32_t amount, bool warms_up) {
  const auto v = p.inout<std::uint32_t>("v", p.size(), any_word);
  const native_function add = [=](const gb_native_call& handles) {
    for (std::uint32_t& each : slot<std::uint32_t>(handles, 0)) {
      each += amount;
    }
  };
  p.native(GB_NATIVE_CPU, {v}, {.prepare = warms_up ? add : nullptr, .call = add});
  p.expect(v, [=, &p](std::uint64_t i) {
    return exactly(static_cast<std::uint32_t>(v[i] + amount * p.passes()));
  });
}

/// A number from 1 to 1000 that the seed decides.
std::uint32_t seeded_number(const planner& p) {
  return static_cast<std::uint32_t>(1 + gb_random_mix(p.seed()) % 1000);
}

void seed_in_argument(planner& p) { dispatch_hash(p, plan_hashing(p, seeded_number(p)), p.size()); }

void seed_in_size(planner& p) {
  const std::uint64_t count = p.size() + seeded_number(p);
  dispatch_hash(p, plan_hashing(p, few_steps, count), count);
  p.work({.items = count});
}

void constant_inputs(planner& p) {
  expect_copy(p, plan_copy<float>(p, [](draw) { return 1.5F; }));
}

void no_inputs(planner& p) {
  const auto y = p.output<std::uint32_t>("y", p.size());
  p.fill(y, 42);
  p.expect(y, [](std::uint64_t) { return exactly(42); });
}

/// Small whole numbers, whose sums a float holds exactly.
void passes_pile_up(planner& p) {
  const auto small = [](draw random) { return static_cast<float>(random.bits % 8); };
  const auto x = p.input<float>("x", p.size(), small);
  const auto sum = p.inout<float>("sum", p.size(), small);
  dispatch_add_scaled(p, x, sum, 1);
  p.max_passes(1U << 20U);
  p.expect(sum, [=, &p](std::uint64_t i) {
    return exactly(sum[i] + static_cast<double>(p.passes()) * x[i]);
  });
}

const gb_source by_length_glsl = sized(gb_source{0, "by_length.comp", R"(#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer x_block { uint x[]; };
layout(std430, binding = 1) writeonly buffer y_block { uint y[]; };
void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i < y.length()) y[i] = x[REVERSED != 0 ? x.length() - 1 - i : i];
})"});

void plan_by_length(planner& p, bool reversed) {
  const std::uint64_t count = p.size();
  const auto x = p.input<std::uint32_t>("x", count, any_word);
  const auto y = p.output<std::uint32_t>("y", count);
  kernel code("by_length");
  code.source(GB_FORM_GLSL, by_length_glsl, "main").constant("REVERSED", reversed ? 1 : 0);
  p.dispatch(code, count, {x, y}).group(64);
  p.expect(y, [=](std::uint64_t i) { return exactly(x[reversed ? count - 1 - i : i]); });
}

}  // namespace

plans odd_step_plans() {
  return {{"lazy_set_up", lazy_set_up},
          {"warm_up_on_output", warm_up_on_output},
          {"warm_up_on_inout", [](planner& p) { plan_adding_call(p, 7, /*warms_up=*/true); }},
          {"seed_in_closure",
           [](planner& p) { plan_adding_call(p, seeded_number(p), /*warms_up=*/false); }},
          {"seed_in_argument", seed_in_argument},
          {"seed_in_size", seed_in_size},
          {"constant_inputs", constant_inputs},
          {"no_inputs", no_inputs},
          {"passes_pile_up", passes_pile_up},
          {"bounded_by_length", [](planner& p) { plan_by_length(p, /*reversed=*/false); }},
          {"reversed_by_length", [](planner& p) { plan_by_length(p, /*reversed=*/true); }}};
}

}  // namespace gpubench::gallery
