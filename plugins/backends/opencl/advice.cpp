#include "advice.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "pocl_cache.hpp"
#include "queries.hpp"

namespace gpubench::opencl {
namespace {

namespace fs = std::filesystem;

constexpr const char* nvidia_driver = "libnvidia-opencl.so.1";
constexpr const char* access_advice =
    "If its GPU is here, check that you may open its files in /dev: that takes the group render, "
    "or in a container, --device or --gpus.";

/// Drivers are not safe to unload, so the handle is dropped.
bool loads(const std::string& library) {
  return dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

bool is_empty(const cl::Platform& platform) {
  std::vector<cl::Device> devices;
  const cl_int code = platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  return (code == CL_SUCCESS || code == CL_DEVICE_NOT_FOUND) && devices.empty();
}

std::string why_pocl_is_empty() {
  if (!can_hold_programs(pocl_cache())) {
    return fmt::format("It cannot write its cache, {}: set POCL_CACHE_DIR to a folder of yours.",
                       pocl_cache().string());
  }
  return "Check POCL_DEVICES if it is set, or run with POCL_DEBUG=err for the reason.";
}

void advise_on_empty(const cl::Platform& platform, enumeration& found) {
  const driver kind = driver_of(platform);
  // Beside a GPU that works, other GPUs' drivers are usually there for lack of their hardware.
  if (kind != driver::pocl && !std::ranges::all_of(found.devices, is_cpu)) {
    return;
  }
  std::string mend = access_advice;
  if (kind == driver::pocl) {
    mend = why_pocl_is_empty();
  } else if (kind == driver::rusticl && std::getenv("RUSTICL_ENABLE") == nullptr) {
    mend =
        "Set RUSTICL_ENABLE to your GPU's Mesa driver, such as radeonsi, iris or panfrost, or to "
        "llvmpipe for the processor.";
  }
  found.advise(fmt::format("The driver '{}' is installed, but offers no device. {}",
                           platform.getInfo<CL_PLATFORM_NAME>(), mend));
}

/// The libraries that the .icd files name.
std::set<std::string> registered_drivers() {
  const char* chosen = std::getenv("OCL_ICD_VENDORS");
  std::set<std::string> libraries;
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(
           chosen != nullptr && *chosen != '\0' ? chosen : "/etc/OpenCL/vendors", no_folder)) {
    std::string library;
    if (file.extension() == ".icd" && std::getline(std::ifstream(file), library)) {
      libraries.insert(library);
    }
  }
  return libraries;
}

/// The loader passes over a driver that fails, in silence.
void advise_on_no_platform(enumeration& found) {
  const std::set<std::string> registered = registered_drivers();
  if (registered.empty()) {
    found.advise(fmt::format(
        "No OpenCL platform was found. {} Drivers are named by the .icd files in "
        "/etc/OpenCL/vendors, or in $OCL_ICD_VENDORS if that is set.",
        loads(nvidia_driver)
            ? "To run on the processor, install pocl-opencl-icd."
            : "Install your GPU's OpenCL driver, or pocl-opencl-icd to run on the processor."));
  }
  for (const std::string& library : registered) {
    found.advise(loads(library) ? fmt::format("The driver {} is installed, but did not start. {}",
                                              library, access_advice)
                                : fmt::format("An .icd file names {}, which does not load: {}.",
                                              library, dlerror()));
  }
}

}  // namespace

void advise_on_drivers(std::span<const cl::Platform> platforms, enumeration& found) {
  if (platforms.empty()) {
    advise_on_no_platform(found);
  }
  bool has_nvidia = false;
  for (const cl::Platform& each : platforms) {
    has_nvidia = has_nvidia || driver_of(each) == driver::nvidia;
    if (is_empty(each)) {
      advise_on_empty(each, found);
    }
  }
  if (!has_nvidia && loads(nvidia_driver)) {
    found.advise(
        fmt::format("NVIDIA's driver {0} is installed, but OpenCL does not offer it. In "
                    "a container, usually no .icd file names it. As root: mkdir -p "
                    "/etc/OpenCL/vendors && echo {0} > /etc/OpenCL/vendors/nvidia.icd",
                    nvidia_driver));
  }
}

}  // namespace gpubench::opencl
