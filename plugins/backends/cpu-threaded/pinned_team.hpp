// OpenMP threads, each pinned to a core of its own.
#pragma once

#include "lib/cpu/session.hpp"

namespace gpubench::cpu {

/// Throws `unsupported` for more threads than the process may run at once, or than OpenMP gives.
/// So does its `run`, before any work, should OpenMP give fewer later.
std::unique_ptr<team> pinned_team(std::uint32_t threads);

}  // namespace gpubench::cpu
