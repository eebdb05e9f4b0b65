// The CPU function of (counts, spacing, final_x, stride), one item per tile of points.
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <vector>

namespace mandelbrot {

constexpr std::uint32_t max_count = 512;
/// Eight vectors of the widest instruction set, which are in flight together.
constexpr std::uint64_t tile_points = 128;

/// Item i takes tile i * stride, modulo their number, which shares out the long orbits evenly under
/// a static partition. The stride is a std::uint64_t with no factor in common with that number.
std::vector<gb_cpu_entry> tuned_entries();

}  // namespace mandelbrot
