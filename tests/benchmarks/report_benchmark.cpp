// Not a test: what it prints depends on the machine. docs/results.md and docs/compare.md say how to
// run it.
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

results::document slowed(results::document run, double factor) {
  for (results::case_result& each : run.results) {
    if (const results::phase_time* time = each.kernel_time()) {
      std::vector<double> rounds_ns = time->rounds_ns;
      for (double& ns : rounds_ns) {
        ns *= factor;
      }
      set_phase(each, results::phase_kind::kernel, rounds_ns);
    }
  }
  return run;
}

/// Compares each of 21 real runs with the one before, as it is and with all its times stretched.
void count_alarms(const words& sweep) {
  constexpr int comparisons = 20;
  const scratch_dir folder;
  std::map<double, int> alarms{{1, 0}, {1.1, 0}, {1.25, 0}, {1.5, 0}, {2, 0}};
  std::string before = folder.write("old.json", succeed(sweep).out);
  for (int i = 0; i < comparisons; ++i) {
    const results::document after = results::from_text(succeed(sweep).out);
    for (auto& [factor, count] : alarms) {
      count += run_host({"compare", before, save(folder, "new.json", slowed(after, factor))})
                           .exit_code == 3
                   ? 1
                   : 0;
    }
    before = save(folder, "old.json", after);
  }
  for (const auto& [factor, count] : alarms) {
    fmt::print("every case {:3.0f}% slower: {} of {} exit 3\n", 100 * (factor - 1), count,
               comparisons);
  }
}

}  // namespace
}  // namespace gpubench::test

int main(int count, char** given) try {
  const gpubench::test::words arguments(given + 1, given + count);
  if (arguments == gpubench::test::words{"scale"}) {
    gpubench::test::time_reports();
  } else if (!arguments.empty() && arguments[0] == "alarms") {
    gpubench::test::count_alarms({arguments.begin() + 1, arguments.end()});
  } else {
    std::fputs("usage: report_benchmark scale | alarms [run options]\n", stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
