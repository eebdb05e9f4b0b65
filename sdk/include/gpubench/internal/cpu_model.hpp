// The processor's name, for the host's machine record and for the CPU devices.
#pragma once

#include <cstdlib>
#include <fstream>
#include <functional>
#include <gpubench/internal/arm_names.hpp>
#include <gpubench/internal/topology.hpp>
#include <set>

namespace gpubench {

/// In an order that depends on no clock or kernel, and that mostly puts big cores first.
using arm_cores = std::set<arm_core, std::greater<>>;

inline std::uint32_t from_hex(const char* text) {
  return static_cast<std::uint32_t>(std::strtoul(text, nullptr, 16));
}

inline arm_cores arm_cores_in(std::istream& cpuinfo) {
  arm_cores cores;
  std::uint32_t implementer = 0;
  for (std::string line; std::getline(cpuinfo, line);) {
    const char* value = line.c_str() + (line.find(':') + 1);
    if (line.starts_with("CPU implementer")) {
      implementer = from_hex(value);
    } else if (line.starts_with("CPU part")) {
      cores.insert({implementer, from_hex(value)});
    }
  }
  return cores;
}

/// As in "Arm Cortex-A76 + Cortex-A55".
inline std::string name_of(const arm_cores& cores) {
  std::string name;
  const arm_core* last = nullptr;
  for (const arm_core& core : cores) {
    name += last != nullptr ? " + " : "";
    if (last == nullptr || last->implementer != core.implementer) {
      name += implementer_name(core) + ' ';
    }
    name += part_name(core);
    last = &core;
  }
  return name;
}

/// Empty where it is not known. An Arm processor goes by its cores, as Linux gives it no model
/// name, or one that they all share. hwloc keeps only a package's first core, so `cpuinfo` comes
/// first.
inline std::string cpu_model(const topology& machine, std::istream& cpuinfo) {
  hwloc_obj* package = hwloc_get_obj_by_type(machine.get(), HWLOC_OBJ_PACKAGE, 0);
  const auto stated = [&](const char* key) {
    return package != nullptr ? hwloc_obj_get_info_by_name(package, key) : nullptr;
  };
  arm_cores cores = arm_cores_in(cpuinfo);
  const char* implementer = stated("CPUImplementer");
  const char* part = stated("CPUPart");
  if (cores.empty() && implementer != nullptr && part != nullptr) {
    cores.insert({from_hex(implementer), from_hex(part)});
  }
  const char* model = stated("CPUModel");
  return cores.empty() && model != nullptr ? model : name_of(cores);
}

inline std::string cpu_model(const topology& machine) {
  std::ifstream cpuinfo;
#ifdef __aarch64__
  cpuinfo.open("/proc/cpuinfo");
#endif
  return cpu_model(machine, cpuinfo);
}

}  // namespace gpubench
