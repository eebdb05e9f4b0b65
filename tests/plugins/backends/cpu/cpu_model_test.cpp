#include <doctest/doctest.h>
#include <fmt/format.h>

#include <gpubench/internal/cpu_model.hpp>
#include <sstream>

#include "made_up_machine.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

/// Each core is listed as arm64 Linux does.
std::string model_of(const std::vector<arm_core>& cores, const facts& package = {}) {
  std::stringstream cpuinfo;
  for (std::size_t i = 0; i < cores.size(); ++i) {
    cpuinfo << fmt::format(
        "processor\t: {}\nBogoMIPS\t: 48.00\nFeatures\t: fp asimd\nCPU implementer\t: 0x{:02x}\n"
        "CPU architecture: 8\nCPU variant\t: 0x{}\nCPU part\t: 0x{:03x}\nCPU revision\t: 1\n\n",
        i, cores[i].implementer, i, cores[i].part);
  }
  return cpu_model(made_up_machine("pack:1 core:2 pu:1").package(package).get(), cpuinfo);
}

TEST_CASE("an Arm processor is named by each kind of core that it has") {
  CHECK(model_of({{0x41, 0xd0c}, {0x41, 0xd0c}}) == "Arm Neoverse N1");
  CHECK(model_of({{0x41, 0xd4f}}) == "Arm Neoverse V2");
  CHECK(model_of({{0x41, 0xd05}, {0x41, 0xd05}, {0x41, 0xd0b}},
                 {{"CPUImplementer", "0x41"}, {"CPUPart", "0xd05"}}) ==
        "Arm Cortex-A76 + Cortex-A55");
  CHECK(model_of({{0x61, 0x022}, {0x61, 0x023}}) == "Apple M1 Firestorm + M1 Icestorm");
  CHECK(model_of({{0x41, 0xd07}, {0x4e, 0x003}}) == "NVIDIA Denver 2 + Arm Cortex-A57");
}

TEST_CASE("unknown Arm cores go by their numbers") {
  CHECK(model_of({{0x41, 0xfed}}) == "Arm part 0xfed");
  CHECK(model_of({{0x99, 0xd0c}}) == "implementer 0x99 part 0xd0c");
}

TEST_CASE("a stated model name counts, unless it is the one that all Arm processors share") {
  CHECK(model_of({}, {{"CPUModel", "AMD EPYC 9654 96-Core Processor"}}) ==
        "AMD EPYC 9654 96-Core Processor");
  CHECK(model_of({{0x41, 0xd42}}, {{"CPUModel", "ARMv8 Processor rev 1 (v8l)"}}) ==
        "Arm Cortex-A78AE");
  CHECK(model_of({}).empty());
}

TEST_CASE("the machine and both CPU devices bear the same Arm name") {
  made_up_machine kunpeng("pack:1 core:1024 pu:1");
  kunpeng.only(std::to_string(hwloc_bitmap_first(all_cpus(allowed_topology()).get())))
      .package({{"CPUImplementer", "0x48"}, {"CPUPart", "0xd01"}});
  const std::string name = cpu_model(kunpeng.get());
#ifndef __aarch64__  // there, the real cores come first
  CHECK(name == "HiSilicon TaiShan v110");
#endif
  const scratch_dir folder;
  const sweep_outcome outcome =
      run_sweep(briefly + words{"--workload", "vector_add", "--size", "10", "--backend",
                                "cpu-scalar,cpu-threaded"},
                kunpeng.saved_in(folder));
  check_all_ok(outcome);
  CHECK(outcome.machines.at(0).processor == name);
  CHECK(outcome.devices.at(0).name == name);
  CHECK(outcome.devices.at(1).name == name);
}

}  // namespace
}  // namespace gpubench::test
