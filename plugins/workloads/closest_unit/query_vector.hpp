// A vector of units and the neighbours that they have found. Include it after
// <gpubench/cpp/highway.hpp>; it is read once per instruction set.
#include <array>

#include "position.hpp"

HWY_BEFORE_NAMESPACE();
namespace closest_unit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> tag;
constexpr hn::RebindToSigned<decltype(tag)> index_tag;
constexpr std::uint32_t lanes = hn::MaxLanes(tag);
using floats = hn::Vec<decltype(tag)>;
using integers = hn::Vec<decltype(index_tag)>;
using lane_mask = hn::Mask<decltype(tag)>;

/// Highway's Min and Max, on one lane, branch on NaN.
HWY_INLINE floats smaller(floats a, floats b) {
  return lanes == 1 ? hn::Set(tag, std::min(hn::GetLane(a), hn::GetLane(b))) : hn::Min(a, b);
}

HWY_INLINE floats larger(floats a, floats b) {
  return lanes == 1 ? hn::Set(tag, std::max(hn::GetLane(a), hn::GetLane(b))) : hn::Max(a, b);
}

/// Whether candidates come by rising index, which settles ties for free.
enum class order { by_index, any };

struct nearest {
  floats squared;
  integers index;

  template <order Order>
  HWY_INLINE void consider(lane_mask eligible, floats distance, integers candidate) {
    // Infinity never ties with `farthest`.
    const floats offered =
        hn::IfThenElse(eligible, distance, hn::Set(tag, std::numeric_limits<float>::infinity()));
    lane_mask better = hn::Lt(offered, squared);
    if constexpr (Order == order::any) {
      const lane_mask earlier = hn::RebindMask(tag, hn::Lt(candidate, index));
      better = hn::Or(better, hn::And(hn::Eq(offered, squared), earlier));
    }
    index = hn::IfThenElse(hn::RebindMask(index_tag, better), candidate, index);
    squared = smaller(offered, squared);
  }
};

struct query_vector {
  floats x, y;
  integers team, own;
  nearest ally, enemy;
  bool has_enemies;

  /// Takes `unit_at(i)` for i from `first` on. Lanes from `end` on repeat the unit before it.
  template <class Source>
  HWY_INLINE void start(std::uint64_t first, std::uint64_t end, Source unit_at,
                        bool several_teams) {
    has_enemies = several_teams;
    std::array<float, lanes> xs;
    std::array<float, lanes> ys;
    std::array<std::int32_t, lanes> teams;
    std::array<std::int32_t, lanes> indices;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      const member unit = unit_at(std::min(first + lane, end - 1));
      xs[lane] = unit.place.x;
      ys[lane] = unit.place.y;
      teams[lane] = static_cast<std::int32_t>(unit.team);
      indices[lane] = static_cast<std::int32_t>(unit.index);
    }
    x = hn::LoadU(tag, xs.data());
    y = hn::LoadU(tag, ys.data());
    team = hn::LoadU(index_tag, teams.data());
    own = hn::LoadU(index_tag, indices.data());
    ally = enemy = {hn::Set(tag, farthest), own};
  }

  /// Tries `unit_at(j)` for j in [first, last).
  template <order Order, class Source>
  HWY_INLINE void measure(std::uint64_t first, std::uint64_t last, Source unit_at) {
    floats of_use = reach();
#pragma GCC unroll 4
    for (std::uint64_t j = first; j < last; ++j) {
      const member& other = unit_at(j);
      const floats dx = hn::Set(tag, other.place.x) - x;
      const floats dy = hn::Set(tag, other.place.y) - y;
      const floats squared = hn::MulAdd(dx, dx, dy * dy);
      // One lane rarely has a use for a candidate, so there a branch pays.
      if (HWY_LIKELY(lanes == 1 && hn::GetLane(squared) > hn::GetLane(of_use))) {
        continue;
      }
      const integers index = hn::Set(index_tag, static_cast<std::int32_t>(other.index));
      const integers its_team = hn::Set(index_tag, static_cast<std::int32_t>(other.team));
      const lane_mask same = hn::RebindMask(tag, hn::Eq(its_team, team));
      const lane_mask self = hn::RebindMask(tag, hn::Eq(index, own));
      ally.consider<Order>(hn::AndNot(self, same), squared, index);
      enemy.consider<Order>(hn::Not(same), squared, index);
      of_use = reach();
    }
  }

  /// The squared distance beyond which a candidate cannot matter.
  [[nodiscard]] HWY_INLINE floats reach() const {
    return has_enemies ? larger(ally.squared, enemy.squared) : ally.squared;
  }

  HWY_INLINE void store(const nearest& found, const position* positions, float* list) const {
    std::array<float, lanes> squared;
    std::array<std::int32_t, lanes> theirs;
    std::array<std::int32_t, lanes> ours;
    hn::StoreU(found.squared, tag, squared.data());
    hn::StoreU(found.index, index_tag, theirs.data());
    hn::StoreU(own, index_tag, ours.data());
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      float* neighbour = list + neighbour_floats * ours[lane];
      std::memcpy(neighbour, &positions[theirs[lane]], sizeof(position));
      neighbour[2] = squared[lane];
    }
  }
};

/// The arguments that both CPU functions start with.
struct field {
  std::span<const position> positions;
  float* allies;
  float* enemies;
  bool has_enemies;

  explicit field(const gb_cpu_call* call)
      : positions(gpubench::buffer_argument<const position>(call, 0)),
        allies(gpubench::buffer_argument<float>(call, 1).data()),
        enemies(gpubench::buffer_argument<float>(call, 2).data()),
        has_enemies(gpubench::value_argument<std::uint32_t>(call, 3) > 1) {}

  HWY_INLINE void store(const query_vector& done) const {
    done.store(done.ally, positions.data(), allies);
    done.store(done.enemy, positions.data(), enemies);
  }
};

}  // namespace closest_unit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
