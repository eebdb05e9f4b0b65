// The sections that the summary and the page are put together from.
#pragma once

#include "analysis/winners.hpp"
#include "formats/cells.hpp"
#include "formats/sections.hpp"

namespace gpubench::formats {

// What was run (run_tables.cpp).

/// "96 cases: 90 ok, 6 unsupported"
std::string status_counts_text(const result_set& all);

/// A sentence for each file that holds only part of a sweep, and one for unoptimised code.
std::vector<std::string> caveats(const result_set& all);

/// Like machines share a row, and so do like devices.
section machine_section(const result_set& all);
section device_section(const result_set& all);

/// The unsupported cases, those whose time needs explaining, and those that failed.
section_list status_sections(const result_set& all);

/// What --tune chose, as a config's "params".
section tuning_section(const result_set& all);

// What wins (winner_tables.cpp).

/// "between 1k and 10k" and "12.0× faster at 10M"; two empty cells for none.
std::array<std::string, 2> crossing_cells(const std::optional<analysis::crossing>& found);

section fastest_section(const result_set& all);
section crossover_section(const result_set& all);

// The device profile (profile_tables.cpp).

section profile_section(const result_set& all);
section latency_section(const result_set& all);

// Many nodes (fleet_tables.cpp).

/// Slow cards and short nodes. Nothing for a single node whose cards are all in step.
section_list fleet_sections(const result_set& all);

/// For each case and model, how its kernel time spreads over the cards.
section peer_section(const result_set& all);

}  // namespace gpubench::formats
