// CPU functions. Their arguments start with (positions, allies, enemies, team count).
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <vector>

namespace closest_unit {

/// Four vectors of the widest instruction set, which the search keeps in flight together.
constexpr std::uint64_t units_per_item = 64;

/// Also takes (teams). One item for every units_per_item units.
std::vector<gb_cpu_entry> all_pairs_entries();

/// Also takes (sorted, cells, side), as grid_search.gbk does. One item for each row of cells.
std::vector<gb_cpu_entry> grid_rows_entries();

}  // namespace closest_unit
