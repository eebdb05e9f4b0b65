// Findings as people read them.
#pragma once

#include "compare/comparison.hpp"
#include "formats/sections.hpp"

namespace gpubench::compare {

/// The count of each verdict and the warnings, then what changed, then the rest.
report::page present(const findings& found);

}  // namespace gpubench::compare
