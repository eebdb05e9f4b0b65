// Which result of the new run answers which of the old, and what else differs between the runs.
#pragma once

#include "results/model.hpp"

namespace gpubench::compare {

/// Both null where a run lacks the case.
struct device_result {
  const results::case_result* result = nullptr;
  const results::device_record* device = nullptr;
};

struct pairing {
  device_result before;
  device_result after;
  bool has_twins = false;  ///< several devices of its model ran this case
};

/// Joins on the case, less its revision, input hashes, machine, device and what align_keys takes
/// out, and on the device model; where each run has one model on a backend, on the case alone.
/// Among devices of one model, those of the same machine are preferred, then the same card.
std::vector<pairing> pair_results(const results::document& old_run,
                                  const results::document& new_run);

/// A sentence for each difference, other than the code under test, that can move a time.
std::vector<std::string> differences(const results::document& old_run,
                                     const results::document& new_run,
                                     const std::vector<pairing>& pairs);

}  // namespace gpubench::compare
