#include "base/system/suspension.hpp"

#include <csignal>
#include <ctime>

namespace gpubench::system {
namespace {

sigset_t continue_signal() {
  sigset_t only{};
  sigaddset(&only, SIGCONT);
  return only;
}

}  // namespace

// A blocked SIGCONT still continues the process, and stays pending. A handler would cut short the
// drivers' waits.
void watch_for_suspension() {
  const sigset_t only = continue_signal();
  pthread_sigmask(SIG_BLOCK, &only, nullptr);
}

bool was_suspended() {
  const sigset_t only = continue_signal();
  const timespec at_once{};
  return sigtimedwait(&only, nullptr, &at_once) == SIGCONT;
}

}  // namespace gpubench::system
