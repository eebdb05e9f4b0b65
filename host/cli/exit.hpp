// The exit codes that users script against.
#pragma once

#include <csignal>

#include "base/system/interrupt.hpp"

namespace gpubench::cli {

enum class exit_code {
  success = 0,
  failed = 1,  ///< a case failed, or nothing was measured or compared
  bad_input = 2,
  regression = 3,
  could_not_tell = 4,  ///< a comparison neither shows a regression nor rules one out
  interrupted = 130,
  terminated = 143,
};

inline exit_code exit_code_for(const system::interrupted& stop) {
  return stop.signal == SIGINT ? exit_code::interrupted : exit_code::terminated;
}

}  // namespace gpubench::cli
