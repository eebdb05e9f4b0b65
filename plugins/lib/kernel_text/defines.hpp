// Constants as preprocessor lines, which every kernel language spells alike.
#pragma once

#include <fmt/format.h>
#include <gpubench/kernel.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gpubench {

inline std::string define(std::string_view name, std::string_view text) {
  return fmt::format("#define {} {}\n", name, text);
}

inline std::string defines(std::span<const gb_constant> constants) {
  std::string text;
  for (const gb_constant& each : constants) {
    text += define(each.name, each.text);
  }
  return text;
}

/// The macros through which portable text learns its group's size.
inline std::string group_defines(std::span<const std::uint32_t, 3> group) {
  return fmt::format("#define GB_GROUP_X {}\n#define GB_GROUP_Y {}\n#define GB_GROUP_Z {}\n",
                     group[0], group[1], group[2]);
}

}  // namespace gpubench
