// A worker's operating-system process.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace gpubench::sweep {

class worker_process {
 public:
  /// Runs this very executable again, even if its file has since been replaced. The worker
  /// inherits `socket`, and is killed when this process ends.
  worker_process(std::vector<std::string> arguments, int socket);
  worker_process(const worker_process&) = delete;
  worker_process& operator=(const worker_process&) = delete;
  /// Kills it if it still runs.
  ~worker_process();

  void send_signal(int number);
  /// Its wait status, if it ends within `patience`.
  std::optional<int> wait(std::chrono::milliseconds patience);

 private:
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace gpubench::sweep
