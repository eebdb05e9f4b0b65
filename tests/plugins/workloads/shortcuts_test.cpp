// Each shipped workload refuses a kernel that does less than it is credited with.
#include <doctest/doctest.h>

#include "plugins/workloads/checks.hpp"

namespace gpubench::test {
namespace {

/// A variable of cheating.cpp.
struct shortcut {
  std::string variable;
  std::string honest;  ///< the value with which it cuts nothing
  words cheats;
};

/// The honest twin shows that the cheat alone is what is refused.
void check_refused(const std::string& workload, const words& selection, const shortcut& taken) {
  INFO(workload, " ", taken.variable);
  const auto run = [&](const std::string& value) {
    return run_wrapped("cheating", workload, {{taken.variable, value}}, selection);
  };
  check_all_ok(run(taken.honest));
  for (const std::string& value : taken.cheats) {
    const sweep_outcome outcome = run(value);
    CHECK(!outcome.results.empty());
    for (const results::case_result& each : outcome.results) {
      CHECK_MESSAGE(each.status == results::case_status::wrong_result, each.id, " with ", value);
    }
  }
}

const words tuned{"--variant", "tuned"};

TEST_CASE("mandelbrot refuses a kernel that gives up early") {
  check_refused("mandelbrot", {"--size", "11,33,64,100,1Ki,4099"},
                {"CHEAT_CAP", "512", {"160", "256", "400", "500", "511"}});
  check_refused("mandelbrot", {"--size", "2,3,4"}, {"CHEAT_CAP", "512", {"160", "256"}});
}

TEST_CASE("f32 workloads refuse inputs of half precision") {
  const shortcut half{"CHEAT_BITS", "24", {"11"}};
  for (const char* workload : {"vector_add", "scale_bias", "a_sin_b", "closest_unit"}) {
    check_refused(workload, {}, half);
  }
  check_refused("a_sin_b", {"--param", "range=1e-9,0.003"}, half);
  check_refused("sgemm", tuned + words{"--size", "1,67,300"}, half);
  check_refused("stream",
                tuned + words{"--size", "4096,10007", "--param", "op=copy,mul,add,triad,dot"},
                half);
  // Rounding in 4096 steps may come to as much as one rounding to half precision.
  check_refused("peak_compute", tuned + words{"--size", "64"}, {"CHEAT_BITS", "24", {"8"}});
}

TEST_CASE("f64 workloads refuse inputs of single precision") {
  const shortcut single{"CHEAT_BITS", "53", {"24"}};
  const words f64{"--param", "type=f64"};
  check_refused("a_sin_b", f64, single);
  check_refused("stream", tuned + f64 + words{"--param", "op=triad,dot"}, single);
  check_refused("peak_compute", tuned + f64 + words{"--size", "64"}, single);
}

TEST_CASE("every workload refuses a kernel that leaves out its last item") {
  const shortcut tail{"CHEAT_SKIP", "0", {"1"}};
  for (const char* workload : {"vector_add", "scale_bias", "a_sin_b", "mandelbrot", "closest_unit",
                               "histogram", "transfer", "memory_latency"}) {
    check_refused(workload, {"--size", "1,129"}, tail);
  }
  for (const char* workload : {"stream", "peak_compute", "local_bandwidth", "sgemm"}) {
    check_refused(workload, tuned + words{"--size", "1,129"}, tail);
  }
}

TEST_CASE("a loop that stops short is refused, even by whole laps of its data") {
  check_refused("peak_compute", tuned + words{"--size", "1", "--param", "type=f32,f64,i32"},
                {"CHEAT_LESS", "0", {"1", "2048"}});
  check_refused("local_bandwidth", tuned + words{"--size", "1"}, {"CHEAT_LESS", "0", {"1", "16"}});
  check_refused("memory_latency", {"--size", "1,16Ki"}, {"CHEAT_LESS", "0", {"1", "256", "65536"}});
  check_refused("closest_unit", {"--size", "255"}, {"CHEAT_LESS", "0", {"1"}});
}

TEST_CASE("a missing launch is refused") {
  for (const char* workload : {"launch_latency", "event_profiling"}) {
    check_refused(workload, {"--size", "2,100"}, {"CHEAT_REPEATS", "0", {"1"}});
  }
}

}  // namespace
}  // namespace gpubench::test
