// What this machine has, and how much of it this process may use.
#pragma once

#include <filesystem>
#include <vector>

#include "base/json/types.hpp"

namespace gpubench::system {

/// Hardware threads, within the affinity mask, the cgroup's quota and what Slurm granted.
unsigned usable_cores();

/// What can still be allocated, within free memory, the cgroup's limit and the address-space limit.
std::uint64_t available_memory_bytes();

/// The last-level caches that this many threads reach from their places; 0 threads stands for all.
std::uint64_t last_level_cache_bytes(unsigned threads);

std::string machine_name();
/// What results record of it.
struct machine_record {
  std::string name;
  std::string processor;
  std::uint64_t cores = 0;  ///< hardware threads that the run was allowed
  std::uint64_t memory_bytes = 0;
  std::string os;
  std::optional<std::string> governor;
  double load = 0;
  std::vector<double> core_latency_ns;  ///< a cache line's round trip, before and after the run
};
GB_JSON_FIELDS(machine_record, name, processor, cores, memory_bytes, os, governor, load,
               core_latency_ns)

machine_record describe_machine();

std::optional<std::string> environment(const char* name);

/// The prefix that this executable is installed under, wherever it has been moved.
std::filesystem::path install_prefix();

}  // namespace gpubench::system
