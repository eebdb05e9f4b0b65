// A device's identifiers as gb_device spells them, so that every API names one card alike.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>

namespace gpubench {

inline std::string uuid_text(std::span<const std::uint8_t, 16> bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const bool starts_field = i == 4 || i == 6 || i == 8 || i == 10;
    text += fmt::format("{}{:02x}", starts_field ? "-" : "", bytes[i]);
  }
  return text;
}

inline std::string pci_text(std::uint32_t domain, std::uint32_t bus, std::uint32_t device,
                            std::uint32_t function) {
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, device, function);
}

}  // namespace gpubench
