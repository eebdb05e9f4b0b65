// A 2D dispatch, a tunable, and a variant that uses group memory.
#include <cfloat>
#include <gpubench/workload.hpp>

#include "direct.kernel.h"
#include "tiled.kernel.h"

namespace gb = gpubench;

static void plan(gb::planner& p) {
  if (p.size() > 65'000) {
    throw gb::unsupported("a side above 65000 overflows the kernels' 32-bit indices");
  }
  const auto side = static_cast<std::uint32_t>(p.size());
  const std::uint64_t pitch = p.size() + 2;
  const std::uint64_t cells = p.size() * p.size();
  const auto padded = p.input<float>("padded", pitch * pitch, gb::uniform(-1.0F, 1.0F));
  const auto mean = p.output<float>("mean", cells);

  const gb::kernel code = p.variant() == "tiled" ? tiled_kernel() : direct_kernel();
  p.dispatch(code, {side, side}, {side, padded, mean}).group(32, p.tunable("rows", 8));
  p.work({.items = cells, .bytes = sizeof(float) * (padded.size() + cells), .flops = 5 * cells});

  p.expect(mean, [=](std::uint64_t i) {
    const std::uint64_t at = (i / side + 1) * pitch + i % side + 1;
    double sum = 0;
    double magnitude = 0;
    for (const std::uint64_t each : {at - pitch, at - 1, at, at + 1, at + pitch}) {
      sum += padded[each];
      magnitude += std::abs(padded[each]);
    }
    // Four additions and a division, each of which rounds by a share of the terms.
    return gb::within(sum / 5, 5 * FLT_EPSILON * magnitude / 5);
  });
}

GB_EXPORT_WORKLOADS({
    .name = "stencil",
    .description = "the mean of each cell and its four neighbours",
    .size_unit = "rows and columns",
    .sizes = {100, 2000},
    .variants = {{"baseline", "reads the grid directly"},
                 {"tiled", "reads it through group memory", {GB_FORM_GROUP}}},
    .tunables = {{"rows", "rows in a group", {2, 4, 8, 16}}},
    .plan = plan,
})
