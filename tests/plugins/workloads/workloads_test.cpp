// The core workloads, through the command line: right on every backend, and strictly checked.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "plugins/workloads/checks.hpp"

namespace gpubench::test {
namespace {

TEST_CASE("vector_add and scale_bias are right at small and odd sizes") {
  check_everywhere({"--workload", "vector_add,scale_bias", "--size", "1,63,65537,262147"});
}

TEST_CASE("wide accesses are right wherever the data ends") {
  check_everywhere({"--workload", "vector_add", "--variant", "tuned", "--size", "3,1024,1027,2047",
                    "--param", "group=64", "--param", "per_item=16"});
}

TEST_CASE("a_sin_b is right in both types, up to the largest range") {
  check_everywhere({"--workload", "a_sin_b", "--size", "1,262147", "--param", "type=f32,f64",
                    "--param", "range=100,1e6"});
}

TEST_CASE("a result that is allowed larger errors is marked beside the others" *
          doctest::skip(!HAVE_GPU_BACKENDS)) {
  const words cases{"--workload", "a_sin_b", "--variant", "baseline", "--size", "4096"};
  const scratch_dir dir;
  const sweep_outcome sweep =
      run_sweep(briefly + cases + words{"--backend", "cpu-scalar,opencl,gl", "--device", "0"});
  CHECK(*sweep.only("/gl:").tolerance() > 100 * *sweep.only("/opencl:").tolerance());
  std::istringstream rows(
      run_host({"report", dir.write("r.json", sweep.out), "--format", "csv"}).out);
  for (std::string row; std::getline(rows, row);) {
    CHECK_MESSAGE(contains(row, "looser_tolerance") == contains(row, "/gl:"), row);
  }
  CHECK(contains(sweep.err, "looser_tolerance: its check allows larger errors"));
  CHECK(contains(run_host(words{"ab", "--a", "backend=cpu-scalar", "--b", "backend=gl", "--device",
                                "0", "--budget", "0.01"} +
                          cases)
                     .out,
                 "looser_tolerance"));
}

TEST_CASE("a_sin_b is right in small ranges, where its tolerance shrinks") {
  check_all_ok(run_sweep(briefly + words{"--workload", "a_sin_b", "--backend",
                                         "cpu-scalar,cpu-threaded", "--size", "1,4099", "--param",
                                         "type=f32,f64", "--param", "range=1e-9,0.004,0.02"}));
}

TEST_CASE("mandelbrot is right, and counts the iterations that it ran") {
  const sweep_outcome outcome =
      check_everywhere({"--workload", "mandelbrot", "--size", "1,2,4099"});
  for (const results::case_result& each : outcome.results) {
    if (each.size == 4099) {
      const double mean = each.metrics.at("mean_iterations");
      CHECK(mean == doctest::Approx(335).epsilon(0.01));
      CHECK(each.work.value().flops == doctest::Approx(6 * mean * 4099));
    }
  }
}

TEST_CASE("mandelbrot is right in the shapes that GPUs get") {
  check_everywhere({"--workload", "mandelbrot", "--variant", "tuned", "--size", "1021", "--param",
                    "per_item=1,8", "--param", "block=32"});
}

TEST_CASE("closest_unit is right in every layout, coincident units and ties included") {
  check_everywhere({"--workload", "closest_unit", "--size", "1,2,1031", "--param",
                    "layout=uniform,clustered,lattice"});
}

TEST_CASE("closest_unit is right where units have no enemy or no friend") {
  check_everywhere({"--workload", "closest_unit", "--size", "4099", "--param", "teams=1,5000"});
}

TEST_CASE("event_profiling reports what a launch costs") {
  const sweep_outcome outcome =
      check_everywhere({"--workload", "event_profiling", "--size", "1,257"});
  for (const results::case_result& each : outcome.results) {
    INFO(each.id);
    CHECK(each.metrics.at("submit_ns_per_launch") > 0);
    CHECK(each.metrics.contains("query_ns_per_event"));
    // On a busy machine a driver's clock may be rejected, and this figure goes with it.
    if (each.backend.starts_with("cpu-") ||
        each.kernel_time()->clock == results::clock_source::device) {
      CHECK(each.metrics.contains("device_ns_per_launch"));
    }
  }
}

TEST_CASE("every check catches one element that is slightly wrong") {
  check_caught("vector_add", "left", "1008");
  check_caught("scale_bias", "values", "0");
  check_caught("a_sin_b", "result", "500");
  check_caught("a_sin_b", "result", "500", {"--param", "type=f64"});
  check_caught("mandelbrot", "counts", "300");   // inside the set
  check_caught("mandelbrot", "counts", "1008");  // far outside it
  check_caught("mandelbrot", "final_x", "300");
  check_caught("closest_unit", "friends", "300");
  check_caught("closest_unit", "friends", "302");
  check_caught("closest_unit", "enemies", "3025");
  check_caught("event_profiling", "counter", "0");
}

TEST_CASE("in-place checks accept the longest batch, and notice one pass too few") {
  for (const std::string workload : {"vector_add", "scale_bias"}) {
    check_all_ok(run_wrapped("tampering", workload, {{"TAMPER_MISSING_PASSES", "0"}}));
    CHECK(run_wrapped("tampering", workload, {{"TAMPER_MISSING_PASSES", "1"}}).only().status ==
          results::case_status::wrong_result);
  }
}

TEST_CASE("every shipped config is accepted and covers its workloads") {
  for (const std::string name : {"sweep", "full", "regression"}) {
    const finished listed =
        run_host({"--config", fmt::format("{}/configs/{}.json", SOURCE_DIR, name), "--dry-run"});
    CHECK_MESSAGE(listed.exit_code == 0, listed.err);
    for (const char* workload : {"vector_add/", "scale_bias/", "a_sin_b/", "mandelbrot/",
                                 "closest_unit/", "event_profiling/"}) {
      CHECK_MESSAGE(contains(listed.out, workload), name, " lacks ", workload);
    }
  }
}

TEST_SUITE("slow") {
  TEST_CASE("vector_add and scale_bias are right past the group and binding limits") {
    check_everywhere({"--workload", "vector_add,scale_bias", "--size", "16Mi,50M"});
  }

  TEST_CASE("the elementwise workloads and mandelbrot are right at their classic sizes") {
    check_everywhere(
        {"--workload", "vector_add", "--size", "1k,10k,100k,1M,10M", "--memory", "mapped,staged"});
    check_everywhere({"--workload", "scale_bias,mandelbrot", "--size", "64Ki,1Mi"});
    check_everywhere({"--workload", "a_sin_b", "--size", "1Mi", "--param", "type=f32,f64"});
  }

  TEST_CASE("closest_unit is right past the loop limit" * doctest::test_suite("long")) {
    check_everywhere({"--workload", "closest_unit", "--size", "65537"});
  }

  TEST_CASE("the grid is exact where cells overflow") {
    check_everywhere({"--workload", "closest_unit", "--variant", "grid", "--size", "65535,100003",
                      "--param", "layout=uniform,clustered,lattice"});
  }

  TEST_CASE("event_profiling keeps the timestamps of many launches") {
    check_everywhere({"--workload", "event_profiling", "--size", "65537"});
  }
}

}  // namespace
}  // namespace gpubench::test
