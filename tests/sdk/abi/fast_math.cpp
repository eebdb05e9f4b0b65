// A workload that asks every backend for fast maths.
#include <gpubench/workload.hpp>

#include "fast_math.kernel.h"

namespace gb = gpubench;

static void plan(gb::planner& p) {
  const auto ones = p.output<float>("ones", p.size());
  p.dispatch(gb::kernel(fast_math_kernel()).fast_math(), p.size(), {ones.per_item()});
  p.expect(ones, [](std::uint64_t /*i*/) { return gb::within(1, 1e-6); });
}

GB_EXPORT_WORKLOADS({.name = "fast_math", .sizes = {100}, .plan = plan})
