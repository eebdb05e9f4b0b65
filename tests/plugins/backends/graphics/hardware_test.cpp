// Names, kinds and f64 of the GPUs that Mesa's GL drives.
#include "gl/hardware.hpp"

#include <doctest/doctest.h>

#include "results/flags.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

constexpr gl::hardware_facts card{};
constexpr gl::hardware_facts card_without_f64{.has_f64 = false};
constexpr gl::hardware_facts integrated{.integrated = true};
constexpr gl::hardware_facts integrated_without_f64{.integrated = true, .has_f64 = false};

void check_inferred(const gl::hardware_clues& clues, gl::hardware_facts wanted) {
  CAPTURE(clues.renderer);
  CHECK(gl::infer_hardware(clues).integrated == wanted.integrated);
  CHECK(gl::infer_hardware(clues).has_f64 == wanted.has_f64);
}

/// llvmpipe, under another renderer's name.
sweep_outcome run_as(const std::string& renderer, const words& arguments) {
  return run_sweep(
      briefly + words{"--backend", "gl"} + arguments,
      {{"force_gl_renderer", renderer},
       {"VK_ICD_FILENAMES", "/dev/null"},  // or lavapipe would be asked what it is
       {"__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json"}});
}

}  // namespace

TEST_CASE("a GPU's kind and f64 follow from its name and its bus") {
  const auto on_pci = [](const char* name, const char* address, std::uint64_t mib) {
    return gl::hardware_clues{.renderer = name, .pci = address, .dedicated_bytes = mib << 20U};
  };
  check_inferred(on_pci("NVIDIA H200/PCIe/SSE2", "0000:00:06.0", 143'771), card);
  check_inferred(on_pci("AMD Radeon RX 6800 (radeonsi, navi21, ACO)", "0000:03:00.0", 16'384),
                 card);
  for (const char* apu : {"AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0-17-amd64)",
                          "AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 17.0.6, DRM 3.57)",
                          "AMD Radeon 780M (radeonsi, phoenix, ACO, DRM 3.61)",
                          "AMD Radeon Graphics (radeonsi, gfx1151, ACO, DRM 3.61)"}) {
    check_inferred(on_pci(apu, "0000:c1:00.0", 512), integrated);
  }
  check_inferred(on_pci("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "0000:00:02.0", 0), integrated);
  check_inferred(on_pci("Mesa Intel(R) Arc(tm) Graphics (MTL)", "0000:00:02.0", 0), integrated);
  check_inferred(on_pci("Mesa Intel(R) Xe Graphics (TGL GT2)", "0000:00:02.0", 0),
                 integrated_without_f64);
  for (const char* address : {"0000:03:00.0", "0000:00:06.0"}) {
    check_inferred(on_pci("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", address, 16'288),
                   card_without_f64);
    check_inferred(on_pci("Mesa Intel(R) Arc(tm) B580 Graphics (BMG G21)", address, 12'216), card);
  }
  for (const char* soc :
       {"V3D 7.1.7.0", "Mali-G610 (Panfrost)", "FD660", "Adreno X1-85", "Apple M1 (G13G B1)"}) {
    check_inferred({.renderer = soc, .is_platform_device = true}, integrated_without_f64);
  }
  check_inferred({"D3D12 (NVIDIA GeForce RTX 3060)"}, card);
  check_inferred({"D3D12 (AMD Radeon RX 6800)"}, card);
  check_inferred({"D3D12 (AMD Radeon(TM) Graphics)"}, integrated);
  check_inferred({"D3D12 (Intel(R) UHD Graphics 620)"}, integrated);
  check_inferred({"D3D12 (Intel(R) Iris(R) Xe Graphics)"}, integrated_without_f64);
  check_inferred({"D3D12 (Intel(R) Arc(TM) A770 Graphics)"}, card_without_f64);
  check_inferred({"D3D12 (Qualcomm(R) Adreno(TM) X1-85 GPU)"}, integrated_without_f64);
}

TEST_CASE("the versions in a GPU's name go to its driver, and a software device keeps them") {
  const words one_case{"--workload", "vector_add", "--variant", "baseline", "--size", "1000"};
  const sweep_outcome apu =
      run_as("AMD Radeon Graphics (radeonsi, renoir, LLVM 15.0.6, DRM 3.49, 6.1.0-17-amd64)",
             one_case + words{"--device", "integrated"});
  check_all_ok(apu);
  const results::device_record& device = apu.devices.at(0);
  CHECK(device.name == "AMD Radeon Graphics (renoir)");
  CHECK(device.driver.ends_with(" (radeonsi, LLVM 15.0.6, DRM 3.49, 6.1.0-17-amd64)"));
  CHECK_FALSE(device.emulated_f64);

  const std::string software = "llvmpipe (LLVM 15.0.6, 256 bits)";
  CHECK(run_as(software, one_case + words{"--device", "cpu"}).devices.at(0).name == software);
}

TEST_CASE("emulated f64 is marked, and has no peak") {
  const sweep_outcome outcome =
      run_as("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)",
             {"--workload", "stream,peak_compute", "--size", "1024", "--param", "type=f32,f64"});
  CHECK(outcome.devices.at(0).emulated_f64);
  CHECK(outcome.results.size() == 4);
  for (const results::case_result& each : outcome.results) {
    INFO(each.id, ": ", each.reason.value_or(""));
    const bool is_f64 = contains(each.id, "f64");
    if (is_f64 && each.workload == "peak_compute") {
      CHECK(each.status == results::case_status::unsupported);
    } else {
      CHECK(each.status == results::case_status::ok);
      CHECK(has_flag(each, results::flag::emulated_f64) == is_f64);
    }
  }
  CHECK(contains(outcome.err, "emulates it"));
}

}  // namespace gpubench::test
