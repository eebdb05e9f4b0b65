// What a workload's check lets through, found by handing it outputs that are known to be wrong.
#pragma once

#include <functional>

#include "measure/loaded_case.hpp"

namespace gpubench::measure {

/// Each function is for a case whose outputs have just passed their check, and leaves them so.

/// Rewrites one element of a buffer, given its index.
using mutation = std::function<void(std::byte*, std::uint64_t)>;

/// If the check and `finish` accept a buffer with elements [begin, end) mutated: the largest error
/// that the check saw in it.
std::optional<double> error_if_accepted(loaded_case& subject, std::size_t buffer,
                                        std::uint64_t begin, std::uint64_t end,
                                        const mutation& mutate);

/// Why the check cannot be trusted, and what to change, if it accepts a buffer that is wrong
/// throughout: zeros, the initial data, NaN, an error of a tenth, or wrong low bits.
std::optional<std::string> find_weakness(loaded_case& subject);

/// The error that the check accepts in a typical element, over the scale of the values. It is the
/// largest over the floating buffers, and nothing where none is judged element by element.
std::optional<double> find_tolerance(loaded_case& subject);

}  // namespace gpubench::measure
