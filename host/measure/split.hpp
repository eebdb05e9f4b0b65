// Fitting a step to a device's limits.
#pragma once

#include "measure/pacing.hpp"
#include "measure/plan.hpp"

namespace gpubench::measure {

struct piece {
  std::array<std::uint64_t, 3> first_item{};
  std::array<std::uint64_t, 3> items{1, 1, 1};
  std::vector<gb_argument> slots;  ///< per-item ranges are narrowed to this piece
};

/// Pieces that together run each item once. Only a dispatch of portable text or CPU functions is
/// ever cut; `eagerly` cuts it into several even where one would fit. Throws `unsupported`, with
/// the numbers, if the step cannot be made to fit.
std::vector<piece> split(const planned_step& step, const gb_device& device, bool eagerly = false);

/// One repeat of a step that fits, as the smallest parts that it can be cut into.
struct tiling {
  std::uint64_t tiles = 1;
  std::uint64_t tile_items = 1;
};
tiling tiling_of(const planned_step& step, const gb_device& device);

/// Pieces that run some of those tiles, which are counted along x, then y, then z.
std::vector<piece> split_tiles(const planned_step& step, const gb_device& device, tile_range tiles);

}  // namespace gpubench::measure
