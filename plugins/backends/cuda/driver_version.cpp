#include "driver_version.hpp"

#include <dlfcn.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <gpubench/cpp/boundary.hpp>

#include "driver.hpp"

// Each source gives an empty text where it does not know.
namespace gpubench::cuda {
namespace {

std::string from_library_name() {
  Dl_info loaded{};
  dladdr(reinterpret_cast<void*>(driver().cuInit), &loaded);
  const std::string file = std::filesystem::weakly_canonical(loaded.dli_fname).filename();
  constexpr std::string_view stem = "libcuda.so.";
  const std::string version = file.starts_with(stem) ? file.substr(stem.size()) : "";
  // On WSL2 and Jetson the name holds only the interface's version.
  return version == "1" || version.starts_with("1.") ? "" : version;
}

std::string from_nvml() {
  try {
    const library nvml("libnvidia-ml.so.1", "");
    const auto start = reinterpret_cast<int (*)()>(nvml.symbol("nvmlInit_v2"));
    const auto stop = reinterpret_cast<int (*)()>(nvml.symbol("nvmlShutdown"));
    const auto ask =
        reinterpret_cast<int (*)(char*, unsigned)>(nvml.symbol("nvmlSystemGetDriverVersion"));
    std::array<char, 96> version{};
    if (start() == 0) {
      ask(version.data(), version.size() - 1);
      stop();
    }
    return version.data();
  } catch (const unsupported&) {
    return "";
  }
}

/// For a Jetson without NVML. The file starts "# R35 (release), REVISION: 4.1, GCID: ...".
std::string from_jetson_release() {
  std::string line;
  std::getline(std::ifstream("/etc/nv_tegra_release"), line);
  return line.starts_with("# ") ? line.substr(2, line.find(", GCID") - 2) : "";
}

}  // namespace

std::string driver_version() {
  for (const auto source : {from_library_name, from_nvml, from_jetson_release}) {
    if (std::string version = source(); !version.empty()) {
      return version;
    }
  }
  return "unknown";
}

}  // namespace gpubench::cuda
