// The config that a sweep records: one that gives the same cases again, with nothing left to
// choose.
#pragma once

#include "sweep/selection.hpp"

namespace gpubench::sweep {

class resolved_config {
 public:
  explicit resolved_config(const selection& entries) : entries_(entries) {}

  /// These two entries make cases on this device. An entry that makes none is left out.
  void note(const chosen_workload& workload, const chosen_backend& backend,
            const device_entry& device);

  [[nodiscard]] json::raw text() const;

 private:
  const selection& entries_;
  std::map<const chosen_workload*, std::set<std::string>> backends_;
  std::map<const chosen_backend*, std::set<std::string>> devices_;
};

}  // namespace gpubench::sweep
