// Short texts for the parts of a case's key, the same in every report.
#pragma once

#include "analysis/result_set.hpp"

namespace gpubench::analysis {

/// Revisions, input hashes, backend options and fixed counts show only where they tell cases apart.
void label_entries(result_set& all);

}  // namespace gpubench::analysis
