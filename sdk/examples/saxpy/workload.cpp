#include <cfloat>
#include <gpubench/workload.hpp>

#include "saxpy.kernel.h"

namespace gb = gpubench;

static void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  const float a = 2.5F;

  // Inputs are filled with seeded random numbers.
  const auto x = p.input<float>("x", n, gb::uniform(-1.0F, 1.0F));
  const auto y = p.input<float>("y", n, gb::uniform(-1.0F, 1.0F));
  const auto result = p.output<float>("result", n);

  // One iteration: n items, with arguments in the order of the kernel's signature.
  p.dispatch(saxpy_kernel(), n, {a, x.per_item(), y.per_item(), result.per_item()});
  p.work({.items = n, .bytes = 3 * sizeof(float) * n, .flops = 2 * n});

  // Every element is checked against a reference in higher precision. Each of the two operations
  // may round by a share of its operands, so the tolerance holds for inputs of any size.
  p.expect(result, [=](std::uint64_t i) {
    const double product = double{a} * x[i];
    return gb::within(product + y[i], 2 * FLT_EPSILON * (std::abs(product) + std::abs(y[i])));
  });
}

GB_EXPORT_WORKLOADS({
    .name = "saxpy",
    .description = "result = a * x + y",
    .sizes = {1000, 1'000'000},
    .plan = plan,
})
