// The vulkan backend on drivers other than lavapipe as it is.
#include <doctest/doctest.h>

#include <cstdlib>
#include <set>

#include "measure/commands.hpp"
#include "measure/workload_proxy.hpp"
#include "plugins/backends/graphics/shipped.hpp"
#include "worker/loader.hpp"

namespace gpubench::test {
namespace {

/// Makes `library` the only driver.
environment only_driver(const scratch_dir& folder, const std::string& library) {
  const std::string manifest = folder.write(
      "driver.json", R"({"file_format_version": "1.0.0", "ICD": {"api_version": "1.1.0", )"
                     R"("library_path": ")" +
                         library + "\"}}");
  return {{"VK_DRIVER_FILES", manifest}, {"VK_ICD_FILENAMES", manifest}};
}

}  // namespace

TEST_CASE("vulkan conforms on Vulkan 1.1, with small groups and non-coherent memory") {
  const scratch_dir folder;
  environment phone = only_driver(folder, PHONE_DRIVER);
  phone["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation";
  phone["VK_LAYER_SETTINGS_PATH"] =
      folder.write("vk_layer_settings.txt", "khronos_validation.report_flags = error,warn,info\n");
  const sweep_outcome outcome =
      run_sweep(briefly + words{"--workload", "conformance", "--backend", "vulkan", "--memory",
                                "copy,staged,pinned,mapped"},
                phone);
  check_ok_without_f64(outcome);
  INFO(outcome.err);
  CHECK(contains(outcome.err, "Validation Information"));  // or it would be silent if absent
  CHECK_FALSE(contains(outcome.err, "Validation Error"));
  CHECK_FALSE(contains(outcome.err, "Validation Warning"));
}

TEST_CASE("every shipped workload is right on Vulkan 1.1 with small groups, but for f64") {
  const scratch_dir folder;
  check_ok_without_f64(run_shipped("vulkan", only_driver(folder, PHONE_DRIVER)));
}

TEST_CASE("every shipped kernel compiles for an AMD GPU, and none is ok where nothing runs") {
  const scratch_dir folder;
  environment null_device = only_driver(folder, "libvulkan_radeon.so");
  null_device["RADV_FORCE_FAMILY"] = "navi21";
  const sweep_outcome outcome = run_shipped("vulkan", null_device);
  CHECK(outcome.devices.at(0).kind == results::device_kind::gpu);

  // The null device may have no memory at all, which ends a sweep's case before it compiles.
  for (const auto& [name, value] : null_device) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  const std::string plugins = BUILD_DIR "/lib/gpubench/";
  measure::backend_proxy amd(worker::load_backend(plugins + "vulkan.so", "vulkan"), 0, {},
                             {.now = [] { return nanoseconds(0); }, .announce = [](auto) {}});
  CHECK(contains(amd.device().name, "NAVI21"));
  std::set<std::string> workloads;
  for (const results::case_result& each : outcome.results) {
    INFO(each.id, ": ", each.reason.value_or(""));
    CHECK(!was_timed(each.status));
    CHECK(each.kernel_time() == nullptr);
    const measure::workload_proxy planned(
        worker::load_workload(plugins + each.workload + ".so", each.workload),
        {.variant = each.variant, .size = each.size, .params = each.params}, amd.device());
    CHECK(!measure::command_list(amd, planned.plan().steps, false).kernels().empty());
    workloads.insert(each.workload);
  }
  for (const fs::path& each : fs::directory_iterator(SOURCE_DIR "/plugins/workloads")) {
    CHECK_MESSAGE((workloads.contains(each.filename()) || each.filename() == "conformance"), each);
  }
}

}  // namespace gpubench::test
