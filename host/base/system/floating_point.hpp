// The calling thread's floating-point mode, which a library can change as it loads or runs.
#pragma once

#include <cfenv>
#include <limits>

namespace gpubench::system {

/// Rounding to nearest, with subnormal numbers kept and no traps.
inline bool has_default_floating_point_mode() {
  if (std::fegetround() != FE_TONEAREST || fegetexcept() > 0) {
    return false;
  }
  // fegetround reads only one of x86's two rounding modes, and nothing portable reads the rest.
  const volatile float one = 1;
  const volatile float least = std::numeric_limits<float>::denorm_min();
  return least * 2 != 0 && one + least == one && one - least == one;
}

inline void restore_default_floating_point_mode() { std::fesetenv(FE_DFL_ENV); }

}  // namespace gpubench::system
