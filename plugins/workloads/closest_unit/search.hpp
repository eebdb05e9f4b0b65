// The steps of each variant.
#pragma once

#include <gpubench/cpp/shape.hpp>

#include "all_pairs.kernel.h"
#include "all_pairs_tiled.kernel.h"
#include "all_pairs_unfinished.kernel.h"
#include "cpu.hpp"
#include "grid_count.kernel.h"
#include "grid_search.kernel.h"
#include "grid_sort.kernel.h"
#include "grid_starts.kernel.h"
#include "units.hpp"

namespace closest_unit {

/// Dispatches a kernel with the signature of all_pairs.gbk, then `more`, over runs of candidates
/// that are short enough for a device's loop limit and for a display's watchdog.
inline void dispatch_all_pairs(gpubench::planner& p, const units& all, const gpubench::kernel& code,
                               std::uint32_t group,
                               const std::vector<gpubench::argument>& more = {}) {
  constexpr std::uint64_t watchdog_run = 1 << 16;
  const std::uint64_t limit = p.device().max_loop_iterations;
  const std::uint64_t run = limit == 0 ? watchdog_run : gpubench::ceil_div(limit, 2);
  for (std::uint64_t first = 0; first < p.size(); first += run) {
    std::vector<gpubench::argument> arguments{
        all.positions,
        all.teams,
        all.allies.per_item(neighbour_floats),
        all.enemies.per_item(neighbour_floats),
        static_cast<std::uint32_t>(first),
        static_cast<std::uint32_t>(std::min(first + run, p.size()))};
    arguments.insert(arguments.end(), more.begin(), more.end());
    p.dispatch(code, p.size(), arguments).group(group);
  }
}

inline void search_baseline(gpubench::planner& p, const units& all) {
  dispatch_all_pairs(p, all, all_pairs_kernel(), gpubench::fit_group(p.device(), 128));
}

inline void search_tiled(gpubench::planner& p, const units& all) {
  constexpr std::uint32_t tile = 1024;  // fits the least group memory that an API may offer
  const std::uint32_t group = gpubench::tuned_group(p, 128);
  const std::uint32_t block = p.tunable("block", 16);
  if (block < 8 || tile % block != 0) {
    throw gpubench::unsupported("block is " + std::to_string(block) +
                                "; give a power of two from 8 to " + std::to_string(tile));
  }
  gpubench::kernel code = all_pairs_tiled_kernel();
  code.constant("ENEMIES", all.team_count > 1 ? 1 : 0);
  code.constant("TILE", tile / 4).constant("BLOCK", block / 4);
  dispatch_all_pairs(p, all, code, group, {static_cast<std::uint32_t>(p.size())});
}

inline void search_tuned(gpubench::planner& p, const units& all) {
  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gpubench::kernel("all_pairs_simd").cpu(all_pairs_entries()),
               gpubench::ceil_div(p.size(), units_per_item),
               {all.positions, all.allies, all.enemies, all.team_count, all.teams})
        .group(1);
  } else if (p.can_run(GB_FORM_GROUP)) {
    search_tiled(p, all);
  } else {
    search_baseline(p, all);
  }
}

inline void search_grid(gpubench::planner& p, const units& all) {
  using pair = std::array<std::uint32_t, 2>;
  const std::uint64_t n = p.size();
  const std::uint32_t group = gpubench::tuned_group(p, 128);
  const std::uint32_t per_cell = std::max(1U, p.tunable("per_cell", 2));
  const auto side =
      static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(n) / per_cell)));

  const auto cells =
      p.scratch<std::uint32_t>("cells", std::uint64_t{side} * (side / 4 + 1) * 4 + 4);
  const auto places = p.scratch<pair>("places", n);
  const auto sorted = p.scratch<member>("sorted", n);

  p.fill(cells, 0);
  p.dispatch(grid_count_kernel(), n, {all.positions.per_item(), cells, places.per_item(), side})
      .group(group);
  p.dispatch(grid_starts_kernel(), side, {cells, side}).group(gpubench::fit_group(p.device(), 8));
  p.dispatch(grid_sort_kernel(), n,
             {all.positions.per_item(), all.teams.per_item(), places.per_item(), cells, sorted})
      .group(group);

  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gpubench::kernel("grid_search_simd").cpu(grid_rows_entries()), side,
               {all.positions, all.allies, all.enemies, all.team_count, sorted, cells, side})
        .group(1);
    return;
  }

  // A loop limit counts the iterations of all the items that run in step, which are at most 16.
  const std::uint64_t budget = gpubench::ceil_div(p.device().max_loop_iterations, 17);
  const auto unfinished = p.scratch<std::uint32_t>("unfinished", budget == 0 ? 1 : n);
  gpubench::kernel search = grid_search_kernel();
  search.constant("ENEMIES", all.team_count > 1 ? 1 : 0);
  search.constant("BUDGET", static_cast<std::int64_t>(std::min<std::uint64_t>(budget, 1 << 30)));
  p.dispatch(search, n, {sorted, cells, all.allies, all.enemies, unfinished, side}).group(group);
  if (budget != 0) {
    dispatch_all_pairs(p, all, all_pairs_unfinished_kernel(), group, {unfinished.per_item()});
  }
}

}  // namespace closest_unit
