#include "base/system/cgroup.hpp"

#include <charconv>
#include <fstream>

namespace gpubench::system {
namespace {

namespace fs = std::filesystem;

template <class T>
void tighten(std::optional<T>& limit, T found) {
  limit = std::min(limit.value_or(found), found);
}

void read_quota(const fs::path& group, cgroup_limits& limits) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) {
    tighten(limits.cores, quota / period);
  }
}

struct memory_names {
  const char* limit_file;
  const char* usage_file;
  const char* inactive_cache_key;
  const char* active_cache_key;
};

/// Usage takes in a group's descendants. In version 1, only the statistics named "total" do.
constexpr memory_names version_1{"memory.limit_in_bytes", "memory.usage_in_bytes",
                                 "total_inactive_file", "total_active_file"};
constexpr memory_names version_2{"memory.max", "memory.current", "inactive_file", "active_file"};

void read_memory(const fs::path& group, const memory_names& names, cgroup_limits& limits) {
  if (const auto limit = number_in(group / names.limit_file)) {
    const std::uint64_t droppable =
        number_in(group / "memory.stat", names.inactive_cache_key).value_or(0) +
        number_in(group / "memory.stat", names.active_cache_key).value_or(0);
    const std::uint64_t usage = number_in(group / names.usage_file).value_or(0);
    tighten(limits.free_memory_bytes,
            *limit - std::min(*limit, usage - std::min(usage, droppable)));
  }
}

}  // namespace

std::optional<std::uint64_t> number_in(const fs::path& file, std::string_view key) {
  std::ifstream in(file);
  std::string word;
  while (!key.empty() && in >> word && word != key) {
  }
  std::uint64_t number = 0;
  if (in >> word &&
      std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc{}) {
    return number;
  }
  return std::nullopt;
}

cgroup_limits read_cgroup_limits(const fs::path& membership, const fs::path& root) {
  cgroup_limits limits;
  std::ifstream in(membership);
  // Each line is "number:controllers:path"; version 2 names no controller.
  for (std::string number, controllers, path; std::getline(in, number, ':') &&
                                              std::getline(in, controllers, ':') &&
                                              std::getline(in, path);) {
    if (!controllers.empty() && controllers != "memory" && !controllers.starts_with("cpu")) {
      continue;
    }
    for (fs::path inner = fs::path(path).relative_path();; inner = inner.parent_path()) {
      const fs::path group = root / controllers / inner;
      read_quota(group, limits);
      read_memory(group, version_2, limits);
      read_memory(group, version_1, limits);
      if (inner.empty()) {
        break;
      }
    }
  }
  return limits;
}

}  // namespace gpubench::system
