// Where the user has not set `rounds`: short rounds for every case, and the time that this saves
// spent on more rounds for the uncertain ones. docs/method.md explains it.
#pragma once

#include "protocol/case_request.hpp"
#include "results/accumulator.hpp"

namespace gpubench::sweep {

/// Every case gets these: the fewest whose median outlasts a disturbed one.
constexpr std::uint64_t base_rounds = 3;

/// How to sample the next round of a case that asks for `how`, and has had `earlier` rounds.
protocol::sampling adapted_sampling(protocol::sampling how, std::span<const double> earlier_ns);

/// The rounds that each case should yet get, once all have had their base rounds. `asked` is each
/// case's sampling, by index. It depends on nothing but recorded rounds, so a resumed sweep goes on
/// where it stopped.
std::vector<std::uint64_t> plan_extra_rounds(std::span<const results::case_standing> cases,
                                             std::span<const protocol::sampling> asked,
                                             bool on_processor = true);

}  // namespace gpubench::sweep
