#include "support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <optional>
#include <thread>

#include "base/files/input.hpp"

namespace gpubench::test {

scratch_dir::scratch_dir() {
  std::string pattern = fs::temp_directory_path() / "gpubench-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), pattern);
  }
  path_ = pattern;
}

scratch_dir::~scratch_dir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string scratch_dir::write(const std::string& name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

struct process::child {
  pid_t id;
  std::optional<int> status;

  void reap(int flags) {
    int found = 0;
    if (!status && waitpid(id, &found, flags) == id) {
      status = found;
    }
  }
};

process::process(const words& command, const environment& extra, const fs::path& working_dir) {
  std::vector<char*> argv;
  for (const std::string& word : command) {
    argv.push_back(const_cast<char*>(word.c_str()));
  }
  argv.push_back(nullptr);
  std::ofstream(streams_ / "out").close();
  std::ofstream(streams_ / "err").close();
  child_ = std::make_unique<child>(fork());
  if (child_->id < 0) {
    throw std::system_error(errno, std::generic_category(), "fork");
  }
  if (child_->id == 0) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open((streams_ / "out").c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open((streams_ / "err").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    for (const auto& [name, value] : extra) {
      setenv(name.c_str(), value.c_str(), 1);
    }
    if (chdir(working_dir.c_str()) == 0) {
      execvp(argv[0], argv.data());
    }
    std::perror(argv[0]);
    _exit(127);
  }
}

process::~process() {
  if (running()) {
    kill(id(), SIGKILL);
    child_->reap(0);
  }
}

int process::id() const { return child_->id; }

bool process::running() {
  child_->reap(WNOHANG);
  return !child_->status;
}

finished process::wait() {
  child_->reap(0);
  const int status = child_->status.value();
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          files::read_file(streams_ / "out"), files::read_file(streams_ / "err")};
}

finished run(const words& command, const environment& extra, const fs::path& working_dir) {
  return process(command, extra, working_dir).wait();
}

words host_command(const words& arguments) {
  return words{BUILD_DIR "/bin/gpubench-host"} + arguments;
}

finished run_host(const words& arguments, const environment& extra) {
  return run(host_command(arguments), extra);
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 1min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(2ms);
  }
  return true;
}

bool contains(std::string_view text, std::string_view part) { return text.contains(part); }

words operator+(words first, const words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace gpubench::test
