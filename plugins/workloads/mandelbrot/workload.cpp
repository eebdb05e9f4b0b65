#include <gpubench/cpp/shape.hpp>
#include <numeric>

#include "check.hpp"
#include "mandelbrot.kernel.h"
#include "mandelbrot_blocks.kernel.h"
#include "mandelbrot_quads.kernel.h"

namespace mandelbrot {
namespace {

namespace gb = gpubench;

/// A stride near the golden section, which spreads any run of items over all the tiles.
std::uint64_t scattering_stride(std::uint64_t tiles) {
  std::uint64_t stride = tiles * 618 / 1000 + 1;
  while (std::gcd(stride, tiles) != 1) {
    ++stride;
  }
  return stride;
}

void dispatch_tiles(gb::planner& p, const outputs& out, float spacing) {
  const std::uint64_t tiles = gb::ceil_div(p.size(), tile_points);
  p.dispatch(gb::kernel("mandelbrot_tiles").cpu(tuned_entries()), tiles,
             {out.counts, spacing, out.final_x, scattering_stride(tiles)})
      .group(1);
}

void dispatch_blocks(gb::planner& p, const outputs& out, float spacing) {
  // A GPU needs many points before it has one for every lane; until then, latency decides.
  const bool on_cpu = p.device().kind == GB_DEVICE_CPU;
  const std::uint32_t on_gpu_per_item = p.size() < (4 << 20) ? 1 : 8;
  // A group lasts as long as its slowest point, so groups are small.
  const std::uint32_t group = gb::tuned_group(p, on_cpu ? 16 : 64);
  const std::uint32_t per_item = gb::tuned_per_item(p, on_cpu ? 16 : on_gpu_per_item);
  const std::uint32_t block = p.tunable("block", on_cpu ? 16 : 32);
  if (block == 0 || max_count % block != 0) {
    throw gb::unsupported("block is " + std::to_string(block) + "; give a divisor of 512");
  }
  gb::kernel code = per_item == 1 ? mandelbrot_blocks_kernel() : mandelbrot_quads_kernel();
  code.constant("QUADS", per_item / 4).constant("BLOCK", block);
  p.dispatch(code, gb::ceil_div(p.size(), per_item),
             {out.counts.per_item(per_item), spacing, out.final_x.per_item(per_item),
              static_cast<std::uint32_t>(p.size()), static_cast<int>(max_count)})
      .group(group);
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  gb::require_32_bit_indices(n);
  const outputs out{p.output<std::uint32_t>("counts", n), p.output<float>("final_x", n)};
  const auto spacing = static_cast<float>(1048.576 / static_cast<double>(n));

  const bool tuned = p.variant() == "tuned";
  if (tuned && p.can_run(GB_FORM_CPU)) {
    dispatch_tiles(p, out, spacing);
  } else if (tuned && p.can_run(GB_FORM_GROUP)) {
    dispatch_blocks(p, out, spacing);
  } else {
    p.dispatch(mandelbrot_kernel(), n, {out.counts.per_item(), spacing, out.final_x.per_item()})
        .group(gb::fit_group(p.device(), 64));
  }
  p.work({.items = n, .bytes = (sizeof(std::uint32_t) + sizeof(float)) * n});
  expect_orbits(p, out);
}

}  // namespace
}  // namespace mandelbrot

GB_EXPORT_WORKLOADS({
    .name = "mandelbrot",
    .description = "escape counts, up to 512, along a line through the Mandelbrot set",
    .size_unit = "points",
    .revision = 2,
    .sizes = {64 << 10, 1 << 20},
    .variants = {{"baseline", "one point for each item, in groups of 64"},
                 {"tuned", "several points at once, with one escape test for many iterations"}},
    .tunables = {gpubench::group_tunable({16, 64, 128, 256}, "tuned"),
                 {"per_item", "points for each item: 1 or a multiple of 4", {1, 4, 8, 16}, "tuned"},
                 {"block", "iterations between escape tests", {8, 16, 32}, "tuned"}},
    .plan = mandelbrot::plan,
})
