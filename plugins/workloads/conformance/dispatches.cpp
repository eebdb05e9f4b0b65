// Which items run, what they are told of their places, and dispatches that the host has to split.
#include <array>

#include "group_places.kernel.h"
#include "group_spread.kernel.h"
#include "places.kernel.h"
#include "spread.kernel.h"
#include "variants.hpp"

namespace gpubench::conformance {
namespace {

using triple = std::array<std::uint64_t, 3>;

triple place_of(std::uint64_t index, const extent& box) {
  return {index % box.x, index / box.x % box.y, index / box.x / box.y};
}

step& add_places(planner& p, const char* name, extent items) {
  const extent box(items.x + 1, items.y + 1, items.z + 1);
  const auto places = p.output<word>(name, 4ULL * as_value(box.x * box.y * box.z));
  p.expect(places, [=](std::uint64_t i) {
    const triple at = place_of(i / 4, box);
    const bool runs = at[0] < items.x && at[1] < items.y && at[2] < items.z;
    return exactly(runs ? static_cast<double>(i % 4 < 3 ? at[i % 4] : 1) : 0);
  });
  p.fill(places, 0);
  return p.dispatch(places_kernel(), items, {as_value(box.x), as_value(box.y), places});
}

/// Group kernels run whole groups, so the output covers `items` rounded up.
void add_group_places(planner& p, const char* name, extent items, const triple& sides) {
  const auto whole = [](std::uint64_t count, std::uint64_t side) {
    return ceil_div(count, side) * side;
  };
  const extent box(whole(items.x, sides[0]), whole(items.y, sides[1]), whole(items.z, sides[2]));
  const auto places = p.output<word>(name, 12ULL * as_value(box.x * box.y * box.z));
  p.dispatch(kernel(group_places_kernel()).constant("SPACING", 3), items,
             {as_value(box.x), as_value(box.y), places})
      .group(as_value(sides[0]), as_value(sides[1]), as_value(sides[2]));
  p.expect(places, [=](std::uint64_t i) {
    const std::uint64_t row = i / 4 % 3;
    const std::uint64_t axis = i % 4;
    if (axis == 3) {
      return exactly(static_cast<double>(sides[row]));
    }
    const std::uint64_t at = place_of(i / 12, box)[axis];
    const triple rows{at, sides[axis] - 1 - at % sides[axis], at / sides[axis]};
    return exactly(static_cast<double>(rows[row]));
  });
}

}  // namespace

void plan_places(planner& p) {
  add_places(p, "line", p.size());
  add_places(p, "plane", {5, p.size()});
  add_places(p, "box", {p.size(), 3, 7}).group(4, 2, 4);
}

void plan_group_places(planner& p) { add_group_places(p, "box", {p.size(), 5, 3}, {8, 4, 2}); }

void plan_many_groups(planner& p) {
  const std::uint64_t groups = 65'535 + p.size();
  add_places(p, "along_x", 2 * groups - 1).group(2);
  add_places(p, "along_y", {1, groups}).group(2);
  add_places(p, "along_z", {1, 1, groups}).group(2);
  if (p.can_run(GB_FORM_GROUP)) {
    add_group_places(p, "groups_along_x", 2 * groups, {2, 1, 1});
    add_group_places(p, "groups_along_y", {2, groups}, {2, 1, 1});
  }
}

void plan_large_binding(planner& p) {
  constexpr std::uint32_t group = 64;
  constexpr std::uint64_t cheap_bytes = 256ULL << 20U;
  const std::uint64_t n = as_value((p.size() / group + 2) * group);
  const std::uint64_t limit_bytes = p.device().max_binding_bytes;
  const bool within_reach =
      limit_bytes != 0 && limit_bytes <= cheap_bytes && p.device().max_buffer_bytes != limit_bytes;
  const auto stride = as_value(within_reach ? limit_bytes / sizeof(word) / n + 1 : 3);

  const auto values = p.input<word>("values", n, random_bits<word>);
  const auto large = p.scratch<word>("large", n * stride);
  const auto result = p.output<word>("result", n);
  p.dispatch(spread_kernel(), n, {1U, stride, values.per_item(), large.per_item(stride)})
      .group(group);
  p.dispatch(p.can_run(GB_FORM_GROUP) ? group_spread_kernel() : spread_kernel(), n,
             {stride, 1U, large.per_item(stride), result.per_item()})
      .group(group);
  p.expect(result, [=](std::uint64_t i) { return exactly(static_cast<word>(values[i] + 2 * i)); });
}

}  // namespace gpubench::conformance
