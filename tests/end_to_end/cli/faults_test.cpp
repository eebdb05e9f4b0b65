// No plugin takes the host down, or spoils another case.
#include <doctest/doctest.h>

#include "base/files/input.hpp"
#include "results/flags.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using results::case_result;
using results::case_status;

const words faulty = briefly + words{"--plugin-dir", fixture_dir("faulty"), "--workload", "faulty"};
const words scalar{"--backend", "cpu-scalar"};

void check_failure(const case_result& result, case_status status, std::string_view cause) {
  CAPTURE(result.id);
  CHECK(result.status == status);
  CHECK_MESSAGE(contains(result.reason.value_or(""), cause), result.reason.value_or("no reason"));
  CHECK(!result.time);
  CHECK(!result.bytes_per_s);
}

}  // namespace

TEST_CASE("each fault gets its status and its cause, and the rest of the sweep completes") {
  const sweep_outcome sweep = run_sweep(faulty + scalar + words{"--timeout", "3"});
  CHECK(sweep.exit_code == 1);
  CHECK(sweep.run.complete);
  for (const auto& [variant, status, cause] :
       std::vector<std::tuple<std::string, case_status, std::string>>{
           {"wrong_value", case_status::wrong_result, "target[999] is "},
           {"unwritten", case_status::wrong_result, "target[999] is nan"},
           {"past_end", case_status::wrong_result, "written past its end, at index 1000"},
           {"overwrites_input", case_status::wrong_result, "input buffer 'source' was overwritten"},
           {"wrong_later", case_status::wrong_result, "target[0] is "},
           {"works_once", case_status::wrong_result, "target[0] is nan"},
           {"crashes", case_status::crashed, "SIGABRT (Aborted) while running the kernel"},
           {"exits", case_status::crashed, "called exit(0) while planning"},
           {"hangs", case_status::timeout, "hung for 3 s while running the kernel"},
           {"throws", case_status::error, "a planted exception"},
           {"out_of_memory", case_status::error, "out of memory"},
           {"empty_buffer", case_status::error, "buffer 'nothing' has no elements"},
           {"wide_argument", case_status::error, "('last') must be a value of 4 bytes"},
           {"partial_check", case_status::error, "judged 1 of the 1000 elements"},
           {"declines", case_status::unsupported, "it needs 3"}}) {
    check_failure(sweep.only("/" + variant + "/"), status, cause);
  }
  CHECK(sweep.only("/good/").verification->checked == 1000);
  CHECK(sweep.only("/prints/").status == case_status::ok);
  CHECK(contains(sweep.err, "chatter from a plugin"));
}

TEST_CASE("a wrong or unwritten element is caught on every backend, in every memory mode") {
  for (const std::string& backend : required_backends()) {
    const sweep_outcome sweep =
        run_sweep(faulty + words{"--backend", backend, "--variant", "wrong_value,unwritten",
                                 "--memory", "copy,staged,pinned,mapped"});
    CHECK(sweep.results.size() >= 2);
    for (const case_result& result : sweep.results) {
      check_failure(result, case_status::wrong_result, "target[999] is ");
    }
  }
}

TEST_CASE("a kernel that does not compile shows the compiler's log" *
          doctest::skip(!HAVE_GPU_BACKENDS)) {
  const sweep_outcome sweep =
      run_sweep(faulty + words{"--variant", "bad_source", "--device", "cpu"});
  check_failure(sweep.only(), case_status::error, "undeclared_name");
  check_failure(sweep.only(), case_status::error, "typo.cl:2");
}

TEST_CASE("a write past the end is caught in device memory" * doctest::skip(!HAVE_GPU_BACKENDS)) {
  check_failure(
      run_sweep(faulty + words{"--backend", "opencl", "--device", "cpu", "--variant", "past_end"})
          .only(),
      case_status::wrong_result, "past its end");
}

TEST_CASE("unsupported is no failure, unless nothing else was measured") {
  CHECK(run_host(faulty + scalar + words{"--variant", "good,declines"}).exit_code == 0);
  CHECK(run_host(faulty + scalar + words{"--variant", "declines"}).exit_code == 1);
}

TEST_CASE("a size that cannot fit is unsupported, with the numbers") {
  const sweep_outcome sweep =
      run_sweep(faulty + scalar + words{"--variant", "good", "--size", "5,1Ti,9e18"});
  CHECK(sweep.exit_code == 0);
  check_failure(sweep.only("/1099511627776/"), case_status::unsupported, "needs 8.00 TiB");
  check_failure(sweep.only("/9000000000000000000/"), case_status::unsupported, "overflows");
}

TEST_CASE("a workload without a check is marked unverified") {
  const sweep_outcome sweep = run_sweep(
      briefly + scalar + words{"--plugin-dir", fixture_dir("faulty"), "--workload", "unchecked"});
  CHECK(sweep.exit_code == 0);
  CHECK(sweep.only().status == case_status::unverified);
  CHECK(contains(sweep.err, "unverified"));
}

TEST_CASE("each file that is no usable plugin is named with its cause, and the rest runs") {
  const sweep_outcome sweep = run_sweep(
      faulty + scalar +
      words{"--variant", "good", "--timeout", "3", "--plugin-dir", fixture_dir("unusable")});
  check_all_ok(sweep);
  for (const char* message :
       {"not_a_library.so: invalid ELF header", "no_symbol.so: it is no gpubench plugin",
        "lacks_dependency.so: it cannot be loaded: libabsent_dependency.so",
        "other_major.so: it was built for ABI 2.", "crashes_loading.so: the worker died of SIGABRT",
        "hangs_loading.so: the worker hung"}) {
    CHECK_MESSAGE(contains(sweep.err, message), std::string(message), " in ", sweep.err);
  }
}

TEST_CASE("a named workload whose plugin is broken fails the sweep, which still runs") {
  const sweep_outcome sweep =
      run_sweep(faulty + scalar +
                words{"--variant", "good", "--workload", "other_major", "--plugin-dir",
                      fixture_dir("unusable") + "/other_major.so"});
  CHECK(sweep.exit_code == 1);
  CHECK(sweep.only().status == case_status::ok);
}

TEST_CASE("the installed plugin never stands in for the user's broken one") {
  const scratch_dir dir;
  dir.write("vector_add.so", "a failed build");
  const sweep_outcome sweep =
      run_sweep(briefly + scalar + words{"--plugin-dir", dir.path(), "--workload", "vector_add"});
  CHECK(sweep.exit_code == 1);
  CHECK(sweep.results.empty());
  CHECK(
      run_host({"ab", "--a", fs::path(BUILD_DIR) / "lib/gpubench", "--b", dir.path(), "--dry-run"})
          .exit_code == 1);
}

TEST_CASE("a device that is lost for good fails its cases without being tried for each") {
  const scratch_dir dir;
  const sweep_outcome sweep = run_sweep(
      faulty + words{"--plugin-dir", fixture_dir("doomed"), "--backend", "doomed,cpu-scalar",
                     "--variant", "good", "--size", "1,2,3,4,5,6,7,8"},
      {{"DOOMED_LOG", dir / "opens"}});
  CHECK(sweep.exit_code == 1);
  CHECK(files::read_file(dir / "opens") == "xxx");
  check_failure(sweep.only("/8/doomed"), case_status::error, "fell off the bus");
  CHECK(sweep.only("/8/cpu-scalar").status == case_status::ok);
}

TEST_CASE("without OpenCL, EGL or Vulkan, list says why, and the rest runs" *
          doctest::skip(!HAVE_GPU_BACKENDS)) {
  const scratch_dir empty;
  const environment bare{{"OCL_ICD_VENDORS", empty.path()},
                         {"__EGL_VENDOR_LIBRARY_FILENAMES", empty / "none.json"},
                         {"VK_ICD_FILENAMES", empty / "none.json"},
                         {"VK_DRIVER_FILES", empty / "none.json"}};
  const finished list = run_host({"list"}, bare);
  CHECK(list.exit_code == 0);
  for (const char* advice : {"opencl is unavailable", "pocl-opencl-icd", "gl is unavailable",
                             "libegl-mesa0", "cpu-threaded:0"}) {
    CHECK_MESSAGE(contains(list.out, advice), std::string(advice), " in ", list.out);
  }
  check_all_ok(run_sweep(faulty + words{"--variant", "good"}, bare));
  const sweep_outcome named =
      run_sweep(faulty + words{"--variant", "good", "--backend", "opencl,cpu-scalar"}, bare);
  CHECK(named.exit_code == 1);
  CHECK(contains(named.err, "backend 'opencl' gets no measurement"));
  CHECK(named.only().status == case_status::ok);
}

TEST_CASE("a case is not blamed for what an earlier one left in its worker") {
  const words cases{"--plugin-dir", fixture_dir("neighbours"),
                    "--workload",   "neighbours",
                    "--backend",    "cpu-scalar",
                    "--max-time",   "0.001"};
  const sweep_outcome sweep = run_sweep(cases + words{"--rounds", "6"});
  check_all_ok(sweep);
  const std::string culprit = sweep.only("/culprit/").id;
  int flagged = 0;
  for (const results::case_result& each : sweep.results) {
    if (has_flag(each, results::flag::crashed_once)) {
      ++flagged;
      CHECK(std::ranges::count(each.shared_worker.value(), culprit) == 1);
    }
  }
  CHECK(flagged > 0);
  CHECK(!has_flag(sweep.only("/culprit/"), results::flag::crashed_once));
  CHECK(contains(sweep.err, "it crashed once, in a worker that had run"));

  const finished paired =
      run_host(words{"ab", "--a", "cache=warm", "--b", "cache=warm", "--budget", "0.01"} + cases);
  CHECK(contains(paired.out, "crashed in a worker that other cases had used"));
  CHECK(!contains(paired.out, "broken"));
}

}  // namespace gpubench::test
