// The cost of a launch: the dispatch phase is a round trip, the kernel phase one launch of a batch.
#include <gpubench/workload.hpp>

#include "launch_latency.kernel.h"

namespace {

namespace gb = gpubench;

void plan(gb::planner& p) {
  const auto launches = p.inout<std::uint32_t>("launches", 1, gb::random_word);
  p.dispatch(launch_latency_kernel(), 1, {launches}).group(1).repeat(p.size());
  p.work({.items = p.size()});
  p.profile(GB_PROFILE_LAUNCH);
  p.expect(launches, [=, &p](std::uint64_t i) {
    return gb::exactly(static_cast<std::uint32_t>(launches[i] + p.passes() * p.size()));
  });
}

}  // namespace

GB_EXPORT_WORKLOADS({
    .name = "launch_latency",
    .description = "a one-item launch that writes one value",
    .size_unit = "launches",
    .sizes = {1},
    .variants = {{"baseline", "each launch waits for the one before"}},
    .plan = plan,
})
