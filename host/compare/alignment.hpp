// Making the keys of one case equal in two builds, or two checkouts.
#pragma once

#include "results/case_key.hpp"

namespace gpubench::compare {

/// Takes out of each side's keys what cannot tell its cases apart, and would keep them from
/// pairing:
/// - a parameter or a backend's option that the other side lacks, if it has only one value;
/// - the folder that all the files given to one parameter lie under.
void align_keys(std::vector<results::case_key>& before, std::vector<results::case_key>& after);

/// A sentence for each parameter and option that only one of two paired cases has.
std::vector<std::string> one_sided_settings(const results::case_key& before,
                                            const results::case_key& after);

}  // namespace gpubench::compare
