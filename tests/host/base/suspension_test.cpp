#include "base/system/suspension.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace gpubench::test {

TEST_CASE("a process learns once that it was stopped and continued") {
  const pid_t child = fork();
  if (child == 0) {
    system::watch_for_suspension();
    const bool before = system::was_suspended();
    raise(SIGSTOP);
    const bool after = system::was_suspended();
    _exit(!before && after && !system::was_suspended() ? 0 : 1);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, WUNTRACED) == child);
  kill(child, SIGCONT);
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(status == 0);
}

}  // namespace gpubench::test
