#include <bit>

#include "reference.hpp"
#include "search.hpp"

namespace closest_unit {
namespace {

namespace gb = gpubench;

/// `coordinate` takes a draw that both axes share, one for this axis alone, and the axis.
template <class Coordinate>
std::function<position(gb::draw)> by_axis(Coordinate coordinate) {
  return [=](gb::draw random) {
    return position{static_cast<float>(coordinate(random, random.next(), 0)),
                    static_cast<float>(coordinate(random, random.next().next(), 1))};
  };
}

std::function<position(gb::draw)> layout_of(const gb::planner& p) {
  const std::string_view layout = p.params().text("layout");
  if (layout == "clustered") {
    // Each of 32 clusters is dense in the middle, and thins out over a 16th of the half field.
    return by_axis([seed = p.seed()](gb::draw unit, gb::draw own, std::uint64_t axis) {
      constexpr double radius = half_field / 16;
      const double centre = 2 * gb_random_unit(gb_random_bits(~seed, axis, unit.bits % 32)) - 1;
      const double offset = 2 * own.unit() - 1;
      return centre * (half_field - radius) + offset * std::abs(offset) * radius;
    });
  }
  if (layout == "lattice") {
    // At most as many sites as units, a power of two apart, so that distances are exact.
    const auto sites = static_cast<double>(std::uint64_t{1} << (std::bit_width(p.size()) - 1) / 2);
    return by_axis([=](gb::draw /*unit*/, gb::draw own, std::uint64_t /*axis*/) {
      return (2 * std::floor(own.unit() * sites) / sites - 1) * half_field;
    });
  }
  return by_axis([](gb::draw /*unit*/, gb::draw own, std::uint64_t /*axis*/) {
    return (2 * own.unit() - 1) * half_field;
  });
}

void expect_neighbours(gb::planner& p, const units& all) {
  const auto truth = std::make_shared<reference>(all);
  p.prepare_check([=] { truth->prepare(); });
  for (const relation kind : {relation::ally, relation::enemy}) {
    p.check(kind == relation::ally ? all.allies : all.enemies,
            [=](std::uint64_t begin, std::uint64_t end, gb::verdict& found) {
              truth->judge(kind, begin, end, found);
            });
  }
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  gb::require_32_bit_indices(n, neighbour_floats);
  const auto teams = static_cast<std::uint32_t>(p.params().integer("teams"));
  const units all{p.input<position>("positions", n, layout_of(p)),
                  p.input<std::uint32_t>("teams", n, gb::uniform(0U, teams - 1)),
                  p.output<float>("friends", neighbour_floats * n),
                  p.output<float>("enemies", neighbour_floats * n), teams};

  if (p.variant() == "grid") {
    search_grid(p, all);
  } else if (p.variant() == "tuned") {
    search_tuned(p, all);
  } else {
    search_baseline(p, all);
  }

  // A pair is two multiply-adds at the least. How many pairs a grid tries is not known.
  constexpr std::uint64_t unit_bytes =
      sizeof(position) + sizeof(std::uint32_t) + 2 * neighbour_floats * sizeof(float);
  p.work({.items = n, .bytes = unit_bytes * n, .flops = p.variant() == "grid" ? 0 : 4 * n * n});
  expect_neighbours(p, all);
}

}  // namespace
}  // namespace closest_unit

GB_EXPORT_WORKLOADS({
    .name = "closest_unit",
    .description = "each unit's nearest friend and nearest enemy",
    .size_unit = "units",
    .sizes = {4095},
    .variants = {{"baseline", "all pairs, one unit for each item, in groups of 128"},
                 {"tuned", "all pairs, in blocks that one test rules out"},
                 {"grid", "a grid of cells, built in each iteration"}},
    .parameters = {gpubench::integer_option("teams", "how many teams the units fall into", 3, 1,
                                            1e6),
                   gpubench::choice_option("layout", "a lattice has coincident units and ties",
                                           {"uniform", "clustered", "lattice"})},
    .tunables = {gpubench::group_tunable({32, 64, 128, 256}),
                 {"block", "candidates under one test", {8, 16, 32, 64}, "tuned"},
                 {"per_cell", "units for each cell, on average", {1, 2, 3, 4, 6}, "grid"}},
    .plan = closest_unit::plan,
})
