// What the GPU APIs say of kernels that are wrong or too large, and of drivers that are missing.
#include <doctest/doctest.h>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using results::case_status;

sweep_outcome run_misfits(const std::string& backend, const std::string& variants) {
  return run_sweep(briefly + words{"--plugin-dir", fixture_dir("misfits"), "--workload", "misfits",
                                   "--backend", backend, "--device", "0", "--variant", variants});
}

void check_refused(const sweep_outcome& outcome, const std::string& variant, case_status status,
                   const std::string& cause) {
  const results::case_result& result = outcome.only("/" + variant + "/");
  const std::string reason = result.reason.value_or("");
  INFO(result.id, ": ", reason);
  CHECK(result.status == status);
  CHECK(contains(reason, cause));
  CHECK(result.kernel_time() == nullptr);
}

void check_missing_driver(const std::string& backend, const environment& hiding,
                          const std::string& package) {
  const finished listed = run_host({"list"}, hiding);
  CHECK(listed.exit_code == 0);
  CHECK_MESSAGE(contains(listed.out, package), listed.out);

  const sweep_outcome outcome =
      run_sweep(briefly + words{"--workload", "conformance", "--variant", "ranges", "--backend",
                                backend + ",cpu-scalar"},
                hiding);
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.only().backend == "cpu-scalar");
  CHECK(outcome.only().status == case_status::ok);
}

}  // namespace

TEST_CASE("a compiler's log names the file and the line") {
  for (const char* backend : {"opencl", "gl", "vulkan"}) {
    const sweep_outcome outcome = run_misfits(backend, "typo,bad_header,fits");
    CHECK(outcome.exit_code == 1);
    check_refused(outcome, "typo", case_status::error, "typo.gbk:4");
    check_refused(outcome, "typo", case_status::error, "no_such_name");
    check_refused(outcome, "bad_header", case_status::error, "bad_header.gbk:2");
    CHECK(outcome.only("/fits/").status == case_status::ok);
  }
}

TEST_CASE("what exceeds a device's limits is unsupported, and no failure") {
  for (const char* backend : {"opencl", "gl", "vulkan"}) {
    const sweep_outcome outcome =
        run_misfits(backend, "group_memory,large_group,large_buffer,fits");
    CHECK(outcome.exit_code == 0);
    check_refused(outcome, "group_memory", case_status::unsupported, "group memory");
    check_refused(outcome, "large_group", case_status::unsupported, "group");
    check_refused(outcome, "large_buffer", case_status::unsupported, "large");
    CHECK(outcome.only("/fits/").status == case_status::ok);
  }
}

TEST_CASE("a user's GLSL includes its headers, and is refused where it and its step disagree") {
  for (const char* backend : {"gl", "vulkan"}) {
    const sweep_outcome outcome = run_misfits(
        backend,
        "glsl_includes,glsl_other_group,glsl_absent_header,glsl_bad_header,glsl_unbound,"
        "glsl_bad_option");
    const results::case_result& included = outcome.only("/glsl_includes/");
    CHECK_MESSAGE(included.status == case_status::ok, included.reason.value_or(""));
    check_refused(outcome, "glsl_other_group", case_status::error, "8x1x1");
    check_refused(outcome, "glsl_absent_header", case_status::error, "reverse.comp:7");
    check_refused(outcome, "glsl_bad_header", case_status::error, "last.glsl:3");
    check_refused(outcome, "glsl_unbound", case_status::error, "binding 1");
    check_refused(outcome, "glsl_bad_option", case_status::error, "-O3");
  }
}

TEST_CASE("with no EGL device, list gives the fix and other backends run") {
  const scratch_dir empty;
  check_missing_driver("gl", {{"__EGL_VENDOR_LIBRARY_FILENAMES", empty / "none.json"}},
                       "libegl-mesa0");
}

TEST_CASE("with no Vulkan driver, list gives the fix and other backends run") {
  const scratch_dir empty;
  check_missing_driver(
      "vulkan",
      {{"VK_DRIVER_FILES", empty / "none.json"}, {"VK_ICD_FILENAMES", empty / "none.json"}},
      "mesa-vulkan-drivers");
}

}  // namespace gpubench::test
