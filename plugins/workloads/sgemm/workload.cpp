// Row-major C = A * B in f32, n by n.
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "check.hpp"
#include "cpu.hpp"
#include "sgemm.kernel.h"

namespace sgemm {
namespace {

namespace gb = gpubench;
using gb::ceil_div;
using gb::tuned_power_of_two;

/// The portable kernel indexes elements with an int.
constexpr std::uint64_t largest_n = 46000;

/// The constants of sgemm.gbk.
struct tiling {
  std::uint32_t rows;
  std::uint32_t columns;
  std::uint32_t depth;
  std::uint32_t item_rows;
  std::uint32_t item_columns;

  [[nodiscard]] std::uint32_t group() const { return rows / item_rows * (columns / item_columns); }
  [[nodiscard]] std::uint64_t group_memory_bytes() const {
    return 2 * sizeof(float) * depth * (rows + 4 + columns);
  }
};

/// Why a device cannot run a tiling; empty if it can.
std::string why_unsupported(const tiling& tile, const gb_device& device) {
  const std::uint32_t group = tile.group();
  // Larger groups would leave an invocation too few registers, and smaller ones not fill a warp.
  const std::uint32_t largest_group = gb::fit_group(device, 512);
  if (const std::uint32_t sums = tile.item_rows * tile.item_columns; sums > 128) {
    return std::to_string(sums) + " sums do not fit an invocation's registers; 128 do";
  }
  if (group < 32 || group > largest_group) {
    return "the tile takes " + std::to_string(group) + " invocations, and 32 to " +
           std::to_string(largest_group) + " are allowed";
  }
  if (4 * group < tile.columns || 4 * group > tile.depth * std::min(tile.rows, tile.columns)) {
    return "a slice cannot be fetched in equal parts by " + std::to_string(group) + " invocations";
  }
  const std::uint64_t bytes = tile.group_memory_bytes();
  if (gb::exceeds_limit(bytes, device.max_group_memory_bytes)) {
    return "the tile takes " + std::to_string(bytes) + " bytes of group memory, and there are " +
           std::to_string(device.max_group_memory_bytes);
  }
  return "";
}

/// On a GPU, the tiling that leaves its busiest unit the least to do. A large tile is the fastest
/// for each element, but wastes units when there are few tiles.
tiling default_tiling(const gb_device& device, std::uint64_t n) {
  if (gb::is_cpu(device)) {
    return gb::is_opencl_cpu(device)
               ? tiling{.rows = 64, .columns = 64, .depth = 16, .item_rows = 4, .item_columns = 4}
               : tiling{.rows = 64, .columns = 64, .depth = 8, .item_rows = 8, .item_columns = 8};
  }
  struct choice {
    tiling tile;
    double relative_speed;       ///< for each element, with every unit busy
    std::uint64_t together = 1;  ///< tiles that a unit takes at once, when it has a queue of them
  };
  const std::initializer_list<choice> choices{
      {.tile = {.rows = 128, .columns = 128, .depth = 16, .item_rows = 8, .item_columns = 16},
       .relative_speed = 1.0,
       .together = 2},
      {.tile = {.rows = 128, .columns = 128, .depth = 8, .item_rows = 16, .item_columns = 8},
       .relative_speed = 0.95,
       .together = 2},
      {.tile = {.rows = 64, .columns = 128, .depth = 16, .item_rows = 8, .item_columns = 8},
       .relative_speed = 0.88},
      {.tile = {.rows = 64, .columns = 64, .depth = 16, .item_rows = 8, .item_columns = 8},
       .relative_speed = 0.76},
      {.tile = {.rows = 32, .columns = 32, .depth = 16, .item_rows = 4, .item_columns = 4},
       .relative_speed = 0.5}};
  const auto cost = [&](const choice& each) {
    const std::uint64_t tiles = ceil_div(n, each.tile.rows) * ceil_div(n, each.tile.columns);
    const std::uint64_t share = ceil_div(tiles, gb::estimated_compute_units(device));
    const std::uint64_t load = share == 1 ? 1 : ceil_div(share, each.together) * each.together;
    const std::uint64_t elements = load * each.tile.rows * each.tile.columns;
    return std::pair(!why_unsupported(each.tile, device).empty(),
                     static_cast<double>(elements) / each.relative_speed);
  };
  return std::ranges::min(choices, {}, cost).tile;
}

tiling tuned_tiling(gb::planner& p) {
  const tiling good = default_tiling(p.device(), p.size());
  const tiling tile{tuned_power_of_two(p, "tile_rows", good.rows, 16, 256),
                    tuned_power_of_two(p, "tile_columns", good.columns, 16, 256),
                    tuned_power_of_two(p, "tile_depth", good.depth, 4, 32),
                    tuned_power_of_two(p, "item_rows", good.item_rows, 4, 16),
                    tuned_power_of_two(p, "item_columns", good.item_columns, 4, 16)};
  if (const std::string reason = why_unsupported(tile, p.device()); !reason.empty()) {
    throw gb::unsupported(reason + "; choose another tile or item shape");
  }
  return tile;
}

/// How much of the inner dimension one dispatch may cover, should no loop be unrolled.
std::uint64_t depth_per_dispatch(const tiling& tile, const gb_device& device, std::uint64_t n) {
  if (device.max_loop_iterations == 0) {
    return n;
  }
  const std::uint64_t iterations_per_k = tile.item_rows * tile.item_columns / 2 + 32;
  return ceil_div(device.max_loop_iterations / iterations_per_k, tile.depth) * tile.depth;
}

void multiply_in_tiles(gb::planner& p, matrix a, matrix b, matrix c) {
  const std::uint64_t n = p.size();
  const tiling tile = tuned_tiling(p);
  gb::kernel code(sgemm_kernel());
  code.constant("N", static_cast<std::int64_t>(n))
      .constant("TILE_ROWS", tile.rows)
      .constant("TILE_COLUMNS", tile.columns)
      .constant("TILE_DEPTH", tile.depth)
      .constant("ITEM_ROWS", tile.item_rows)
      .constant("ITEM_COLUMNS", tile.item_columns);
  const std::uint64_t stretch = depth_per_dispatch(tile, p.device(), n);
  for (std::uint64_t k = 0; k < n; k += stretch) {
    p.dispatch(code, {ceil_div(n, tile.columns) * tile.group(), ceil_div(n, tile.rows)},
               {a, b, c, static_cast<std::int32_t>(k),
                static_cast<std::int32_t>(std::min(k + stretch, n))})
        .group(tile.group());
  }
}

void multiply_in_blocks(gb::planner& p, matrix a, matrix b, matrix c) {
  const std::uint64_t n = p.size();
  const blocking cut{
      .n = n,
      .strips = ceil_div(n, strip_columns),
      .bands = ceil_div(n, band_rows),
      .blocks = ceil_div(n, tuned_power_of_two(p, "block_columns", 128, strip_columns, 4096)),
      .depth = tuned_power_of_two(p, "block_depth", 1024, 16, 4096)};
  const auto packed = p.scratch<float>("packed_b", cut.strips * strip_columns * n);
  p.dispatch(gb::kernel("sgemm_pack").cpu(pack_entries()), cut.strips * n, {b, packed, cut});
  p.dispatch(gb::kernel("sgemm").cpu(multiply_entries()), cut.blocks * cut.bands,
             {a, packed, c, cut});
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  if (n > largest_n) {
    throw gb::unsupported("size is the matrices' side, at most " + std::to_string(largest_n) +
                          "; got " + std::to_string(n));
  }
  const auto a = p.input<float>("a", n * n, gb::uniform(-1.0F, 1.0F));
  const auto b = p.input<float>("b", n * n, gb::uniform(-1.0F, 1.0F));
  const auto c = p.output<float>("c", n * n);
  if (p.can_run(GB_FORM_CPU)) {
    multiply_in_blocks(p, a, b, c);
  } else {
    multiply_in_tiles(p, a, b, c);
  }
  p.work({.items = n * n, .bytes = 3 * sizeof(float) * n * n, .flops = 2 * n * n * n});
  p.profile(GB_PROFILE_FLOP_RATE);

  const auto check = std::make_shared<product_check>(a, b, c, n, p.seed());
  p.prepare_check([=] { check->prepare(); });
  p.check(c, [=](std::uint64_t begin, std::uint64_t end, gb::verdict& found) {
    check->judge(begin, end, found);
  });
}

std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  if (gb::is_discrete(device)) {
    return {4096};
  }
  const bool vector_code = gb::can_run(device, GB_FORM_CPU) && device.simd_bytes != 0;
  return {vector_code || !gb::is_cpu(device) ? 1024U : 512U};
}

}  // namespace
}  // namespace sgemm

GB_EXPORT_WORKLOADS({
    .name = "sgemm",
    .description = "row-major C = A * B in f32",
    .size_unit = "rows and columns",
    .sizes = {1024},
    .sizes_for = sgemm::sizes_for,
    .variants = {{"tuned", "tiled for the nearest memory and for registers"}},
    .tunables = {{"tile_rows", "rows of C in a group", {64, 128}},
                 {"tile_columns", "columns of C in a group", {64, 128, 256}},
                 {"tile_depth", "how much of the inner dimension is in group memory", {8, 16}},
                 {"item_rows", "rows of C in an invocation", {4, 8, 16}},
                 {"item_columns", "columns of C in an invocation", {4, 8, 16}},
                 {"block_columns", "CPU functions: columns of B in the cache", {64, 128, 256}},
                 {"block_depth", "CPU functions: rows of B in the cache", {256, 512, 1024}}},
    .plan = sgemm::plan,
})
