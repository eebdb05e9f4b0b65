// The device profile's workloads, through the command line.
#include <doctest/doctest.h>

#include <set>

#include "plugins/workloads/checks.hpp"

namespace gpubench::test {
namespace {

const words tuned{"--variant", "tuned"};

TEST_CASE("stream is right for every operation and type") {
  check_everywhere({"--workload", "stream", "--size", "1,1009,100003", "--param",
                    "op=copy,mul,add,triad,dot", "--param", "type=f32,f64"});
}

TEST_CASE("stream is right with other tunings, and a dot product of many levels") {
  check_everywhere({"--workload", "stream", "--size", "70001", "--param", "op=triad,dot", "--param",
                    "group=16", "--param", "loads=2", "--param", "lanes=1,4", "--param",
                    "bypass_cache=1"});
}

TEST_CASE("stream counts the bytes read plus the bytes written") {
  const sweep_outcome outcome =
      run_sweep(words{"--workload", "stream", "--backend", "cpu-scalar", "--size", "1000",
                      "--param", "op=copy,mul,add,triad,dot", "--param", "type=f64"} +
                briefly);
  for (const auto& [op, bytes] : std::map<std::string, double>{
           {"copy", 16000}, {"mul", 16000}, {"add", 24000}, {"triad", 24000}, {"dot", 16000}}) {
    CHECK(outcome.only("op=" + op).work.value().bytes == bytes);
  }
}

TEST_CASE("peak_compute is right in every type, and says which it is") {
  const sweep_outcome outcome = check_everywhere(
      {"--workload", "peak_compute", "--size", "1,1009,4099", "--param", "type=f32,f64,i32"});
  for (const results::case_result& each : outcome.results) {
    CHECK(contains(each.id, "type=" + each.work.value().arithmetic));
    CHECK(each.work.value().flops == 2 * 4096 * each.size);
  }
}

TEST_CASE("local_bandwidth, memory_latency and launch_latency are right") {
  check_everywhere({"--workload", "local_bandwidth", "--size", "1,1009,4102"});
  check_everywhere({"--workload", "memory_latency", "--size", "1,1009,1000001"});
  check_everywhere({"--workload", "launch_latency", "--size", "1,7,33"});
}

TEST_CASE("transfer is right in every memory mode") {
  check_everywhere({"--workload", "transfer", "--size", "1,1009,1000001", "--memory",
                    "copy,staged,pinned,mapped"});
}

TEST_CASE("histogram is right for few and many bins, uniform and skewed") {
  check_everywhere({"--workload", "histogram", "--size", "1,1009,70001", "--param",
                    "bins=256,20011", "--param", "skew=0.5"});
  check_everywhere({"--workload", "histogram", "--size", "4099", "--variant", "tuned", "--param",
                    "bins=1,3", "--param", "skew=0,1"});
}

TEST_CASE("sgemm is right where tiles and vectors fit, and where they do not") {
  check_everywhere({"--workload", "sgemm", "--size", "1,67,132"});
}

TEST_CASE("sgemm's mean relative error is that of f32 sums") {
  const sweep_outcome outcome = check_everywhere({"--workload", "sgemm", "--size", "256"});
  for (const results::case_result& each : outcome.results) {
    // One rounding errs by about 2^-25 on average, and an element has 256 of them.
    CHECK_MESSAGE(each.verification.value().mean_rel_error > 0x1p-23, each.id);
    CHECK_MESSAGE(each.verification.value().mean_rel_error < 0x1p-15, each.id);
  }
}

TEST_CASE("sgemm declines a tiling that does not fit" * doctest::skip(!HAVE_GPU_BACKENDS)) {
  const sweep_outcome outcome =
      run_sweep(words{"--workload", "sgemm", "--backend", "opencl", "--size", "8", "--param",
                      "item_rows=16", "--param", "item_columns=16"} +
                briefly);
  CHECK(outcome.only().status == results::case_status::unsupported);
  CHECK(contains(outcome.only().reason.value(), "256 sums"));
}

TEST_CASE("every check catches one wrong element") {
  const environment thousandth{{"TAMPER_SHARE", "0.001"}};
  check_caught("stream", "result", "1008", tuned);
  check_caught("stream", "result", "0", tuned + words{"--param", "type=f64"});
  check_caught("stream", "dot", "0", tuned + words{"--param", "op=dot", "--size", "10007"},
               thousandth);
  check_caught("peak_compute", "result", "500", tuned, thousandth);
  check_caught("peak_compute", "result", "500", tuned + words{"--param", "type=f64"}, thousandth);
  check_caught("peak_compute", "result", "500", tuned + words{"--param", "type=i32"});
  check_caught("local_bandwidth", "sums", "1008", tuned);
  check_caught("memory_latency", "cursor", "0");
  check_caught("transfer", "words", "252");
  check_caught("launch_latency", "launches", "0");
  check_caught("histogram", "counts", "255");
  for (const char* element : {"0", "299", "45001", "89998"}) {
    check_caught("sgemm", "c", element, tuned + words{"--size", "300"}, {{"TAMPER_SHARE", "0.01"}});
  }
}

TEST_SUITE("slow") {
  TEST_CASE("every workload of the profile passes validation, split dispatches included" *
            doctest::test_suite("long")) {
    for (const std::string name : {"stream", "peak_compute", "local_bandwidth", "memory_latency",
                                   "transfer", "launch_latency", "histogram", "sgemm"}) {
      const finished validated = run_host({"validate", BUILD_DIR "/lib/gpubench/" + name + ".so"});
      CHECK_MESSAGE(validated.exit_code == 0, validated.out, validated.err);
    }
  }

  TEST_CASE("stream, transfer and histogram are right past the binding limit") {
    check_everywhere({"--workload", "stream", "--size", "17000003", "--param", "op=triad,dot",
                      "--param", "type=f64"});
    check_everywhere({"--workload", "transfer", "--size", "140000001"});
    check_everywhere({"--workload", "histogram", "--size", "34000001", "--variant", "tuned",
                      "--param", "bins=256,20011"});
  }

  TEST_CASE("sgemm is right past the loop limit, and in a GPU's tiling") {
    check_everywhere({"--workload", "sgemm", "--size", "1031"});
    check_everywhere({"--workload", "sgemm", "--size", "256,261", "--param", "tile_rows=128",
                      "--param", "tile_columns=128", "--param", "tile_depth=8", "--param",
                      "item_rows=8", "--param", "item_columns=16"});
  }

  TEST_CASE("the shipped profile runs, and gives every quantity for every backend") {
    const sweep_outcome outcome = check_everywhere({"--config", SOURCE_DIR "/configs/device.json"});
    std::map<std::string, std::set<std::string>> quantities;
    for (const results::case_result& each : outcome.results) {
      quantities[each.backend].insert(each.profile.value());
    }
    for (const auto& [backend, found] : quantities) {
      CHECK_MESSAGE(found.size() == 8, backend);
    }
  }
}

}  // namespace
}  // namespace gpubench::test
