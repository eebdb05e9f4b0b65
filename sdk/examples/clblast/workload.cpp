// Times a library call on an OpenCL queue: an elementwise product, by CLBlast.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>

#include <cfloat>
#include <gpubench/workload.hpp>

namespace gb = gpubench;

static void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  if (n > std::numeric_limits<int>::max()) {
    throw gb::unsupported("CLBlast cannot index " + std::to_string(n) + " elements");
  }
  const auto x = p.input<float>("x", n, gb::uniform(-1.0F, 1.0F));
  const auto y = p.input<float>("y", n, gb::uniform(-1.0F, 1.0F));
  const auto z = p.inout<float>("z", n, gb::uniform(-1.0F, 1.0F));

  // The handles are the backend's own queue and cl_mem objects. CLBlast compiles its kernel in the
  // first call, which the host never times.
  const auto multiply = [n](const gb_native_call& handles) {
    const auto memory = [&](int slot) { return static_cast<cl_mem>(handles.buffers[slot]); };
    auto* queue = static_cast<cl_command_queue>(handles.queue);
    const CLBlastStatusCode status =
        CLBlastShad(n, 1, memory(0), 0, 1, memory(1), 0, 1, 0.5F, memory(2), 0, 1, &queue, nullptr);
    if (status != CLBlastSuccess) {
      throw std::runtime_error("CLBlastShad gave status " + std::to_string(status));
    }
  };
  p.native(GB_NATIVE_OPENCL, {x, y, z}, {.call = multiply, .enqueue_only = true});
  p.work({.items = n, .bytes = 4 * sizeof(float) * n, .flops = 3 * n});

  // Each pass halves the distance from z to 2xy, and the rounding errors of earlier passes too.
  p.expect(z, [=, &p](std::uint64_t i) {
    const double limit = 2.0 * x[i] * y[i];
    const double left = std::exp2(-static_cast<double>(p.passes()));
    return gb::within(limit + (z[i] - limit) * left,
                      3 * FLT_EPSILON * (std::abs(limit) + std::abs(z[i]) * left));
  });
}

GB_EXPORT_WORKLOADS({
    .name = "clblast_had",
    .description = "z = x * y + z / 2 by CLBlast, in f32",
    .sizes = {1000, 10'000'000},
    .variants = {{"baseline", "CLBlastShad", {GB_NATIVE_OPENCL}}},
    .plan = plan,
})
