// The report that people read, as a terminal and Markdown show it.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/sections.hpp"

namespace gpubench::formats {

/// Whether a device profile and a sweep from many nodes are shown case by case.
enum class detail { condensed, every_case };

section_list summarise(const analysis::result_set& all, detail level);

/// What a sweep prints at its end.
void write_summary(std::ostream& out, const results::document& content);

}  // namespace gpubench::formats
