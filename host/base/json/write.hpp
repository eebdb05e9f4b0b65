// A tree to strict JSON text: doubles in their shortest exact form, and null for any not finite.
#pragma once

#include "base/json/parse.hpp"

namespace gpubench::json {

/// The outer `spread_levels` levels get a line for each element; the rest stays on one line.
std::string write(const value& tree, int spread_levels = 0);

}  // namespace gpubench::json
