// The limits that control groups, version 1 or 2, put on a process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace gpubench::system {

struct cgroup_limits {
  std::optional<double> cores;
  std::optional<std::uint64_t> free_memory_bytes;  ///< counting file cache that can be dropped
};

/// The tightest limits of the groups that `membership` lists, and of their ancestors.
cgroup_limits read_cgroup_limits(const std::filesystem::path& membership = "/proc/self/cgroup",
                                 const std::filesystem::path& root = "/sys/fs/cgroup");

/// The number after the word `key` in a kernel file, or the file's first word for no key.
std::optional<std::uint64_t> number_in(const std::filesystem::path& file,
                                       std::string_view key = "");

}  // namespace gpubench::system
