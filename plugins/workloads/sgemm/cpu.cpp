#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <hwy/cache_control.h>

#include <array>

#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace sgemm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gpubench::buffer_argument;
using gpubench::value_argument;

constexpr hn::ScalableTag<float> tag;
constexpr std::uint64_t lanes = hn::MaxLanes(tag);
/// The sums fill three quarters of the registers: there are 32 of 16 lanes, and otherwise 16.
constexpr std::uint64_t panel_vectors = lanes == 16 ? 4 : 2;
constexpr std::uint64_t panel_columns = panel_vectors * lanes;

/// A panel holds its columns of every row of B in one run. Columns past the edge are zero.
void pack(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const float* b = buffer_argument<const float>(call, 0).data();
  float* packed = buffer_argument<float>(call, 1).data();
  const auto cut = value_argument<blocking>(call, 2);
  for (std::uint64_t slot = begin; slot < end; ++slot) {
    const std::uint64_t item = call->first_item[0] + slot;
    const std::uint64_t k = item % cut.n;
    const std::uint64_t first = item / cut.n * strip_columns;
    for (std::uint64_t column = first; column < first + strip_columns; column += panel_columns) {
      float* to = packed + column * cut.n + k * panel_columns;
      if (column + panel_columns <= cut.n) {
        std::memcpy(to, b + k * cut.n + column, sizeof(float) * panel_columns);
      } else {
        for (std::uint64_t j = 0; j < panel_columns; ++j) {
          to[j] = column + j < cut.n ? b[k * cut.n + column + j] : 0;
        }
      }
    }
  }
}

/// One band of rows by one panel, over a stretch of the inner dimension.
struct micro_tile {
  const float* a;
  const float* panel;
  float* c;
  std::uint64_t n;
  std::uint64_t rows;
  std::uint64_t columns;
  std::uint64_t depth;
  bool adds;  ///< to what C holds
};

HWY_INLINE void deposit(hn::Vec<decltype(tag)> sum, float* to, std::uint64_t count, bool adds) {
  if (count >= lanes) {
    hn::StoreU(adds ? hn::Add(sum, hn::LoadU(tag, to)) : sum, tag, to);
    return;
  }
  std::array<float, lanes> spilled;
  hn::StoreU(sum, tag, spilled.data());
  HWY_UNROLL(1) for (std::uint64_t j = 0; j < count; ++j) {
    to[j] = adds ? to[j] + spilled[j] : spilled[j];
  }
}

HWY_NOINLINE void micro_kernel(const micro_tile& at) {
  std::array<const float*, band_rows> rows;
  std::array<hn::Vec<decltype(tag)>, band_rows * panel_vectors> sums;
  for (std::uint64_t i = 0; i < band_rows; ++i) {
    rows[i] = at.a + std::min(i, at.rows - 1) * at.n;
    for (std::uint64_t column = 0; column < at.columns; column += 16) {
      hwy::Prefetch(at.c + std::min(i, at.rows - 1) * at.n + column);
    }
  }
#pragma GCC unroll 24
  for (auto& sum : sums) {
    sum = hn::Zero(tag);
  }
#pragma GCC unroll 2
  for (std::uint64_t k = 0; k < at.depth; ++k) {
    std::array<hn::Vec<decltype(tag)>, panel_vectors> from_b;
    for (std::uint64_t j = 0; j < panel_vectors; ++j) {
      from_b[j] = hn::LoadU(tag, at.panel + k * panel_columns + j * lanes);
    }
#pragma GCC unroll 24
    for (std::uint64_t i = 0; i < sums.size(); ++i) {
      sums[i] =
          hn::MulAdd(hn::Set(tag, rows[i / panel_vectors][k]), from_b[i % panel_vectors], sums[i]);
    }
  }
#pragma GCC unroll 24
  for (std::uint64_t i = 0; i < sums.size(); ++i) {
    const std::uint64_t row = i / panel_vectors;
    const std::uint64_t column = i % panel_vectors * lanes;
    if (row < at.rows && column < at.columns) {
      deposit(sums[i], at.c + row * at.n + column, at.columns - column, at.adds);
    }
  }
}

/// A thread's bands of one block share each stretch of B while it is in the cache.
void multiply(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const float* a = buffer_argument<const float>(call, 0).data();
  const float* packed = buffer_argument<const float>(call, 1).data();
  float* c = buffer_argument<float>(call, 2).data();
  const auto [n, strips, bands, blocks, depth] = value_argument<blocking>(call, 3);
  begin += call->first_item[0];
  end += call->first_item[0];

  for (std::uint64_t block = begin / bands; block * bands < end; ++block) {
    const std::uint64_t left = block * strips / blocks * strip_columns;
    const std::uint64_t right = std::min((block + 1) * strips / blocks * strip_columns, n);
    const std::uint64_t top = (std::max(begin, block * bands) - block * bands) * band_rows;
    const std::uint64_t bottom = std::min((end - block * bands) * band_rows, n);
    for (std::uint64_t k = 0; k < n; k += depth) {
      for (std::uint64_t row = top; row < bottom; row += band_rows) {
        for (std::uint64_t column = left; column < right; column += panel_columns) {
          micro_kernel({.a = a + row * n + k,
                        .panel = packed + column * n + k * panel_columns,
                        .c = c + row * n + column,
                        .n = n,
                        .rows = std::min(band_rows, n - row),
                        .columns = std::min(panel_columns, n - column),
                        .depth = std::min(depth, n - k),
                        .adds = k != 0});
        }
      }
    }
  }
}

}  // namespace sgemm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sgemm {
GB_HIGHWAY_ENTRIES(pack)
GB_HIGHWAY_ENTRIES(multiply)
}  // namespace sgemm
#endif
