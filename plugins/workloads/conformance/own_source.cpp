// One kernel in each API's own language, with an include, a constant, an option and a struct.
#include "mirror.cl.h"
#include "mirror.comp.h"
#include "mirror.cu.h"
#include "mirror.inc.h"
#include "variants.hpp"

namespace gpubench::conformance {
namespace {

struct mirror_settings {
  std::int32_t count;
  float scale;
  std::int32_t offset;
};

void plan_mirror(planner& p, const char* form, const gb_source& file) {
  constexpr std::uint32_t group = 64;
  constexpr int factor = 7;
  constexpr int bias = 3;
  constexpr int addend = 100;
  const std::uint64_t n = p.size();
  const mirror_settings settings{static_cast<std::int32_t>(as_value(n)), 2.5F, -11};
  const auto values = p.input<float>("values", n, uniform(-1.0F, 1.0F));
  const auto result = p.output<float>("result", n);

  const bool glsl = std::string_view(form) == GB_FORM_GLSL;
  std::vector<argument> arguments{values, settings, result, addend};
  if (!glsl) {
    arguments.emplace_back(group_memory{group * sizeof(float)});
  }
  kernel code("mirror");
  code.source(form, file, glsl ? "main" : "mirror", {mirror_inc}, "-DBIAS=" + std::to_string(bias));
  p.dispatch(code.constant("FACTOR", factor), n, arguments).group(group);

  p.expect(result, [=](std::uint64_t i) {
    const std::uint64_t image = i ^ (group - 1);
    const double value = image < n ? values[image] : 0;
    return within(value * settings.scale + settings.offset * factor + bias + addend, 2e-5);
  });
}

}  // namespace

void plan_opencl_source(planner& p) { plan_mirror(p, GB_FORM_OPENCL, mirror_cl); }
void plan_glsl_source(planner& p) { plan_mirror(p, GB_FORM_GLSL, mirror_comp); }
void plan_cuda_source(planner& p) { plan_mirror(p, GB_FORM_CUDA, mirror_cu); }

}  // namespace gpubench::conformance
