// Runs the core workloads through a gpubench-host and prints their speed-ups beside the targets.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "base/text/units.hpp"
#include "benchmarks/bare_launches.hpp"
#include "core_cpu.json.h"
#include "core_gpu.json.h"
#include "formats/table.hpp"
#include "results/file.hpp"
#include "support/process.hpp"

namespace gpubench::benchmark {
namespace {

using results::case_result;
using test::words;
using test::operator+;

constexpr const char* usage =
    "usage: core_ratios HOST cpu|gpu [RUN OPTION...]\n"
    "Measures the devices of that kind with the gpubench-host at HOST, which gets the options.\n"
    "Exits 0 if every case ran and every target was met, and 1 if not.\n";

constexpr std::uint64_t mebi = 1 << 20;

/// A speed-up of `variant` over baseline.
struct target {
  const char* workload;
  const char* variant;
  std::uint64_t size;
  double least;
};

const std::vector<target> threaded_targets{{"mandelbrot", "tuned", mebi, 30},
                                           {"a_sin_b", "tuned", mebi, 30},
                                           {"closest_unit", "tuned", 65535, 50},
                                           {"closest_unit", "grid", 65535, 1000}};
const std::vector<target> opencl_cpu_targets{{"mandelbrot", "tuned", mebi, 4},
                                             {"a_sin_b", "tuned", mebi, 4},
                                             {"closest_unit", "tuned", 65535, 4},
                                             {"closest_unit", "grid", 65535, 200}};
const std::vector<target> opencl_gpu_targets{{"scale_bias", "tuned", 256 * mebi, 4.5},
                                             {"vector_add", "tuned", 256 * mebi, 3},
                                             {"mandelbrot", "tuned", 16 * mebi, 2},
                                             {"closest_unit", "tuned", 65535, 4},
                                             {"closest_unit", "grid", 65535, 50}};

/// How many times as long as through OpenCL a tuned workload may take on the same GPU.
const std::map<std::string, double> api_allowances{{"gl", 1.25}, {"vulkan", 1.15}, {"cuda", 1.02}};

double kernel_ns(const case_result& timed) { return timed.kernel_ns(); }

bool is_f64(const case_result& each) { return test::contains(each.id, "type=f64"); }

class comparisons {
 public:
  explicit comparisons(results::document measured) : measured_(std::move(measured)) {
    std::erase_if(measured_.results, [](const case_result& each) { return !each.time; });
  }

  /// Prints the table, and returns whether every target in it was met.
  bool report() {
    for (const results::device_record& device : measured_.devices) {
      const bool on_gpu = device.kind == results::device_kind::gpu;
      if (device.backend == "cpu-threaded") {
        speed_ups(threaded_targets, device.id, "cpu-scalar:0");
      } else if (device.backend == "opencl") {
        speed_ups(on_gpu ? opencl_gpu_targets : opencl_cpu_targets, device.id, device.id);
        sine_bandwidth(device.id);
        launch_overhead(device);
      } else if (on_gpu && api_allowances.contains(device.backend)) {
        against_opencl(device);
      }
      least_gains(device.id);
    }
    formats::write_plain(std::cout, table_);
    return all_met_;
  }

 private:
  /// The same case as `like` on `device` in `variant`, or null.
  [[nodiscard]] const case_result* twin(const case_result& like, const std::string& device,
                                        const std::string& variant) const {
    const auto found = std::ranges::find_if(measured_.results, [&](const case_result& each) {
      return each.device == device && each.variant == variant && each.workload == like.workload &&
             each.size == like.size && is_f64(each) == is_f64(like);
    });
    return found == measured_.results.end() ? nullptr : &*found;
  }

  [[nodiscard]] const case_result* find(const std::string& device, const target& wanted) const {
    return twin({.workload = wanted.workload, .size = wanted.size}, device, wanted.variant);
  }

  /// A row that asks for `theirs_ns` over `ours_ns` to be at least `least`.
  void add(const case_result& subject, const std::string& against, double ours_ns, double theirs_ns,
           double least) {
    const double ratio = theirs_ns / ours_ns;
    all_met_ = all_met_ && ratio >= least;
    table_.rows.push_back(
        {subject.device,
         fmt::format("{} {}{}", subject.workload, subject.variant, is_f64(subject) ? " f64" : ""),
         text::size(subject.size), text::duration(ours_ns), against, text::duration(theirs_ns),
         text::significant(ratio), text::significant(least), ratio >= least ? "met" : "MISSED"});
  }

  void speed_ups(const std::vector<target>& targets, const std::string& device,
                 const std::string& baseline_device) {
    for (const target& each : targets) {
      const case_result* ours = find(device, each);
      if (const auto* baseline =
              ours != nullptr ? twin(*ours, baseline_device, "baseline") : ours) {
        const bool narrow = device != baseline_device && ours->kernels.back().note != "avx512";
        add(*ours, baseline_device + " baseline", kernel_ns(*ours), kernel_ns(*baseline),
            narrow ? each.least / 2 : each.least);
      }
    }
  }

  /// Both move the same bytes.
  void sine_bandwidth(const std::string& device) {
    const case_result* sine = find(device, {"a_sin_b", "tuned", 256 * mebi});
    const case_result* sum = find(device, {"vector_add", "tuned", 256 * mebi});
    if (sine != nullptr && sum != nullptr) {
      add(*sine, "vector_add tuned", kernel_ns(*sine), kernel_ns(*sum), 0.97);
    }
  }

  void launch_overhead([[maybe_unused]] const results::device_record& device) {
#if HAVE_GPU_BACKENDS
    for (const case_result& each : measured_.results) {
      if (each.device == device.id && each.workload == "event_profiling") {
        const launch_costs bare = time_bare_launches(device.name, each.size);
        add(each, "bare loop, submit", each.metrics.at("submit_ns_per_launch"),
            bare.submit_ns_per_launch, 1 / 1.1);
        add(each, "bare loop, query", each.metrics.at("query_ns_per_event"),
            bare.query_ns_per_event, 1 / 1.1);
      }
    }
#endif
  }

  /// At the sizes that fill a GPU.
  void against_opencl(const results::device_record& device) {
    for (const results::device_record& other : measured_.devices) {
      const bool same_card = !device.uuid || !other.uuid || device.uuid == other.uuid;
      if (other.backend != "opencl" || !same_card) {
        continue;
      }
      for (const case_result& each : measured_.results) {
        const bool large = each.size >= (each.workload == "closest_unit" ? 65535 : 16 * mebi);
        const case_result* theirs = twin(each, other.id, "tuned");
        if (each.device == device.id && each.variant == "tuned" && large && theirs != nullptr) {
          add(each, other.id + " tuned", kernel_ns(each), kernel_ns(*theirs),
              1 / api_allowances.at(device.backend));
        }
      }
    }
  }

  /// For each workload, the case in which tuned gains least over baseline.
  void least_gains(const std::string& device) {
    using pair = std::pair<const case_result*, const case_result*>;
    const auto gain = [](pair both) { return kernel_ns(*both.second) / kernel_ns(*both.first); };
    std::map<std::string, pair> worst;
    for (const case_result& each : measured_.results) {
      const pair both{&each, twin(each, device, "baseline")};
      if (each.device == device && each.variant == "tuned" && both.second != nullptr) {
        pair& held = worst.try_emplace(each.workload, both).first->second;
        held = gain(both) < gain(held) ? both : held;
      }
    }
    for (const auto& [workload, both] : worst) {
      add(*both.first, "baseline, worst size", kernel_ns(*both.first), kernel_ns(*both.second),
          1 / 1.05);
    }
  }

  results::document measured_;
  formats::table table_{{{"device"},
                         {"case"},
                         {"size", formats::align::right},
                         {"time", formats::align::right},
                         {"against"},
                         {"its time", formats::align::right},
                         {"speed-up", formats::align::right},
                         {"target", formats::align::right},
                         {""}}};
  bool all_met_ = true;
};

bool run(const std::string& host, const std::string& kind, const words& options) {
  const test::scratch_dir folder;
  const std::string config =
      folder.write("config.json", kind == "gpu" ? core_gpu_json.text : core_cpu_json.text);
  const test::finished ended =
      test::run(words{host, "--config", config, "--device", kind} + options);
  std::cerr << ended.err;
  if (ended.out.empty()) {
    throw std::runtime_error(fmt::format("{} gave no results (exit {})", host, ended.exit_code));
  }
  const results::document measured = results::from_text(ended.out);
  for (const results::device_record& device : measured.devices) {
    std::cout << device.id << " is " << device.name << '\n';
  }
  return comparisons(measured).report() && ended.exit_code == 0;
}

}  // namespace
}  // namespace gpubench::benchmark

int main(int count, char** values) try {
  const gpubench::test::words given(values + 1, values + count);
  if (given.size() < 2 || (given[1] != "cpu" && given[1] != "gpu")) {
    std::cerr << gpubench::benchmark::usage;
    return 2;
  }
  return gpubench::benchmark::run(given[0], given[1], {given.begin() + 2, given.end()}) ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "core_ratios: " << failure.what() << '\n';
  return 1;
}
