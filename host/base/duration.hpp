// Spans of time, with fractions.
#pragma once

#include <chrono>

namespace gpubench {

using nanoseconds = std::chrono::duration<double, std::nano>;
using seconds = std::chrono::duration<double>;

}  // namespace gpubench
