// Asking git what is checked out.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gpubench::system {

/// The hash of HEAD in the repository that holds `folder`. None without git, a repository or a
/// commit. It reads neither the index nor any object, so it runs no hook, filter or monitor.
std::optional<std::string> git_commit(const std::filesystem::path& folder);

}  // namespace gpubench::system
