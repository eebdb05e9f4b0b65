#include "plugins/backends/graphics/shipped.hpp"

#include <doctest/doctest.h>

namespace gpubench::test {

sweep_outcome run_shipped(const std::string& backend, const environment& driver) {
  const scratch_dir folder;
  const std::string config = folder.write("shipped.json", R"({"workloads": [
    {"name": "a_sin_b", "sizes": [4099], "params": {"type": ["f32", "f64"], "range": [1e6]}},
    {"name": "closest_unit", "sizes": [1031]},
    {"name": "event_profiling", "sizes": [20]},
    {"name": "histogram", "sizes": [4099]},
    {"name": "launch_latency", "sizes": [20]},
    {"name": "local_bandwidth", "sizes": [1024]},
    {"name": "mandelbrot", "sizes": [1021]},
    {"name": "memory_latency", "sizes": [4096]},
    {"name": "peak_compute", "sizes": [1024], "params": {"type": ["f32", "f64", "i32"]}},
    {"name": "scale_bias", "sizes": [4099]},
    {"name": "sgemm", "sizes": [128]},
    {"name": "stream", "sizes": [4099],
     "params": {"op": ["copy", "mul", "add", "triad", "dot"], "type": ["f32", "f64"]}},
    {"name": "transfer", "sizes": [4096]},
    {"name": "vector_add", "sizes": [4099]}]})");
  return run_sweep(briefly + words{"--config", config, "--backend", backend, "--device", "0"},
                   driver);
}

void check_ok_without_f64(const sweep_outcome& outcome) {
  CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
  CHECK(!outcome.results.empty());
  for (const results::case_result& each : outcome.results) {
    const bool needs_f64 = contains(each.id, "f64") || each.variant == "doubles";
    CHECK_MESSAGE(
        each.status == (needs_f64 ? results::case_status::unsupported : results::case_status::ok),
        each.id, ": ", each.reason.value_or(""));
  }
}

sweep_outcome run_edges(const std::string& backend, const std::string& variants,
                        const environment& driver) {
  return run_sweep(
      briefly + words{"--plugin-dir", fixture_dir("glsl_edges"), "--workload", "glsl_edges",
                      "--backend", backend, "--device", "0", "--variant", variants},
      driver);
}

}  // namespace gpubench::test
