// Drivers for hardware that is not here, and installations that lack something.
#include <doctest/doctest.h>
#include <gpubench/device.h>
#include <unistd.h>

#include <boost/json.hpp>

#include "amd_address.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

namespace json = boost::json;
using results::case_status;

const words small_sum =
    briefly + words{"--workload", "vector_add", "--variant", "baseline", "--size", "1000"};
const words on_pocl{"--backend", "opencl", "--device", "cpu"};

environment disguised_as(const char* name) {
  return {{"LD_PRELOAD", DISGUISE_LIBRARY}, {"DISGUISE", name}};
}

/// The first of `list`'s devices or backends whose `key` is opencl.
json::object listed(const char* part, const char* key, const environment& extra) {
  const finished ended = run_host({"list", "--format", "json"}, extra);
  CHECK_MESSAGE(ended.exit_code == 0, ended.err);
  const json::value all = json::parse(ended.out);
  for (const json::value& each : all.at(part).as_array()) {
    if (each.at(key) == "opencl") {
      return each.as_object();
    }
  }
  throw std::runtime_error("opencl is not listed: " + ended.err);
}

json::object device_as(const char* name) {
  return listed("devices", "backend", disguised_as(name));
}

std::string advice(const environment& extra) {
  return json::value_to<std::string>(listed("backends", "name", extra).at("reason"));
}

sweep_outcome run_groups_as(const char* name) {
  return run_sweep(briefly + on_pocl +
                       words{"--workload", "closest_unit", "--variant", "tuned", "--size", "100",
                             "--param", "group=256,512,1024"},
                   disguised_as(name));
}

void check_declined(const results::case_result& result, const char* cause) {
  INFO(result.id, ": ", result.reason.value_or(""));
  CHECK(result.status == case_status::unsupported);
  CHECK(contains(result.reason.value_or(""), cause));
}

TEST_CASE("under ROCm a device is named by its board, and its settings go with the driver") {
  const json::object card = device_as("mi210");
  CHECK(card.at("name") == "AMD Instinct MI210 (gfx90a)");
  CHECK(card.at("driver") == "3614.0 (HSA1.1,LC), sramecc+:xnack-");
  CHECK(card.at("integrated") == false);

  const json::object apu = device_as("amd_apu");
  CHECK(apu.at("name") == "AMD Radeon Graphics (gfx1103)");
  CHECK(apu.at("integrated") == true);

  CHECK(device_as("amd_unnamed").at("name") == "gfx1100");
}

TEST_CASE("an AMD card's address is completed from sysfs, and never guessed") {
  const scratch_dir sysfs;
  const auto add = [&](const std::string& address, const char* vendor) {
    fs::create_directory(sysfs / address);
    sysfs.write(address + "/vendor", vendor);
  };
  const opencl::amd_topology card{.type = 1, .bus = 0xc1, .device = 2, .function = 0};
  add("0000:c1:02.0", "0x15b3\n");
  add("0000:c1:02.1", "0x1002\n");
  CHECK(!opencl::find_amd_address(card, sysfs.path()));

  add("0003:c1:02.0", "0x1002\n");
  const opencl::amd_address found = opencl::find_amd_address(card, sysfs.path()).value();
  CHECK(found.pci == "0003:c1:02.0");
  CHECK(found.uuid == "03000000-c100-0000-0200-000000000000");

  add("0004:c1:02.0", "0x1002\n");
  CHECK(!opencl::find_amd_address(card, sysfs.path()));
}

TEST_CASE("under rusticl the versions in a name go with the driver, and the host keeps time") {
  const json::object card = device_as("radeonsi");
  CHECK(card.at("name") == "AMD Radeon RX 6800 (navi21)");
  CHECK(contains(card.at("driver").as_string(), "25.0.7"));
  CHECK(contains(card.at("driver").as_string(), "6.1.0-17-amd64"));
  CHECK((card.at("limits").at("flags").to_number<unsigned>() & GB_DEVICE_CLOCK) == 0);
}

TEST_CASE("a device without a timer is timed by the host") {
  const sweep_outcome sum = run_sweep(small_sum + on_pocl, disguised_as("no_timer"));
  check_all_ok(sum);
  CHECK(sum.only().kernel_time()->clock == results::clock_source::host);

  check_declined(run_sweep(briefly + on_pocl + words{"--workload", "event_profiling"},
                           disguised_as("no_timer"))
                     .only(),
                 "no usable timestamps");
}

TEST_CASE("a group over the kernel's own limit is unsupported") {
  const sweep_outcome outcome = run_groups_as("narrow_kernels");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.only("group=256").status == case_status::ok);
  check_declined(outcome.only("group=512"), "at most 256 items, not 512");
}

TEST_CASE("on NVIDIA, which understates a kernel's limit, the launch decides") {
  const sweep_outcome outcome = run_groups_as("nvidia");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.only("group=512").status == case_status::ok);
  check_declined(outcome.only("group=1024"), "CL_INVALID_WORK_GROUP_SIZE");
}

TEST_CASE("without the OpenCL loader the plugin says so, and other backends run") {
  const scratch_dir libraries;
  libraries.write("libOpenCL.so.1", "");
  const environment without{{"LD_LIBRARY_PATH", libraries.path()}};
  CHECK(contains(advice(without), "no OpenCL loader (libOpenCL.so.1): install ocl-icd"));

  const sweep_outcome outcome =
      run_sweep(small_sum + words{"--backend", "opencl,cpu-scalar"}, without);
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.only().backend == "cpu-scalar");
  CHECK(outcome.only().status == case_status::ok);
}

TEST_CASE("PoCL runs where its cache cannot be written, in a folder that is the user's alone") {
  const scratch_dir temporary;
  // No folder can be made below a file, even by root.
  const environment read_only{{"XDG_CACHE_HOME", temporary.write("file", "") + "/cache"},
                              {"TMPDIR", temporary.path()}};
  check_all_ok(run_sweep(small_sum + on_pocl, read_only));
  const fs::path cache = temporary / ("gpubench-pocl-" + std::to_string(geteuid()));
  CHECK(!fs::is_empty(cache));
  CHECK(fs::status(cache).permissions() == fs::perms::owner_all);

  fs::permissions(cache, fs::perms::all);
  CHECK(contains(advice(read_only), "cannot write its cache"));
}

TEST_CASE("a driver that is installed, but offers no device, is not one to install") {
  const scratch_dir dir;
  const auto check_advice = [](const environment& extra, const std::string& cause) {
    const std::string given = advice(extra);
    CHECK_MESSAGE(contains(given, cause), given);
    CHECK_MESSAGE(!contains(given, "pocl-opencl-icd"), given);
  };
  const std::string cache = dir.write("file", "") + "/cache";
  check_advice({{"POCL_CACHE_DIR", cache}}, "cannot write its cache, " + cache);
  check_advice({{"POCL_DEVICES", "none"}}, "POCL_DEVICES");

  dir.write("broken.icd", dir / "libbroken.so\n");
  dir.write("idle.icd", "libm.so.6\n");
  check_advice({{"OCL_ICD_VENDORS", dir.path()}}, "libbroken.so, which does not load");
  check_advice({{"OCL_ICD_VENDORS", dir.path()}}, "libm.so.6 is installed, but did not start");
}

}  // namespace
}  // namespace gpubench::test
