// Each variant makes one mistake. The kernel has its own: each item reads the one before it.
#include <gpubench/workload.hpp>

#include "chain.kernel.h"

namespace gb = gpubench;

static void plan(gb::planner& p) {
  const auto links = p.output<std::uint32_t>("links", p.size());
  const gb::argument step = p.variant() == "float_value" ? gb::argument(1.0F) : gb::argument(1U);
  p.dispatch(chain_kernel(), p.size(), {step, links});
  if (p.variant() == "early_read") {
    p.work({.items = links.result().back()});
  }
  if (p.variant() == "misspelt") {
    p.tunable("grup", 1);
  }
  p.expect(links, [=, &p](std::uint64_t i) {
    return gb::exactly(static_cast<double>(p.variant() == "output_index" ? links[i] : i));
  });
}

GB_EXPORT_WORKLOADS({
    .name = "mistakes",
    .sizes = {100},
    .variants = {{"dependent"}, {"float_value"}, {"early_read"}, {"output_index"}, {"misspelt"}},
    .plan = plan,
})
