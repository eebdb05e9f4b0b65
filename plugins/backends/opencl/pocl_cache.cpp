#include "pocl_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>

namespace gpubench::opencl {
namespace {

namespace fs = std::filesystem;

constexpr const char* cache_variable = "POCL_CACHE_DIR";

/// PoCL runs what it finds in its cache, so a folder that another user could fill is refused.
bool make_private_folder(const fs::path& folder) {
  mkdir(folder.c_str(), S_IRWXU);
  struct stat found = {};
  return lstat(folder.c_str(), &found) == 0 && S_ISDIR(found.st_mode) &&
         found.st_uid == geteuid() && (found.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

}  // namespace

fs::path pocl_cache() {
  if (const char* chosen = std::getenv(cache_variable)) {
    return chosen;
  }
  const char* caches = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  return (caches != nullptr && *caches != '\0' ? std::string(caches)
          : home != nullptr                    ? std::string(home) + "/.cache"
                                               : "/tmp") +
         "/pocl/kcache";
}

bool can_hold_programs(const fs::path& folder) {
  std::error_code unreachable;
  fs::path nearest = fs::absolute(folder, unreachable);
  while (nearest.has_relative_path() && !fs::exists(nearest, unreachable)) {
    nearest = nearest.parent_path();
  }
  struct statvfs mount = {};
  return fs::is_directory(nearest, unreachable) && access(nearest.c_str(), W_OK | X_OK) == 0 &&
         statvfs(nearest.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) == 0;
}

void provide_pocl_cache() {
  if (std::getenv(cache_variable) != nullptr || can_hold_programs(pocl_cache())) {
    return;
  }
  // Its name is fixed, so that workers share what they compile.
  std::error_code none;
  const fs::path folder =
      fs::temp_directory_path(none) / fmt::format("gpubench-pocl-{}", geteuid());
  if (!none && can_hold_programs(folder) && make_private_folder(folder)) {
    setenv(cache_variable, folder.c_str(), 1);
  }
}

}  // namespace gpubench::opencl
