#include "base/system/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace gpubench::system {
namespace {

volatile std::sig_atomic_t received = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, [](int which) { received = which; }) == SIG_IGN && number == SIGHUP) {
      std::signal(number, SIG_IGN);  // under nohup
    }
  }
}

void throw_if_interrupted() {
  if (received != 0) {
    throw interrupted(received);
  }
}

}  // namespace gpubench::system
