// Doubles in GLSL, spelt so that every driver reads them exactly.
#pragma once

#include <string>
#include <string_view>

namespace gpubench::glsl {

/// Spells each `GB_F64(1.5)` by its bits, since NVIDIA's GL reads some decimals one ulp off. One
/// whose argument is no literal stays as it is.
std::string with_f64_literals(std::string_view text);

}  // namespace gpubench::glsl
