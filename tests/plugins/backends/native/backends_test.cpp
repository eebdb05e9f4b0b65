// What only the opencl and cuda backends do. The conformance suite covers the rest.
#include <doctest/doctest.h>

#include "lib/c_like/source.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using results::case_status;

sweep_outcome run_own_source(const words& more) {
  return run_sweep(briefly +
                   words{"--plugin-dir", fixture_dir("own_source"), "--workload", "own_source",
                         "--backend", "opencl", "--device", "cpu"} +
                   more);
}

void check_refused(const results::case_result& result, case_status status, const char* part) {
  const std::string reason = result.reason.value_or("");
  CHECK_MESSAGE(result.status == status, result.id, ": ", reason);
  CHECK_MESSAGE(contains(reason, part), result.id, ": ", reason);
  CHECK(result.kernel_time() == nullptr);
}

/// As JSON, which wraps no line.
std::string listing(const environment& extra) {
  const finished listed = run_host({"list", "--format", "json"}, extra);
  CHECK_MESSAGE(listed.exit_code == 0, listed.err);
  return listed.out;
}

TEST_CASE("OpenCL source gets its header, constant, option and exact range") {
  const sweep_outcome outcome = run_own_source({"--variant", "good", "--size", "1,1009"});
  check_all_ok(outcome);
  CHECK(outcome.only("/1009/").kernels.at(0).form == "gpubench.opencl-c/1");
  CHECK(outcome.devices.at(0).software);
}

TEST_CASE("a batch deeper than the queue is held for runs every launch") {
  check_all_ok(run_own_source({"--variant", "good", "--param", "repeats=3001"}));
}

TEST_CASE("a kernel can use all the group memory that the device states") {
  check_all_ok(run_own_source({"--variant", "all_group_memory"}));
}

TEST_CASE("a native call may wait for the queue") {
  check_all_ok(run_own_source({"--variant", "waiting_call", "--param", "repeats=3"}));
}

TEST_CASE("mistakes are reported where they were made, and spoil no other case") {
  const sweep_outcome outcome = run_own_source(
      {"--variant",
       "good,bad_header,bad_text,few_arguments,wide_argument,other_group,failing_call"});
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.only("good").status == case_status::ok);
  check_refused(outcome.only("bad_header"), case_status::error, "step.h:3");
  check_refused(outcome.only("bad_text"), case_status::error, "mine.gbk:3");
  check_refused(outcome.only("few_arguments"), case_status::error, "takes 2 arguments");
  check_refused(outcome.only("wide_argument"), case_status::error, "argument 1 (8 bytes)");
  check_refused(outcome.only("other_group"), case_status::error, "reqd_work_group_size of 8x1x1");
  check_refused(outcome.only("failing_call"), case_status::error, "library says no");
}

TEST_CASE("a log that ignores #line is turned back into the user's files and lines") {
  const std::string text = "#define N 1\n" + c_like::with_line_mark({0, "first.h", "a\nb"}) +
                           c_like::with_line_mark({0, "my kernel.cl", "c\nd\ne"});
  CHECK(
      c_like::translate_log(text, "<kernel>:8:16: error\n<kernel>:3:1: note\n<kernel>:1:9: note") ==
      "my kernel.cl:3:16: error\nfirst.h:1:1: note\n<kernel>:1:9: note");
}

TEST_CASE("a size past the driver's memory limit is unsupported, and a smaller one runs") {
  const sweep_outcome outcome =
      run_sweep(briefly + words{"--workload", "vector_add", "--variant", "baseline", "--backend",
                                "opencl", "--device", "cpu", "--size", "1000,200M"},
                {{"POCL_MEMORY_LIMIT", "1"}});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.only("/1000/").status == case_status::ok);
  check_refused(outcome.only("/200000000/"), case_status::unsupported, "256");
}

TEST_CASE("with no OpenCL platform, list says what to install and other backends run") {
  const scratch_dir no_vendors;
  const environment without{{"OCL_ICD_VENDORS", no_vendors.path()}};
  const std::string listed = listing(without);
  CHECK(contains(listed, "No OpenCL platform was found"));
  CHECK(contains(listed, "pocl-opencl-icd"));

  const sweep_outcome outcome = run_sweep(briefly + words{"--workload", "scale_bias", "--size",
                                                          "100", "--backend", "opencl,cpu-scalar"},
                                          without);
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.only("baseline/100/cpu-scalar").status == case_status::ok);
}

TEST_CASE("NVIDIA's OpenCL driver without an .icd file is pointed out, even beside PoCL") {
  const std::string listed = listing({{"LD_LIBRARY_PATH", ABSENT_DRIVERS_DIR}});
  CHECK(contains(listed, "opencl:0"));
  CHECK(contains(listed, "echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd"));
}

#if HAVE_CUDA
TEST_CASE("without a usable CUDA driver, the plugin loads and list says what is needed") {
  const std::string listed = listing({{"LD_LIBRARY_PATH", ABSENT_DRIVERS_DIR}});
  CHECK(contains(listed, "libcuda.so.1"));
  CHECK(contains(listed, "CUDA needs an NVIDIA GPU and a driver for CUDA"));
  CHECK(!contains(listed, "cuda:0"));
}

TEST_CASE("a CUDA driver needs neither its version in its name nor cuFuncGetParamInfo") {
  const std::string listed = listing({{"LD_LIBRARY_PATH", OLD_DRIVER_DIR}});
  CHECK(contains(listed, "cuda:0"));
  CHECK(contains(listed, "\"555.85 (CUDA "));
}
#endif

}  // namespace
TEST_CASE("no figure comes from a device clock that was rejected") {
  const sweep_outcome sweep =
      run_sweep(briefly + words{"--backend", "opencl", "--device", "0", "--workload",
                                "event_profiling", "--size", "64"},
                {{"LD_PRELOAD", STUCK_CLOCK}});
  check_all_ok(sweep);
  CHECK(sweep.only().kernel_time()->clock == results::clock_source::host);
  CHECK(sweep.only().metrics.contains("submit_ns_per_launch"));
  CHECK(!sweep.only().metrics.contains("device_ns_per_launch"));
}

}  // namespace gpubench::test
