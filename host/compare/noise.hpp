// How far apart two runs of unchanged code can lie, judged from their rounds and their machines.
#pragma once

#include <span>

#include "compare/core_moves.hpp"
#include "compare/verdict.hpp"

namespace gpubench::compare {

/// Whether both runs timed the reference kernel in each of the case's rounds.
bool has_reference(const pairing& pair, results::phase_kind phase);

/// For cases of one device that have a time on both sides, in their order, each with its moves.
/// They steady each other's spreads, and no case's change bears on any other's.
std::vector<evidence> weigh_changes(std::span<const pairing> cases, results::phase_kind phase,
                                    std::span<const core_moves> moves);

}  // namespace gpubench::compare
