// The conformance workload on every backend that must be present.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words suite = briefly + words{"--workload", "conformance"};

/// Returns the sweep's standard error.
std::string check_conforms(const std::string& backend, const words& arguments,
                           const environment& extra = {}) {
  CAPTURE(backend);
  const sweep_outcome outcome = run_sweep(suite + words{"--backend", backend} + arguments, extra);
  check_all_ok(outcome);
  for (const char* variant : {"/floats/", "/doubles/", "/ordering/", "/timestamps/"}) {
    CHECK_MESSAGE(contains(outcome.out, variant), variant);
  }
  return outcome.err;
}

std::string read_file(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

/// The words that start with the dialect's prefix.
std::set<std::string> names_in(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char each) { return std::isalnum(each) == 0 && each != '_'; }, ' ');
  std::set<std::string> names;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    if (word.starts_with("gb_") || (word.starts_with("GB_") && !word.starts_with("GB_DEVICE_"))) {
      names.insert(word);
    }
  }
  return names;
}

}  // namespace

TEST_CASE("every backend conforms") {
  for (const std::string& backend : required_backends()) {
    check_conforms(backend, {"--size", "1,1009"});
  }
}

TEST_CASE("the suite uses exactly the names that the dialect's page lists") {
  std::string kernels;
  for (const fs::path& file : fs::directory_iterator(SOURCE_DIR "/kernels/conformance")) {
    kernels += read_file(file);
  }
  const std::set<std::string> used = names_in(kernels);
  const std::set<std::string> listed = names_in(read_file(SOURCE_DIR "/docs/dialect.md"));
  CHECK(listed.size() > 80);
  for (const std::string& name : listed) {
    CHECK_MESSAGE(used.contains(name), name, " is not tested");
  }
  for (const std::string& name : used) {
    CHECK_MESSAGE(listed.contains(name), name, " is not documented");
  }
}

#if HAVE_GPU_BACKENDS

TEST_CASE("the GPU APIs conform in their other memory modes") {
  check_conforms("opencl", {"--memory", "staged,pinned,mapped,host"});
  check_conforms("gl", {"--memory", "staged,pinned,mapped,host"});
  check_conforms("vulkan", {"--memory", "staged,pinned,mapped,host"});
}

TEST_CASE("gl conforms on memory that Vulkan allocates, and needs Vulkan for nothing else") {
  const scratch_dir folder;
  const words config{"--config", folder.write("gl.json", R"({"backends": {"name": "gl",
                                                             "allocator": "vulkan"}})")};
  check_conforms("gl", config + words{"--memory", "copy,pinned"});

  const environment hidden{{"VK_DRIVER_FILES", folder / "none.json"},
                           {"VK_ICD_FILENAMES", folder / "none.json"}};
  const words one_case = suite + words{"--backend", "gl", "--device", "0", "--variant", "ranges"};
  CHECK(run_sweep(one_case + config, hidden).only().status == results::case_status::unsupported);
  check_all_ok(run_sweep(one_case, hidden));
}

TEST_CASE("Vulkan's validation layers are silent, on synchronisation too") {
  const scratch_dir folder;
  const std::string synchronisation = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION";
  const std::string settings = folder.write("vk_layer_settings.txt",
                                            "khronos_validation.report_flags = error,warn,info\n"
                                            "khronos_validation.enables = " +
                                                synchronisation + "_EXT\n");
  const std::string log = check_conforms("vulkan", {"--memory", "copy,staged,mapped,host"},
                                         {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"},
                                          {"VK_LAYER_SETTINGS_PATH", settings}});
  INFO(log);
  // The layer's greeting: one that is not installed, or not heard, would be silent too.
  CHECK(contains(log, synchronisation));
  CHECK_FALSE(contains(log, "Validation Error"));
  CHECK_FALSE(contains(log, "Validation Warning"));
}

#endif

}  // namespace gpubench::test
