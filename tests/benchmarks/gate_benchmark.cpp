// Not a test: what it prints depends on the machine. docs/compare.md says how to run it.
#include <fmt/format.h>

#include <cmath>

#include "results/file.hpp"
#include "results/flags.hpp"
#include "stats/samples.hpp"
#include "support/process.hpp"

namespace gpubench::test {
namespace {

constexpr int unchanged_pairs = 20;

std::string results_of(const words& sweep) {
  const finished ended = run_host(sweep + words{"--quiet"});
  if (ended.exit_code != 0) {
    throw std::runtime_error(ended.err);
  }
  return ended.out;
}

/// Counts compare's exit codes, and shows each comparison that does not end as it should.
struct exit_counts {
  int expected = 0;
  std::map<int, int> counts{{0, 0}, {3, 0}, {4, 0}};

  void compare(const std::string& before, const std::string& after) {
    const scratch_dir folder;
    const finished ended =
        run_host({"compare", folder.write("old.json", before), folder.write("new.json", after)});
    ++counts[ended.exit_code];
    if (ended.exit_code != expected) {
      fmt::print(stderr, "{}\n", ended.out.substr(0, ended.out.find("== No change shown")));
    }
  }

  void print(std::string_view what) const {
    for (const auto& [code, count] : counts) {
      fmt::print("{}: {:2} exit {}\n", what, count, code);
    }
  }
};

/// Compares each run with the one before, and every other one with a run of `slower`, if given.
void count_exits(const words& sweep, const words& slower = {}) {
  exit_counts unchanged{.expected = 0};
  exit_counts changed{.expected = 3};
  std::string before = results_of(sweep);
  for (int pair = 0; pair < unchanged_pairs; ++pair) {
    if (!slower.empty() && pair % 2 == 0) {
      changed.compare(before, results_of(slower));
    }
    std::string after = results_of(sweep);
    unchanged.compare(before, after);
    before = std::move(after);
  }
  unchanged.print("unchanged");
  if (!slower.empty()) {
    changed.print("30% more work");
  }
}

void count_exits_of_one_case(const words& options) {
  const words sweep =
      words{"--workload", "paced", "--variant", "fixed", "--size", "2048"} + options;
  count_exits(sweep + words{"--plugin-dir", BUILD_DIR "/fixtures/paced"},
              sweep + words{"--plugin-dir", BUILD_DIR "/fixtures/paced_30_percent"});
}

void print_noise(const words& sweep) {
  const results::document run = results::from_text(results_of(sweep));
  std::map<std::string, std::vector<const results::case_result*>> by_device;
  for (const results::case_result& each : run.results) {
    if (each.time && each.kernel_time()->ci95_ns) {
      by_device[each.device].push_back(&each);
      by_device["total"].push_back(&each);
    }
  }
  for (const auto& [device, cases] : by_device) {
    std::vector<double> reaches;
    std::vector<double> rounds;
    std::vector<double> log_times;
    int noisy = 0;
    for (const results::case_result* each : cases) {
      reaches.push_back(each->kernel_time()->ci95_ns->back() / each->kernel_ns() - 1);
      rounds.push_back(static_cast<double>(each->kernel_time()->rounds_ns.size()));
      log_times.push_back(std::log(each->kernel_ns()));
      noisy += has_flag(*each, results::flag::noisy) ? 1 : 0;
    }
    fmt::print(
        "{:15} median interval ±{:4.1f}%, {:3} of {:3} noisy, {:4.1f} rounds a case, geometric "
        "mean {:.1f} µs\n",
        device, 100 * stats::median(reaches), noisy, cases.size(), stats::mean(rounds),
        std::exp(stats::mean(log_times)) / 1e3);
  }
  fmt::print("{:.1f} s\n", run.run.duration_s);
}

}  // namespace
}  // namespace gpubench::test

int main(int count, char** given) try {
  using namespace gpubench::test;
  const std::map<std::string, void (*)(const words&)> modes{
      {"one-case", count_exits_of_one_case},
      {"unchanged", [](const words& sweep) { count_exits(sweep); }},
      {"noise", print_noise}};
  if (count < 2 || !modes.contains(given[1])) {
    std::fputs("usage: gate_benchmark one-case | unchanged | noise [run options]\n", stderr);
    return 2;
  }
  modes.at(given[1])({given + 2, given + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
