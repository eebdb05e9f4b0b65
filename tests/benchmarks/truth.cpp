// Prints gpubench's figures beside those of bare API loops that time the same spans.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "base/text/units.hpp"
#include "benchmarks/bare_launches.hpp"
#include "formats/table.hpp"
#include "results/file.hpp"
#include "support/process.hpp"

namespace gpubench::benchmark {
namespace {

using results::case_result;
using test::words;
using test::operator+;

constexpr const char* usage =
    "usage: truth HOST [RUN OPTION...]\n"
    "Measures with the gpubench-host at HOST, which gets the options, and then with the bare\n"
    "programs in this one's folder.\n";

constexpr const char* config = R"({
  "workloads": [
    {"name": "vector_add", "variants": ["baseline", "tuned"], "sizes": ["1k", "10M", "50M"],
     "backends": ["opencl", "cuda"]},
    {"name": "event_profiling", "sizes": ["128Ki"], "backends": ["opencl"]}
  ],
  "measure": {"phases": "kernel"}
})";

std::string output_of(const words& command) {
  const test::finished ended = test::run(command);
  if (ended.exit_code != 0) {
    throw std::runtime_error(ended.err);
  }
  return ended.out;
}

double bare_vector_add_ns(const case_result& measured) {
  const auto tuned = [&](const char* name, std::int64_t in_baseline) {
    return std::to_string(measured.tuning.contains(name) ? measured.tuning.at(name) : in_baseline);
  };
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return std::stod(output_of({folder / ("bare_" + measured.backend),
                              measured.device.substr(measured.backend.size() + 1),
                              std::to_string(measured.size), tuned("per_item", 1),
                              tuned("group", 64), std::to_string(measured.kernel_time()->batch)}));
}

void compare(const results::document& measured) {
  constexpr auto right = formats::align::right;
  formats::table table{
      {{"case"}, {"device"}, {"figure"}, {"bare", right}, {"gpubench", right}, {"ratio", right}}};
  for (const case_result& each : measured.results) {
    if (!results::was_timed(each.status)) {
      continue;
    }
    const std::string& device =
        std::ranges::find(measured.devices, each.device, &results::device_record::id)->name;
    const auto add = [&](const std::string& figure, double bare_ns, double ours_ns) {
      table.rows.push_back(
          {fmt::format("{}/{}/{}", each.workload, each.variant, text::size(each.size)), each.device,
           figure, text::duration(bare_ns), text::duration(ours_ns),
           fmt::format("{:.3f}", ours_ns / bare_ns)});
    };
    if (each.workload == "vector_add") {
      const results::phase_time& kernel = *each.kernel_time();
      add(fmt::format("kernel, batch of {}", kernel.batch), bare_vector_add_ns(each),
          kernel.median_ns);
    } else {
      const launch_costs bare = time_bare_launches(device, each.size);
      add("submit", bare.submit_ns_per_launch, each.metrics.at("submit_ns_per_launch"));
      add("query", bare.query_ns_per_event, each.metrics.at("query_ns_per_event"));
    }
  }
  formats::write_plain(std::cout, table);
}

}  // namespace
}  // namespace gpubench::benchmark

int main(int count, char** arguments) {
  using namespace gpubench;
  using namespace gpubench::benchmark;
  if (count < 2 || arguments[1][0] == '-') {
    std::cerr << usage;
    return 2;
  }
  try {
    const test::scratch_dir folder;
    const test::finished ended =
        test::run(words{arguments[1], "--config", folder.write("truth.json", config)} +
                  words(arguments + 2, arguments + count));
    if (ended.exit_code != 0) {
      std::cerr << ended.err;
    }
    compare(results::from_text(ended.out));
    return ended.exit_code;
  } catch (const std::exception& error) {
    std::cerr << "truth: " << error.what() << '\n';
    return 1;
  }
}
