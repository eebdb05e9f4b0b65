// Names for the implementer and part numbers in an Arm core's main ID register.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <compare>
#include <cstdint>
#include <string>

namespace gpubench {

struct arm_core {
  std::uint32_t implementer = 0;
  std::uint32_t part = 0;

  auto operator<=>(const arm_core&) const = default;
};

inline std::string in_hex(std::uint32_t number) {
  std::array<char, 8> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
  return std::string("0x").append(digits.data(), end);
}

inline std::string implementer_name(const arm_core& core) {
  struct row {
    std::uint32_t implementer;
    const char* name;
  };
  static constexpr auto known = std::to_array<row>({
      {0x41, "Arm"},
      {0x42, "Broadcom"},
      {0x43, "Cavium"},
      {0x46, "Fujitsu"},
      {0x48, "HiSilicon"},
      {0x4e, "NVIDIA"},
      {0x51, "Qualcomm"},
      {0x53, "Samsung"},
      {0x61, "Apple"},
      {0x6d, "Microsoft"},
      {0x70, "Phytium"},
      {0xc0, "Ampere"},
  });
  const auto found = std::ranges::find(known, core.implementer, &row::implementer);
  return found != known.end() ? found->name : "implementer " + in_hex(core.implementer);
}

inline std::string part_name(const arm_core& core) {
  struct row {
    arm_core core;
    const char* name;
  };
  static constexpr auto known = std::to_array<row>({
      {{0x41, 0xd03}, "Cortex-A53"},
      {{0x41, 0xd04}, "Cortex-A35"},
      {{0x41, 0xd05}, "Cortex-A55"},
      {{0x41, 0xd07}, "Cortex-A57"},
      {{0x41, 0xd08}, "Cortex-A72"},
      {{0x41, 0xd09}, "Cortex-A73"},
      {{0x41, 0xd0a}, "Cortex-A75"},
      {{0x41, 0xd0b}, "Cortex-A76"},
      {{0x41, 0xd0c}, "Neoverse N1"},
      {{0x41, 0xd0d}, "Cortex-A77"},
      {{0x41, 0xd40}, "Neoverse V1"},
      {{0x41, 0xd41}, "Cortex-A78"},
      {{0x41, 0xd42}, "Cortex-A78AE"},
      {{0x41, 0xd44}, "Cortex-X1"},
      {{0x41, 0xd46}, "Cortex-A510"},
      {{0x41, 0xd47}, "Cortex-A710"},
      {{0x41, 0xd48}, "Cortex-X2"},
      {{0x41, 0xd49}, "Neoverse N2"},
      {{0x41, 0xd4b}, "Cortex-A78C"},
      {{0x41, 0xd4c}, "Cortex-X1C"},
      {{0x41, 0xd4d}, "Cortex-A715"},
      {{0x41, 0xd4e}, "Cortex-X3"},
      {{0x41, 0xd4f}, "Neoverse V2"},
      {{0x41, 0xd80}, "Cortex-A520"},
      {{0x41, 0xd81}, "Cortex-A720"},
      {{0x41, 0xd82}, "Cortex-X4"},
      {{0x41, 0xd83}, "Neoverse V3AE"},
      {{0x41, 0xd84}, "Neoverse V3"},
      {{0x41, 0xd85}, "Cortex-X925"},
      {{0x41, 0xd87}, "Cortex-A725"},
      {{0x41, 0xd8e}, "Neoverse N3"},
      {{0x43, 0x0af}, "ThunderX2"},
      {{0x46, 0x001}, "A64FX"},
      {{0x48, 0xd01}, "TaiShan v110"},
      {{0x4e, 0x003}, "Denver 2"},
      {{0x4e, 0x004}, "Carmel"},
      {{0x51, 0x001}, "Oryon"},
      {{0x61, 0x022}, "M1 Icestorm"},
      {{0x61, 0x023}, "M1 Firestorm"},
      {{0x61, 0x024}, "M1 Pro Icestorm"},
      {{0x61, 0x025}, "M1 Pro Firestorm"},
      {{0x61, 0x028}, "M1 Max Icestorm"},
      {{0x61, 0x029}, "M1 Max Firestorm"},
      {{0x61, 0x032}, "M2 Blizzard"},
      {{0x61, 0x033}, "M2 Avalanche"},
      {{0x61, 0x034}, "M2 Pro Blizzard"},
      {{0x61, 0x035}, "M2 Pro Avalanche"},
      {{0x61, 0x038}, "M2 Max Blizzard"},
      {{0x61, 0x039}, "M2 Max Avalanche"},
      {{0x6d, 0xd49}, "Cobalt 100"},
      {{0xc0, 0xac3}, "Ampere-1"},
      {{0xc0, 0xac4}, "Ampere-1A"},
  });
  const auto found = std::ranges::find(known, core, &row::core);
  return found != known.end() ? found->name : "part " + in_hex(core.part);
}

}  // namespace gpubench
