#include <gpubench/workload.hpp>

#include "count_launch.kernel.h"

namespace event_profiling {
namespace {

namespace gb = gpubench;

void report_costs(const gb_outcome& run, std::uint64_t launches, gb::findings& found) {
  if (run.timestamp_pairs != launches) {
    throw gb::wrong_result(std::to_string(launches) + " launches gave " +
                           std::to_string(run.timestamp_pairs) + " pairs of timestamps");
  }
  std::uint64_t device_ns = 0;
  for (std::uint64_t i = 0; i < launches; ++i) {
    const std::uint64_t start_ns = run.timestamps_ns[2 * i];
    const std::uint64_t end_ns = run.timestamps_ns[2 * i + 1];
    if (end_ns < start_ns) {
      throw gb::wrong_result("launch " + std::to_string(i) + " ends at " + std::to_string(end_ns) +
                             " ns, before its start at " + std::to_string(start_ns) + " ns");
    }
    device_ns += end_ns - start_ns;
  }
  const auto count = static_cast<double>(launches);
  found.metrics["submit_ns_per_launch"] = static_cast<double>(run.submit_ns) / count;
  found.metrics["query_ns_per_event"] = static_cast<double>(run.query_ns) / count;
  found.metrics["device_ns_per_launch"] = static_cast<double>(device_ns) / count;
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  const auto counter = p.inout<std::uint32_t>("counter", 1, gb::random_word);
  p.dispatch(count_launch_kernel(), 1, {counter}).group(1).repeat(n).timestamps();
  p.work({.items = n});
  p.max_passes(1);
  p.expect(counter, [=](std::uint64_t i) {
    return gb::exactly(static_cast<std::uint32_t>(counter[i] + n));
  });
  p.finish([=, &p](gb::findings& found) { report_costs(p.outcome(), n, found); });
}

}  // namespace
}  // namespace event_profiling

GB_EXPORT_WORKLOADS({
    .name = "event_profiling",
    .description = "one-item launches, each with its own timestamps",
    .size_unit = "launches",
    .sizes = {1000},
    .plan = event_profiling::plan,
})
