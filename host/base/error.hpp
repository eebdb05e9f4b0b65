// The error that is the user's to mend.
#pragma once

#include <stdexcept>

namespace gpubench {

/// A fault in the command line, a config, an input file or an output path. It ends the command with
/// exit code 2; any other exception ends it with 1.
struct bad_input : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace gpubench
