// The examples that time libraries and existing kernels, run as their users would run them.
#include <doctest/doctest.h>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

[[maybe_unused]] sweep_outcome run_example(const std::string& name, const words& more) {
  return run_sweep(briefly + words{"--plugin-dir", BUILD_DIR "/examples", "--workload", name} +
                   more);
}

#if HAVE_OPENBLAS
TEST_CASE("an OpenBLAS call is timed and verified") {
  const sweep_outcome outcome =
      run_example("openblas_sgemv", {"--backend", "cpu-threaded", "--size", "1,257"});
  check_all_ok(outcome);
  CHECK(outcome.only("/257/").verification->checked == 257);
}
#endif

#if HAVE_GPU_BACKENDS
const words on_pocl{"--backend", "opencl", "--device", "cpu"};

#if HAVE_CLBLAST
TEST_CASE("a CLBlast call is timed and verified") {
  const sweep_outcome outcome = run_example("clblast_had", on_pocl + words{"--size", "1009"});
  check_all_ok(outcome);
  CHECK(outcome.only().kernel_ns() > 0);
}
#endif

TEST_CASE("the convolution is right at any side and radius") {
  const sweep_outcome outcome =
      run_example("convolution", on_pocl + words{"--size", "1,67", "--param", "radius=0,4"});
  check_all_ok(outcome);
  CHECK(outcome.results.size() == 4);
}

TEST_CASE("the convolution reads its pixels from a file") {
  const scratch_dir folder;
  const auto run_on = [&](std::string_view content) {
    const std::string path = folder.write("a picture.pgm", content);
    return run_example("convolution", on_pocl + words{"--size", "40", "--param", "image=" + path});
  };
  const sweep_outcome good = run_on("P5\n# by hand\n3 2\n255\n\n A\xffz#");
  check_all_ok(good);
  CHECK(good.only().input_hashes.contains("image"));
  CHECK(contains(*run_on("P5 3 2 255\nshort").only().reason, "3 by 2 pixels and holds 5"));
  CHECK(contains(*run_on("P2 1 1 255\n7").only().reason, "not a binary PGM"));
}
#endif

}  // namespace
}  // namespace gpubench::test
