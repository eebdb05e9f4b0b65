// Ctrl-C, SIGTERM and a hang-up, as an exception at the next safe point.
#pragma once

#include <exception>

namespace gpubench::system {

struct interrupted : std::exception {
  explicit interrupted(int signal) : signal(signal) {}
  int signal;
};

/// From now on these signals are noted instead of ending the process.
void catch_interrupts();

void throw_if_interrupted();

}  // namespace gpubench::system
