// STREAM's operations as CPU functions.
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <vector>

namespace stream {

/// Numbered as in stream_operations.gbk.
enum class operation : std::uint32_t { copy, mul, add, triad, dot };

/// Elements in one item of a map, and of a sum: whole cache lines, and for a sum enough to dwarf
/// the cost of adding up its accumulators.
inline constexpr std::uint64_t map_block = 256;
inline constexpr std::uint64_t sum_block = 4096;
/// A sum is spread over at least this many accumulators.
inline constexpr std::uint64_t sum_chains = 8;

/// (a, b, result, factor, operation, whether stores bypass the cache as a 32-bit flag)
std::vector<gb_cpu_entry> map_f32_entries();
std::vector<gb_cpu_entry> map_f64_entries();

/// (a, b, one sum per item, whether to sum a * b rather than a as a 32-bit flag)
std::vector<gb_cpu_entry> sum_f32_entries();
std::vector<gb_cpu_entry> sum_f64_entries();

}  // namespace stream
