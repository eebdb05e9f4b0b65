// The report that people read, as a terminal and Markdown show it.
#pragma once

#include <iosfwd>

#include "formats/sections.hpp"
#include "results/model.hpp"

namespace gpubench::report {

struct result_set;

/// Without `every_case`, a device profile and a sweep from many nodes are condensed.
page summarise(const result_set& all, bool every_case);

/// What a sweep prints at its end.
void write_summary(std::ostream& out, const results::document& content);

}  // namespace gpubench::report
