#include "sweep/worker_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <initializer_list>
#include <system_error>
#include <thread>

namespace gpubench::sweep {

using namespace std::chrono_literals;

worker_process::worker_process(std::vector<std::string> arguments, int socket) {
  std::vector<char*> words(arguments.size() + 2, nullptr);
  words[0] = program_invocation_name;
  std::ranges::transform(arguments, &words[1], [](std::string& each) { return each.data(); });
  std::signal(SIGCHLD, SIG_DFL);  // if it came to us ignored, no status could be had
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  }
  if (id_ == 0) {
    // A terminal or a scheduler signals every process; the parent decides what follows.
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      std::signal(number, SIG_IGN);
    }
    fcntl(socket, F_SETFD, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
      execv("/proc/self/exe", words.data());
    }
    _exit(1);
  }
}

worker_process::~worker_process() {
  send_signal(SIGKILL);
  wait(10s);  // a process that is stuck inside a driver may never end, and must not hold us
}

void worker_process::send_signal(int number) {
  if (!wait(0ms)) {
    kill(id_, number);
  }
}

std::optional<int> worker_process::wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (int status = 0; !status_; std::this_thread::sleep_for(200us)) {
    if (waitpid(id_, &status, WNOHANG) == id_) {
      return status_ = status;
    }
    if (std::chrono::steady_clock::now() >= deadline) {
      break;
    }
  }
  return status_;
}

}  // namespace gpubench::sweep
