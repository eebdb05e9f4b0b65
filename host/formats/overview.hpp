// The parts of a report that surround its figures.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/sections.hpp"

namespace gpubench::report {

/// "96 cases: 90 ok, 6 unsupported"
std::string tally_text(const result_set& all);

/// A sentence for each file that holds only part of a sweep.
std::vector<std::string> caveats(const result_set& all);

/// Like machines share a row, and so do like devices.
section machine_section(const result_set& all);
section device_section(const result_set& all);

section failure_section(const result_set& all);
section unsupported_section(const result_set& all);

/// What --tune chose, as a config's "params".
section tuning_section(const result_set& all);

}  // namespace gpubench::report
