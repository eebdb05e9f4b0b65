// The table's shape, and the CPU function of (table, sums, stride in words, visits) that reads it.
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <vector>

namespace local_bandwidth {

/// The table takes about 8 KiB, which fits any L1 cache and any group memory.
inline constexpr std::uint32_t rows = 8;
inline constexpr std::uint32_t width_words = 256;
/// One cache line, and the widest vector: the sums in one item of the CPU function.
inline constexpr std::uint32_t line_words = 16;
/// The spare line keeps the rows of a column out of each other's cache sets.
inline constexpr std::uint32_t pitch_words = width_words + line_words;

std::vector<gb_cpu_entry> sum_columns_entries();

}  // namespace local_bandwidth
