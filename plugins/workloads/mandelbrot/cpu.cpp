// The method of mandelbrot_blocks.gbk, with enough vectors in flight to hide their latency.
#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <array>

#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace mandelbrot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> tag;
using floats = hn::Vec<decltype(tag)>;

constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t chains = lanes < 16 ? 4 : 8;  // AVX-512 has twice the registers
/// Steps between escape tests: more would share a test's cost, but an escape repeats them all.
constexpr std::uint32_t block = 16;

struct point {
  floats x, y;
};
using points = std::array<point, chains>;

HWY_INLINE void advance(points& z, const points& c) {
  for (std::size_t k = 0; k < chains; ++k) {
    z[k] = {hn::MulAdd(z[k].x, z[k].x, hn::NegMulAdd(z[k].y, z[k].y, c[k].x)),
            hn::MulAdd(z[k].x + z[k].x, z[k].y, c[k].y)};
  }
}

/// False for the NaN of a long-escaped orbit.
HWY_INLINE auto is_inside(const point& z) {
  return hn::Le(hn::MulAdd(z.x, z.x, z.y * z.y), hn::Set(tag, 4.0F));
}

/// Advances `z` by whole blocks while no point escapes, and returns the iterations done.
HWY_INLINE std::uint32_t run_blocks(points& z, const points& c) {
  std::uint32_t done = 0;
  for (points ahead = z; done < max_count; done += block, z = ahead) {
    for (std::uint32_t i = 0; i < block; ++i) {
      advance(ahead, c);
    }
    auto all_inside = is_inside(ahead[0]);
    for (std::size_t k = 1; k < chains; ++k) {
      all_inside = hn::And(all_inside, is_inside(ahead[k]));
    }
    if (!hn::AllTrue(tag, all_inside)) {
      break;
    }
  }
  return done;
}

/// Writes the results of chains * lanes points from `first` on.
HWY_INLINE void count_points(std::uint64_t first, float spacing, std::int32_t* counts,
                             float* final_x) {
  points c;
  points z;
  for (std::size_t k = 0; k < chains; ++k) {
    const floats index = hn::Set(tag, static_cast<float>(first + k * lanes)) + hn::Iota(tag, 0);
    const floats d = (hn::Set(tag, spacing) * index - hn::Set(tag, 0.5F)) * hn::Set(tag, 0.001F);
    c[k] = {d - hn::Set(tag, 0.75F), d + hn::Set(tag, 0.1F)};
    z[k] = {hn::Zero(tag), hn::Zero(tag)};
  }

  std::uint32_t done = run_blocks(z, c);
  std::array<floats, chains> count;
  count.fill(hn::Set(tag, static_cast<float>(done)));
  for (bool any = true; any && done < max_count; ++done) {
    auto any_inside = hn::FirstN(tag, 0);
    for (std::size_t k = 0; k < chains; ++k) {
      const auto inside = is_inside(z[k]);
      count[k] = hn::IfThenElse(inside, count[k] + hn::Set(tag, 1.0F), count[k]);
      any_inside = hn::Or(any_inside, inside);
    }
    any = !hn::AllFalse(tag, any_inside);
    advance(z, c);
  }

  const hn::RebindToSigned<decltype(tag)> integers;
  for (std::size_t k = 0; k < chains; ++k) {
    hn::StoreU(hn::ConvertTo(integers, count[k]), integers, counts + k * lanes);
    const auto stayed = hn::Eq(count[k], hn::Set(tag, float{max_count}));
    hn::StoreU(hn::IfThenElseZero(stayed, z[k].x), tag, final_x + k * lanes);
  }
}

void tuned(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const auto counts = gpubench::buffer_argument<std::int32_t>(call, 0);
  const auto spacing = gpubench::value_argument<float>(call, 1);
  const auto final_x = gpubench::buffer_argument<float>(call, 2);
  const auto stride = gpubench::value_argument<std::uint64_t>(call, 3);
  const std::uint64_t tiles = (counts.size() + tile_points - 1) / tile_points;
  std::array<std::int32_t, chains * lanes> spare;
  std::array<float, chains * lanes> spare_x;
  for (std::uint64_t item = begin; item < end; ++item) {
    const std::uint64_t start = (call->first_item[0] + item) * stride % tiles * tile_points;
    const std::uint64_t stop = std::min(start + tile_points, counts.size());
    for (std::uint64_t first = start; first < stop; first += spare.size()) {
      const bool fits = first + spare.size() <= stop;
      count_points(first, spacing, fits ? &counts[first] : spare.data(),
                   fits ? &final_x[first] : spare_x.data());
      if (!fits) {
        std::copy_n(spare.begin(), stop - first, &counts[first]);
        std::copy_n(spare_x.begin(), stop - first, &final_x[first]);
      }
    }
  }
}

}  // namespace mandelbrot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelbrot {
GB_HIGHWAY_ENTRIES(tuned)
}
#endif
