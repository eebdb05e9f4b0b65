// How far apart two runs of unchanged code can lie, judged from their rounds and their machines.
#pragma once

#include <span>

#include "compare/pairing.hpp"
#include "compare/verdict.hpp"

namespace gpubench::compare {

/// The greatest latency between cores that either run saw, and the least that the other did.
struct core_move {
  double near_ns = 0;
  double far_ns = 0;
};

/// A hypervisor can move cores apart and back within a run, so both may have happened.
struct core_moves {
  std::optional<core_move> apart;
  std::optional<core_move> together;
};

/// None for a device that is not several cores of a processor, or between unlike machines.
core_moves find_core_moves(const pairing& pair, const results::document& old_run,
                           const results::document& new_run);

/// Whether both runs timed the reference kernel in each of the case's rounds.
bool has_reference(const pairing& pair, results::phase_kind phase);

/// For cases of one device that have a time on both sides, in their order. They steady each other's
/// spreads, and no case's change bears on any other's.
std::vector<evidence> weigh_changes(std::span<const pairing> cases, results::phase_kind phase,
                                    const core_moves& moved);

}  // namespace gpubench::compare
