// Kernels with a flaw that leaves their results right, so that only a checker can find it.
#include <gpubench/workload.hpp>

#include "planted.kernel.h"

namespace {

namespace gb = gpubench;

void plan(gb::planner& p) {
  const auto values = p.input<int>("values", p.size(), gb::uniform(0, 1000));
  const auto result = p.output<int>("result", p.size());
  const auto sink = p.scratch<int>("sink", p.size());
  p.dispatch(gb::kernel(planted_kernel()).constant("FLAW", p.params().integer("flaw")), p.size(),
             {values, result, sink})
      .group(64);
  p.work({.items = p.size()});
  p.expect(result, [=](std::uint64_t i) { return gb::exactly(values[i]); });
}

}  // namespace

GB_EXPORT_WORKLOADS({
    .name = "planted",
    .sizes = {128},
    .parameters = {gb::integer_option("flaw", "which one; 0 for none", 0, 0, 5)},
    .plan = plan,
})
