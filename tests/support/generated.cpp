#include "support/generated.hpp"

#include <algorithm>

#include "results/file.hpp"
#include "stats/samples.hpp"

namespace gpubench::test {

results::document empty_run(const std::string& machine) {
  results::document run;
  run.run = {"1.0.0", "2030-01-01T00:00:00Z", 1, true};
  run.machines = {{machine, "Example CPU", 8, 1U << 30U, "Linux"}};
  run.devices = {
      {.id = "plain:0",
       .machine = machine,
       .backend = "plain",
       .name = "Example CPU",
       .reference = true},
      {.id = "threads:0", .machine = machine, .backend = "threads", .name = "Example CPU"}};
  add_gpu(run);
  return run;
}

std::string add_gpu(results::document& run) {
  const std::string index = std::to_string(run.devices.size() - 2);
  const std::string& machine = run.machines[0].name;
  run.devices.push_back({.id = "api:" + index,
                         .machine = machine,
                         .backend = "api",
                         .name = "Example GPU",
                         .kind = results::device_kind::gpu,
                         .driver = "1.0",
                         .uuid = "uuid-" + machine + '-' + index});
  return run.devices.back().id;
}

results::case_result& add_result(results::document& run, const std::string& workload,
                                 std::uint64_t size, const std::string& device,
                                 const std::vector<double>& rounds_ns, const std::string& variant) {
  const std::string start = workload + '/' + variant + '/' + std::to_string(size) + '/';
  const std::string backend = device.substr(0, device.find(':'));
  const auto items = static_cast<double>(size);
  const double items_per_s = items / stats::median(rounds_ns) * 1e9;
  run.results.push_back(
      {.case_ = start + backend + "/cache=warm,memory=copy",
       .id = start + device + "/cache=warm,memory=copy",
       .workload = workload,
       .variant = variant,
       .size = size,
       .backend = backend,
       .device = device,
       .machine = run.machines[0].name,
       .status = results::case_status::ok,
       .verification = results::verification_record{size},
       .items_per_s = items_per_s,
       .bytes_per_s = 12 * items_per_s,
       .flops_per_s = items_per_s,
       .work = results::work_record{items, 12 * items, items, "f32", 1, 12 * size}});
  set_phase(run.results.back(), results::phase_kind::kernel, rounds_ns);
  return run.results.back();
}

void set_phase(results::case_result& result, results::phase_kind phase,
               const std::vector<double>& rounds_ns) {
  const auto [low, high] = std::ranges::minmax(rounds_ns);
  if (!result.time) {
    result.time.emplace();
  }
  (*result.time)[phase] = {
      stats::median(rounds_ns),
      stats::mean(rounds_ns),
      low,
      high,
      (high - low) / 2,
      rounds_ns.size() > 1 ? std::optional(std::array{low, high}) : std::nullopt,
      rounds_ns,
      10 * rounds_ns.size()};
}

void set_failure(results::case_result& result, results::case_status status,
                 const std::string& reason) {
  result.status = status;
  result.reason = reason;
  result.time.reset();
  result.items_per_s = result.bytes_per_s = result.flops_per_s = {};
}

double noise::factor(double deviation) {
  return std::exp(deviation * std::normal_distribution<double>()(engine_));
}

std::vector<double> noise::rounds(double ns, double deviation, std::size_t count) {
  std::vector<double> times(count);
  std::ranges::generate(times, [&] { return ns * factor(deviation); });
  return times;
}

results::document large_run(std::size_t cases) {
  constexpr std::array ns_per_item{1.0, 0.2, 0.003};
  results::document run = empty_run();
  noise random(1);
  for (std::size_t i = 0; i < cases; ++i) {
    const std::size_t device = i % 3;
    const std::uint64_t size = std::uint64_t{256} << (i / 6 % 20);
    const double ns =
        2000.0 * static_cast<double>(device) + ns_per_item[device] * static_cast<double>(size);
    results::case_result& result =
        add_result(run, "work" + std::to_string(i / 120), size, run.devices[device].id,
                   random.rounds(ns, 0.01), i / 3 % 2 == 0 ? "baseline" : "tuned");
    using enum results::phase_kind;
    for (const auto phase : {dispatch, write, read, total}) {
      set_phase(result, phase, random.rounds(3 * ns, 0.01));
    }
  }
  return run;
}

results::document node_run(const std::string& name, noise& random, double slowdown, int gpus) {
  results::document run = empty_run(name);
  for (int gpu = 0; gpu < gpus; ++gpu) {
    const std::string device = gpu == 0 ? "api:0" : add_gpu(run);
    const double pace = random.factor(0.01) * (gpu == gpus - 1 ? slowdown : 1);
    for (std::uint64_t size = 1000; size <= 6000; size += 1000) {
      add_result(run, "add", size, device, random.rounds(pace * static_cast<double>(size), 0.01));
    }
  }
  return run;
}

std::string save(const scratch_dir& folder, const std::string& name, const results::document& run) {
  return folder.write(name, results::to_text(run));
}

}  // namespace gpubench::test
