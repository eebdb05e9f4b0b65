// A k-d tree in double precision: the reference, which shares no method with the kernels.
#pragma once

#include <algorithm>
#include <span>

#include "position.hpp"

namespace closest_unit {

inline double squared_distance(position a, position b) {
  const double dx = double{a.x} - b.x;
  const double dy = double{a.y} - b.y;
  return dx * dx + dy * dy;
}

/// A tree is a span whose middle element splits the rest, by x and by y in turn, down to this size.
constexpr std::size_t leaf_members = 8;

inline void build_tree(std::span<member> tree, bool by_x = true) {
  if (tree.size() <= leaf_members) {
    return;
  }
  const std::size_t middle = tree.size() / 2;
  std::nth_element(tree.begin(), tree.begin() + static_cast<std::ptrdiff_t>(middle), tree.end(),
                   [=](const member& a, const member& b) {
                     return by_x ? a.place.x < b.place.x : a.place.y < b.place.y;
                   });
  build_tree(tree.first(middle), !by_x);
  build_tree(tree.subspan(middle + 1), !by_x);
}

struct match {
  const member* unit = nullptr;
  double squared = farthest;
};

/// Improves `best` with the eligible member nearest to `from`. The lowest index wins a tie.
template <class Eligible>
void search_tree(std::span<const member> tree, position from, const Eligible& eligible, match& best,
                 bool by_x = true) {
  const auto consider = [&](const member& each) {
    const double squared = squared_distance(each.place, from);
    if (squared <= best.squared && eligible(each) &&
        (best.unit == nullptr || squared < best.squared || each.index < best.unit->index)) {
      best = {&each, squared};
    }
  };
  if (tree.size() <= leaf_members) {
    std::ranges::for_each(tree, consider);
    return;
  }
  const std::size_t middle = tree.size() / 2;
  const position split = tree[middle].place;
  const double gap = by_x ? double{from.x} - split.x : double{from.y} - split.y;
  const std::span below = tree.first(middle);
  const std::span above = tree.subspan(middle + 1);
  search_tree(gap < 0 ? below : above, from, eligible, best, !by_x);
  if (gap * gap <= best.squared) {
    consider(tree[middle]);
    search_tree(gap < 0 ? above : below, from, eligible, best, !by_x);
  }
}

}  // namespace closest_unit
