// A machine without EGL's or Vulkan's loader.
#include <doctest/doctest.h>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

void check_without(const std::string& library, const std::string& package,
                   const std::string& backend, const std::string& other) {
  const scratch_dir folder;
  folder.write(library, "");  // the dynamic linker gives up at a file that is no library
  const environment hidden{{"LD_LIBRARY_PATH", folder.path()}};

  const finished listed = run_host({"list"}, hidden);
  INFO(listed.out);
  CHECK(listed.exit_code == 0);
  CHECK(contains(listed.out, backend + " is unavailable: "));
  CHECK(contains(listed.out, library));
  CHECK(contains(listed.out, "apt install " + package));

  const words one_case =
      briefly + words{"--workload", "conformance", "--variant", "ranges", "--device", "0"};
  const sweep_outcome outcome =
      run_sweep(one_case + words{"--backend", backend + "," + other}, hidden);
  CHECK(outcome.exit_code == 1);
  CHECK_MESSAGE(contains(outcome.err, "apt install " + package), outcome.err);
  CHECK(outcome.only().backend == other);
  CHECK(outcome.only().status == results::case_status::ok);

  const sweep_outcome unnamed = run_sweep(one_case, hidden);
  CHECK(unnamed.exit_code == 0);
  CHECK_MESSAGE(contains(unnamed.err, backend + " is left out: "), unnamed.err);
}

}  // namespace

TEST_CASE("without libEGL, gl says what to install and vulkan runs") {
  check_without("libEGL.so.1", "libegl1", "gl", "vulkan");
}

TEST_CASE("without libvulkan, vulkan says what to install and gl runs") {
  check_without("libvulkan.so.1", "libvulkan1", "vulkan", "gl");
}

}  // namespace gpubench::test
