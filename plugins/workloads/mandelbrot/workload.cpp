#include <atomic>
#include <gpubench/cpp/shape.hpp>
#include <numeric>

#include "mandelbrot.kernel.h"
#include "mandelbrot_blocks.kernel.h"
#include "mandelbrot_quads.kernel.h"
#include "reference.hpp"

namespace mandelbrot {
namespace {

namespace gb = gpubench;
using count_buffer = gb::buffer<std::uint32_t>;

/// z^2 + c is three multiply-adds; the exact doubling and the escape test are not counted.
constexpr std::uint64_t flops_per_iteration = 6;

/// A stride near the golden section, which spreads any run of items over all the tiles.
std::uint64_t scattering_stride(std::uint64_t tiles) {
  std::uint64_t stride = tiles * 618 / 1000 + 1;
  while (std::gcd(stride, tiles) != 1) {
    ++stride;
  }
  return stride;
}

void dispatch_tiles(gb::planner& p, count_buffer counts, float spacing) {
  const std::uint64_t tiles = gb::ceil_div(p.size(), tile_points);
  p.dispatch(gb::kernel("mandelbrot_tiles").cpu(tuned_entries()), tiles,
             {counts, spacing, scattering_stride(tiles)})
      .group(1);
}

void dispatch_blocks(gb::planner& p, count_buffer counts, float spacing) {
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
             {counts.per_item(per_item), spacing, static_cast<std::uint32_t>(p.size()),
              static_cast<int>(max_count)})
      .group(group);
}

struct check_totals {
  std::atomic<std::uint64_t> iterations;
  std::atomic<std::uint64_t> sensitive;  ///< items that differ from the reference, with cause
};

void expect_counts(gb::planner& p, count_buffer counts) {
  const std::uint64_t n = p.size();
  const auto total = std::make_shared<check_totals>();
  p.prepare_check([=] { total->iterations = total->sensitive = 0; });

  p.check(counts, [=](std::uint64_t begin, std::uint64_t end, gb::verdict& found) {
    std::uint64_t iterations = 0;
    std::uint64_t sensitive = 0;
    for (std::uint64_t i = begin; i < end; ++i) {
      const complex c = point_of(i, n);
      const std::uint32_t actual = counts.result()[i];
      const std::uint32_t reference = escape_count(c);
      const bool excused = actual != reference && rounding_explains(c, actual);
      found.judge(i, actual, reference, actual == reference || excused);
      iterations += actual;
      sensitive += excused ? 1 : 0;
    }
    total->iterations += iterations;
    total->sensitive += sensitive;
  });

  p.finish([=](gb::findings& found) {
    const std::uint64_t sensitive = total->sensitive;
    if (n >= (64 << 10) && 100 * sensitive > n) {
      throw gb::wrong_result(std::to_string(sensitive) + " of " + std::to_string(n) +
                             " counts differ from the reference; rounding explains at most 1%");
    }
    const auto iterations = static_cast<double>(total->iterations);
    found.work.flops = flops_per_iteration * iterations;
    found.metrics["mean_iterations"] = iterations / static_cast<double>(n);
    found.metrics["sensitive_items"] = static_cast<double>(sensitive);
  });
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  gb::require_32_bit_indices(n);
  const auto counts = p.output<std::uint32_t>("counts", n);
  const auto spacing = static_cast<float>(1048.576 / static_cast<double>(n));

  const bool tuned = p.variant() == "tuned";
  if (tuned && p.can_run(GB_FORM_CPU)) {
    dispatch_tiles(p, counts, spacing);
  } else if (tuned && p.can_run(GB_FORM_GROUP)) {
    dispatch_blocks(p, counts, spacing);
  } else {
    p.dispatch(mandelbrot_kernel(), n, {counts.per_item(), spacing})
        .group(gb::fit_group(p.device(), 64));
  }
  p.work({.items = n, .bytes = sizeof(std::uint32_t) * n});
  expect_counts(p, counts);
}

}  // namespace
}  // namespace mandelbrot

GB_EXPORT_WORKLOADS({
    .name = "mandelbrot",
    .description = "escape counts, up to 512, along a line through the Mandelbrot set",
    .size_unit = "points",
    .sizes = {64 << 10, 1 << 20},
    .variants = {{"baseline", "one point for each item, in groups of 64"},
                 {"tuned", "several points at once, with one escape test for many iterations"}},
    .tunables = {gpubench::group_tunable({16, 64, 128, 256}, "tuned"),
                 {"per_item", "points for each item: 1 or a multiple of 4", {1, 4, 8, 16}, "tuned"},
                 {"block", "iterations between escape tests", {8, 16, 32}, "tuned"}},
    .plan = mandelbrot::plan,
})
