// Processors that we lack, as hwloc topologies.
#pragma once

#include <gpubench/internal/topology.hpp>
#include <map>
#include <string>

#include "support/process.hpp"

namespace gpubench::test {

using facts = std::map<std::string, std::string>;

class made_up_machine {
 public:
  /// `layout` is in hwloc's synthetic form. Sets of hardware threads are lists, such as "0-3,8".
  explicit made_up_machine(const std::string& layout);

  made_up_machine& only(const std::string& cpus);
  made_up_machine& kind(const std::string& cpus, const facts& stated, int efficiency = -1);
  made_up_machine& l2_bytes(const std::string& cpus, std::uint64_t bytes);
  made_up_machine& package(const facts& stated);

  [[nodiscard]] const topology& get() const { return machine_; }
  /// The variable that makes a program take this for the machine.
  [[nodiscard]] environment saved_in(const scratch_dir& folder) const;

 private:
  topology machine_{nullptr, &hwloc_topology_destroy};
};

}  // namespace gpubench::test
