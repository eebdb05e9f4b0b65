// How true, how quick, how decisive and how frugal measurement is on this machine.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "benchmarks/bare_cpu.hpp"
#include "results/file.hpp"
#include "stats/samples.hpp"
#include "support/process.hpp"

namespace gpubench::benchmark {
namespace {

using namespace std::chrono_literals;
using test::words;
using test::operator+;
using clock = std::chrono::steady_clock;

constexpr const char* usage =
    "usage: timing_benchmark BUILD_DIR truth|answer|alarms|power|memory [RUN OPTION...]\n"
    "       timing_benchmark BUILD_DIR gpu BACKEND\n";

double seconds_since(clock::time_point start) {
  return std::chrono::duration<double>(clock::now() - start).count();
}

class benchmarks {
 public:
  benchmarks(std::string build_dir, words options)
      : build_dir_(std::move(build_dir)), options_(std::move(options)) {}

  /// The CPU backends beside a bare loop, in turns.
  void truth() const {
    for (const auto& [threads, size] : {std::pair{0, 400},
                                        {0, 10'000},
                                        {0, 10'000'000},
                                        {1, 4096},
                                        {1, 100'000},
                                        {2, 1'000'000},
                                        {2, 50'000'000}}) {
      const words backend = threads == 0 ? words{"--backend", "cpu-scalar"}
                                         : words{"--backend", "cpu-threaded", "--param",
                                                 fmt::format("threads={}", threads)};
      std::vector<double> ratios;
      results::phase_time kernel;
      while (ratios.size() < 5) {
        kernel =
            *sweep(backend + words{"--workload", "vector_add", "--variant", "baseline", "--size",
                                   std::to_string(size), "--phases", "kernel", "--rounds", "1"})
                 .at(0)
                 .kernel_time();
        ratios.push_back(kernel.median_ns / bare_vector_add_ns(size, threads, kernel.batch));
      }
      fmt::print("{} at {}: {:.0f} ns, {:.3f} of the bare loop ({:.3f} to {:.3f})\n",
                 fmt::join(backend, " "), size, kernel.median_ns, stats::median(ratios),
                 std::ranges::min(ratios), std::ranges::max(ratios));
    }
  }

  void answer() const {
    const words small{"--workload", "vector_add", "--variant", "tuned",
                      "--size",     "1000",       "--backend"};
    for (const words& command :
         {words{"list"}, small + words{"cpu-scalar"}, small + words{"cpu-threaded"}}) {
      std::vector<double> times_s(9);
      std::ranges::generate(times_s, [&] { return timed(command).second; });
      fmt::print("{}: {:.3f} s\n", fmt::join(command, " "), stats::median(times_s));
    }
  }

  /// Time to an answer and its repeatability on a GPU.
  void gpu() const {
    const words six{
        "--workload", "vector_add", "--variant", "tuned",       "--size", "1k,10k,100k,1M,10M,50M",
        "--device",   "gpu",        "--backend", options_.at(0)};
    std::map<std::uint64_t, std::vector<double>> medians_ns;
    for (const char* phases : {"kernel", "kernel", "kernel", "kernel", "all"}) {
      const auto [ended, time_s] = timed(six + words{"--phases", phases});
      fmt::print("--phases {}: {:.2f} s\n", phases, time_s);
      for (const results::case_result& each : results::from_text(ended.out).results) {
        medians_ns[each.size].push_back(
            each.time.value().at(results::phase_kind::kernel).median_ns);
      }
    }
    for (const auto& [size, runs] : medians_ns) {
      fmt::print("size {}: {:.0f} ns, five runs within {:.2f}%\n", size, stats::median(runs),
                 100 * (std::ranges::max(runs) / std::ranges::min(runs) - 1));
    }
  }

  void alarms() const {
    const std::string plugins = build_dir_ + "/lib/gpubench";
    count_regressions({"--a", plugins, "--b", plugins, "--workload", "vector_add", "--variant",
                       "tuned", "--backend", "cpu-scalar,cpu-threaded", "--size", "1k,100k,1M"});
  }

  /// The options may set other sides, a size and a backend.
  void power() const {
    const words planted{"--a", "loops=1000", "--b", "loops=1050", "--backend", "cpu-scalar"};
    count_regressions(words{"--plugin-dir", build_dir_ + "/fixtures/paced", "--workload", "paced",
                            "--variant", "fixed"} +
                      (options_.empty() ? planted : words{}));
  }

  void memory() const {
    const words one{"--workload", "vector_add", "--variant", "tuned",
                    "--backend",  "cpu-scalar", "--rounds",  "1"};
    fmt::print("400 MB of buffers and 200 MB of outputs: {:.0f} MB\n",
               resident_mb(one + words{"--size", "50M"}).back()[1]);
    const test::scratch_dir dir;
    const auto during = resident_mb(
        one + words{"--max-time", "0.001", "--config",
                    dir.write("many.json",
                              R"({"sizes": {"from": 20000, "to": 33000, "factor": 1.00005}})")});
    for (const std::size_t tenths : {1, 5, 9}) {
      const auto [host, worker] = during.at(during.size() * tenths / 10);
      fmt::print("10,000 cases, {}0% done: worker {:.1f} MB, host {:.1f} MB\n", tenths, worker,
                 host);
    }
  }

 private:
  [[nodiscard]] words host(const words& arguments) const {
    return words{build_dir_ + "/bin/gpubench-host"} + arguments;
  }

  [[nodiscard]] std::pair<test::finished, double> timed(const words& arguments) const {
    const auto start = clock::now();
    test::finished ended = test::run(host(arguments));
    if (ended.exit_code != 0 && ended.exit_code != 3) {
      throw std::runtime_error(ended.err);
    }
    return {std::move(ended), seconds_since(start)};
  }

  [[nodiscard]] std::vector<results::case_result> sweep(const words& arguments) const {
    return results::from_text(timed(arguments + options_).first.out).results;
  }

  void count_regressions(const words& arguments) const {
    int regressions = 0;
    std::vector<double> times_s;
    while (times_s.size() < 20) {
      const auto [ended, time_s] = timed(words{"ab"} + arguments + options_);
      regressions += ended.exit_code == 3 ? 1 : 0;
      times_s.push_back(time_s);
    }
    fmt::print("{} of 20 runs exit 3; median {:.1f} s, longest {:.1f} s\n", regressions,
               stats::median(times_s), std::ranges::max(times_s));
  }

  static double peak_mb(const std::string& process) {
    std::ifstream status("/proc/" + process + "/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024 / 1e6;
  }

  /// The peaks so far of the host and of its workers, every few milliseconds.
  [[nodiscard]] std::vector<std::array<double, 2>> resident_mb(const words& arguments) const {
    std::vector<std::array<double, 2>> peaks(1);
    for (test::process running(host(arguments)); running.running();
         std::this_thread::sleep_for(5ms)) {
      std::string worker;
      std::ifstream(fmt::format("/proc/{0}/task/{0}/children", running.id())) >> worker;
      const auto [host_mb, worker_mb] = peaks.back();
      peaks.push_back({std::max(host_mb, peak_mb(std::to_string(running.id()))),
                       std::max(worker_mb, peak_mb(worker))});
    }
    return peaks;
  }

  std::string build_dir_;
  words options_;
};

}  // namespace
}  // namespace gpubench::benchmark

int main(int argc, char** argv) try {
  using gpubench::benchmark::benchmarks;
  const std::map<std::string, void (benchmarks::*)() const> parts{
      {"truth", &benchmarks::truth}, {"answer", &benchmarks::answer},
      {"gpu", &benchmarks::gpu},     {"alarms", &benchmarks::alarms},
      {"power", &benchmarks::power}, {"memory", &benchmarks::memory}};
  if (argc < 3 || !parts.contains(argv[2])) {
    std::cerr << gpubench::benchmark::usage;
    return 2;
  }
  (benchmarks(argv[1], {argv + 3, argv + argc}).*parts.at(argv[2]))();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
