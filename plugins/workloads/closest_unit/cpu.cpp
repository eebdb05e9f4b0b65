#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <gpubench/portable/values.hpp>

#include "cpu.hpp"
#include "query_vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace closest_unit::HWY_NAMESPACE {

// All pairs. A pair is first judged by |c|^2 - 2 p.c, which takes two multiply-adds and differs
// from the squared distance only by |p|^2 and rounding. The few blocks of candidates that this
// cannot rule out are measured exactly.

/// Vectors in flight, to hide the latency of a multiply-add.
constexpr std::uint32_t chains = lanes == 1 ? 1 : 4;
/// Candidates under one test: more would share its cost, but more blocks would pass it.
constexpr std::uint32_t block = 8;
constexpr std::uint32_t least_tile = std::max(block, lanes);
/// A tile's terms then stay in the L1 cache.
constexpr std::uint32_t most_tile = 512;

/// No term of the quick test reaches 2^27, so each of its 12 roundings is at most 4.
constexpr float rounding_margin = 64;

using batch = std::array<query_vector, chains>;

/// The blocks of a tile that the quick test let through, each as its start plus the chain.
struct candidate_blocks {
  std::array<std::uint32_t, std::size_t{most_tile} / block * chains> blocks;
  std::uint32_t count = 0;
};

/// It has no branch to mispredict. The tile's length is a multiple of least_tile.
HWY_INLINE void prefilter(const batch& units, std::span<const position> tile,
                          candidate_blocks& found) {
  std::array<float, most_tile> norms;
  for (std::size_t k = 0; k < tile.size(); k += lanes) {
    floats x;
    floats y;
    hn::LoadInterleaved2(tag, &tile[k].x, x, y);
    hn::StoreU(hn::MulAdd(x, x, y * y), tag, &norms[k]);
  }
  std::array<floats, chains> x_factor;
  std::array<floats, chains> y_factor;
  std::array<floats, chains> bound;
  for (std::uint32_t c = 0; c < chains; ++c) {
    const query_vector& some = units[c];
    x_factor[c] = some.x * hn::Set(tag, -2);
    y_factor[c] = some.y * hn::Set(tag, -2);
    bound[c] =
        some.reach() + hn::Set(tag, rounding_margin) - hn::MulAdd(some.x, some.x, some.y * some.y);
  }

  std::uint32_t count = 0;
  for (std::uint32_t first = 0; first < tile.size(); first += block) {
    std::array<floats, chains> least;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < block; ++k) {
      const floats x = hn::Set(tag, tile[first + k].x);
      const floats y = hn::Set(tag, tile[first + k].y);
      const floats norm = hn::Set(tag, norms[first + k]);
      for (std::uint32_t c = 0; c < chains; ++c) {
        const floats test = hn::MulAdd(x_factor[c], x, hn::MulAdd(y_factor[c], y, norm));
        least[c] = k == 0 ? test : smaller(least[c], test);
      }
    }
    for (std::uint32_t c = 0; c < chains; ++c) {
      found.blocks[count] = first + c;
      count += hn::AllFalse(tag, hn::Lt(least[c], bound[c])) ? 0 : 1;
    }
  }
  found.count = count;
}

void all_pairs(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const field all(call);
  const auto teams = gpubench::buffer_argument<const std::uint32_t>(call, 4);
  const auto unit_at = [&](std::uint64_t i) HWY_ATTR {
    return member{all.positions[i], teams[i], static_cast<std::uint32_t>(i)};
  };
  const std::uint64_t size = teams.size();
  // On one lane, screening costs more than the branch in `measure`.
  const std::uint64_t tiled = lanes == 1 ? 0 : size - size % least_tile;
  const std::uint64_t stop = std::min((call->first_item[0] + end) * units_per_item, size);

  for (std::uint64_t first = (call->first_item[0] + begin) * units_per_item; first < stop;
       first += std::uint64_t{chains} * lanes) {
    batch units;
    for (std::uint64_t c = 0; c < chains; ++c) {
      units[c].start(first + c * lanes, stop, unit_at, all.has_enemies);
    }
    // Early tiles are short, as the neighbours found so far still change quickly.
    for (std::uint64_t start = 0, length = 0; start < tiled; start += length) {
      const std::uint64_t wanted = (start / (std::uint64_t{4} * least_tile) + 1) * least_tile;
      length = std::min({wanted, std::uint64_t{most_tile}, tiled - start});
      candidate_blocks found;
      prefilter(units, all.positions.subspan(start, length), found);
      for (const std::uint32_t each : std::span(found.blocks).first(found.count)) {
        const std::uint64_t from = start + each - each % block;
        units[each % block].measure<order::by_index>(from, from + block, unit_at);
      }
    }
    for (query_vector& some : units) {
      some.measure<order::by_index>(tiled, size, unit_at);
      all.store(some);
    }
  }
}

// The grid: the method of grid_search.gbk, with one box for a vector of units from one row.

using gpubench::portable::gb_clamp;
using gpubench::portable::gb_make_uint4;
using gpubench::portable::gb_to_float;
using gpubench::portable::gb_to_int;
using gpubench::portable::gb_to_uint;
using gpubench::portable::gb_uint;
using gpubench::portable::gb_uint4;
#define GB_FUNCTION HWY_INLINE
#include "kernels/grid.gbk"

HWY_INLINE gb_uint4 box_around(const query_vector& some, floats radius, std::uint32_t side) {
  return box_of(hn::GetLane(hn::MinOfLanes(tag, some.x - radius)),
                hn::GetLane(hn::MinOfLanes(tag, some.y - radius)),
                hn::GetLane(hn::MaxOfLanes(tag, some.x + radius)),
                hn::GetLane(hn::MaxOfLanes(tag, some.y + radius)), side);
}

void grid_rows(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const field all(call);
  const auto sorted = gpubench::buffer_argument<const member>(call, 4);
  const auto cells = gpubench::buffer_argument<const std::uint32_t>(call, 5);
  const auto side = gpubench::value_argument<std::uint32_t>(call, 6);
  const auto unit_at = [=](std::uint64_t i) HWY_ATTR -> const member& { return sorted[i]; };
  const auto starts_of = [=](std::uint64_t row) HWY_ATTR { return &cells[row * row_length(side)]; };

  for (std::uint64_t item = begin; item < end; ++item) {
    const std::uint32_t* own_row = starts_of(call->first_item[0] + item);
    for (std::uint64_t first = own_row[0]; first < own_row[side]; first += lanes) {
      query_vector some;
      some.start(first, own_row[side], unit_at, all.has_enemies);
      float limit = 1 / cells_per_length(side);
      gb_uint4 wanted = box_around(some, hn::Set(tag, limit), side);
      gb_uint4 box;
      do {
        box = wanted;
        for (std::uint32_t row = box.y; row <= box.w; ++row) {
          some.measure<order::any>(starts_of(row)[box.x], starts_of(row)[box.z + 1], unit_at);
        }
        limit *= LIMIT_GROWTH;
        const floats radius = hn::Sqrt(some.reach()) + hn::Set(tag, RADIUS_MARGIN);
        wanted = box_around(some, smaller(radius, hn::Set(tag, limit)), side);
      } while (!holds(box, wanted));
      all.store(some);
    }
  }
}

}  // namespace closest_unit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace closest_unit {
GB_HIGHWAY_ENTRIES(all_pairs)
GB_HIGHWAY_ENTRIES(grid_rows)
}  // namespace closest_unit
#endif
