// Asking a plugin, a backend or a workload for an extension.
#pragma once

#include <gpubench/ext/device_idle.h>
#include <gpubench/ext/files.h>
#include <gpubench/ext/program_info.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench::measure {

/// One for each extension that the host knows.
constexpr const char* id_of(const gb_ext_device_idle& /*table*/) { return GB_EXT_DEVICE_IDLE; }
constexpr const char* id_of(const gb_ext_files& /*table*/) { return GB_EXT_FILES; }
constexpr const char* id_of(const gb_ext_program_info& /*table*/) { return GB_EXT_PROGRAM_INFO; }

/// All zero if it is not offered, as are the fields that an older table lacks. `owner` is the
/// plugin's own struct, not a copy of it.
template <class Table, class Owner>
Table extension_of(const Owner* owner) {
  const auto ask = adopt(owner).extension;
  const void* table = ask != nullptr ? ask(owner, id_of(Table{})) : nullptr;
  return table != nullptr ? adopt(static_cast<const Table*>(table)) : Table{};
}

}  // namespace gpubench::measure
