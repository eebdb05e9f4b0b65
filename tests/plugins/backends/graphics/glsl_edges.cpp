// A workload whose variants each meet one difference between GL, GL ES and Vulkan.
#include <gpubench/workload.hpp>
#include <map>

#include "inner_double.kernel.h"
#include "many_buffers.kernel.h"
#include "sized_by_const.kernel.h"

namespace gb = gpubench;

namespace {

using word = std::uint32_t;

constexpr gb_source file(const char* name, const char* text) {
  return gb::sized(gb_source{0, name, text});
}

constexpr gb_source es_shader = file("es.comp", R"(#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer results { uint result[]; };
void main() { result[gl_GlobalInvocationID.x] = FACTOR * gl_GlobalInvocationID.x; }
)");

constexpr gb_source desktop_shader = file("desktop.comp", R"(#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer results { uint result[]; };
void main() {
  uint pair[2] = {gl_GlobalInvocationID.x, gl_GlobalInvocationID.x};
  result[pair[0]] = pair[0] + pair[1];
}
)");

void plan_many_buffers(gb::planner& p) {
  std::vector<gb::buffer<word>> inputs;
  std::vector<gb::argument> arguments;
  for (const char name : std::string_view("abcdefghijklmn")) {
    inputs.push_back(p.input<word>(std::string(1, name), 4 * p.size(),
                                   [](gb::draw random) { return static_cast<word>(random.bits); }));
    arguments.emplace_back(inputs.back().per_item(4));
  }
  const auto result = p.output<word>("result", 4 * p.size());
  arguments.emplace_back(result.per_item(4));
  p.dispatch(many_buffers_kernel(), p.size(), arguments);
  p.expect(result, [=](std::uint64_t i) {
    word sum = 0;
    for (const auto& each : inputs) {
      sum += each[i];
    }
    return gb::exactly(sum);
  });
}

/// Longer than one dispatch of GL ES's fill shader, at an offset that cannot be bound.
void plan_long_fill(gb::planner& p) {
  constexpr std::uint64_t count = 5'000'003;
  constexpr std::uint64_t margin = 3;
  const auto result = p.output<word>("result", count);
  p.fill(result, 1);
  p.fill(result.range(margin, count - 2 * margin), 2);
  p.expect(result,
           [](std::uint64_t i) { return gb::exactly(i < margin || i >= count - margin ? 1 : 2); });
}

void plan(gb::planner& p) {
  const std::string_view name = p.variant();
  p.work({.items = p.size()});
  if (name == "many_buffers") {
    plan_many_buffers(p);
  } else if (name == "long_fill") {
    plan_long_fill(p);
  } else {
    const std::map<std::string_view, gb::kernel> doublers{
        {"inner_double", inner_double_kernel()},
        {"sized_by_const", sized_by_const_kernel()},
        {"es_shader", gb::kernel("es").source(GB_FORM_GLSL, es_shader, "main", {}, "-DFACTOR=2u")},
        {"es_typo", gb::kernel("es").source(GB_FORM_GLSL, es_shader, "main")},
        {"desktop_shader", gb::kernel("desktop").source(GB_FORM_GLSL, desktop_shader, "main")}};
    const auto result = p.output<word>("result", p.size());
    p.dispatch(doublers.at(name), p.size(), {result.per_item()});
    p.expect(result, [](std::uint64_t i) { return gb::exactly(static_cast<word>(2 * i)); });
  }
}

std::vector<gb::variant> variants() {
  std::vector<gb::variant> all;
  for (const char* name : {"many_buffers", "long_fill", "inner_double", "sized_by_const",
                           "es_shader", "es_typo", "desktop_shader"}) {
    all.push_back({name, "", {GB_FORM_GLSL}});
  }
  return all;
}

}  // namespace

GB_EXPORT_WORKLOADS({.name = "glsl_edges", .sizes = {300}, .variants = variants(), .plan = plan})
