// Where a card is, from the little that AMD's own OpenCL driver tells.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace gpubench::opencl {

/// The value of CL_DEVICE_TOPOLOGY_AMD.
struct amd_topology {
  std::uint32_t type;  ///< 1 for PCI
  std::array<std::uint8_t, 17> unused;
  std::uint8_t bus;
  std::uint8_t device;
  std::uint8_t function;
};

struct amd_address {
  std::string pci;
  std::string uuid;  ///< the one that Mesa gives the card in GL and Vulkan
};

/// The topology lacks the PCI domain, which is looked up in `pci_devices`. Gives nothing unless
/// exactly one of AMD's devices there fits, as a guess could name another card.
std::optional<amd_address> find_amd_address(
    const amd_topology& topology,
    const std::filesystem::path& pci_devices = "/sys/bus/pci/devices");

}  // namespace gpubench::opencl
