// One executable is two programs, and only this file sees both: the commands, and the worker.
#include <fcntl.h>

#include <csignal>

#include "cli/commands.hpp"
#include "protocol/messages.hpp"
#include "worker/serve.hpp"

int main(int argc, char** argv) {
  // A file that took the number of a closed standard stream would be printed into.
  for (int stream = 0; stream <= 2; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDONLY);
    }
  }
  // A closed pipe or a file-size limit must fail the write, and not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (argc > 1 && std::string_view(argv[1]) == gpubench::protocol::worker_flag) {
    gpubench::worker::serve({argv + 2, argv + argc});
  }
  return static_cast<int>(gpubench::cli::execute({argv + 1, argv + argc}));
}
