// What `compare` and `ab` found, as people read them.
#pragma once

#include "compare/comparison.hpp"
#include "formats/sections.hpp"

namespace gpubench::formats {

/// The count of each verdict and the warnings, then what changed, then the rest.
section_list comparison_sections(const compare::comparison_set& found);

}  // namespace gpubench::formats
