// Not a test: what it prints depends on the machine. docs/results.md says how to run it.
#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>

#include <chrono>

#include "results/file.hpp"
#include "support/generated.hpp"

namespace gpubench::test {
namespace {

finished succeed(const words& arguments) {
  finished ended = run_host(arguments);
  if (ended.exit_code != 0) {
    throw std::runtime_error(ended.err);
  }
  return ended;
}

void time_reports() {
  const scratch_dir folder;
  for (const std::size_t cases : {10'000, 100'000}) {
    const std::string file = save(folder, "results.json", large_run(cases));
    malloc_trim(0);  // until it execs, a child counts this process's memory as its own
    for (const char* format : {"table", "markdown", "csv", "html", "gbench", "json"}) {
      const auto start = std::chrono::steady_clock::now();
      succeed({"report", file, "--format", format, "--output", "/dev/null"});
      const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
      fmt::print("{:6} cases as {:8} {:5.2f} s\n", cases, format, took.count());
    }
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    fmt::print("{:6} cases: a file of {} MiB, and at most {} MiB of memory\n", cases,
               fs::file_size(file) >> 20U, used.ru_maxrss / 1024);
  }
}

}  // namespace
}  // namespace gpubench::test

int main(int count, char** given) try {
  const gpubench::test::words arguments(given + 1, given + count);
  if (arguments == gpubench::test::words{"scale"}) {
    gpubench::test::time_reports();
  } else {
    std::fputs("usage: report_benchmark scale\n", stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
