// In GLSL ES a const must be known at compile time; in portable text it is any read-only variable.
#pragma once

#include <string>

namespace gpubench::glsl {

/// Blanks each `const`, but for those of the variables that an array's length depends on.
std::string without_run_time_consts(std::string text);

}  // namespace gpubench::glsl
