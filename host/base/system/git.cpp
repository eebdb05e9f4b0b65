#include "base/system/git.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <vector>

#include "base/files/descriptor.hpp"
#include "base/system/machine.hpp"

namespace gpubench::system {
namespace {

/// Git answers in a few milliseconds, unless a network file system hangs.
constexpr int patience_ms = 2000;

std::vector<char*> as_c_list(std::vector<std::string>& texts) {
  std::vector<char*> list(texts.size() + 1, nullptr);
  std::ranges::transform(texts, list.begin(), [](std::string& each) { return each.data(); });
  return list;
}

}  // namespace

std::optional<std::string> git_commit(const std::filesystem::path& folder) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return std::nullopt;
  }
  const files::descriptor answer(ends[0]);
  files::descriptor output(ends[1]);
  std::vector<std::string> command{"git", "-C", folder, "rev-parse", "--verify", "--quiet", "HEAD"};
  // Only where the user's settings are: under a hook, GIT_DIR would name another repository.
  std::vector<std::string> variables;
  for (const char* name : {"HOME", "XDG_CONFIG_HOME", "GIT_CEILING_DIRECTORIES"}) {
    if (const auto value = environment(name)) {
      variables.push_back(name + ('=' + *value));
    }
  }
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t git = 0;
  const int error = posix_spawnp(&git, "git", &streams, nullptr, as_c_list(command).data(),
                                 as_c_list(variables).data());
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    return std::nullopt;
  }
  output = files::descriptor();

  std::string line(128, '\0');  // a SHA-256 hash has 64 digits
  pollfd ready{.fd = answer.get(), .events = POLLIN};
  const bool in_time = poll(&ready, 1, patience_ms) > 0;
  const bool answered = in_time && read(answer.get(), line.data(), line.size()) > 0;
  if (!in_time) {
    kill(git, SIGKILL);
  }
  waitpid(git, nullptr, 0);
  const std::size_t digits = line.find_first_not_of("0123456789abcdef");
  return answered && digits > 0 && digits == line.find('\n') ? std::optional(line.substr(0, digits))
                                                             : std::nullopt;
}

}  // namespace gpubench::system
