#pragma once

#include <doctest/doctest.h>

#include "support/process.hpp"

namespace gpubench::test {

/// The command's standard output. The test ends unless it succeeds.
inline std::string must_run(const words& command, const fs::path& working_dir,
                            const environment& extra = {}) {
  const finished ended = run(command, extra, working_dir);
  REQUIRE_MESSAGE(ended.exit_code == 0, command[0], " ", command[1], ":\n", ended.out, ended.err);
  return ended.out;
}

}  // namespace gpubench::test
