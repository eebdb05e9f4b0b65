#include "identity.hpp"

#include <fmt/format.h>

#include "amd_address.hpp"
#include "lib/devices/ids.hpp"
#include "queries.hpp"

namespace gpubench::opencl {
namespace {

/// AMD's name for a device is its compiler's target, such as "gfx90a:sramecc+:xnack-", which many
/// models share. What follows the colon are settings.
void add_amd_model(const cl::Device& device, device_description& described) {
  const std::string board =
      extension_info<std::string>(device, amd_attributes, CL_DEVICE_BOARD_NAME_AMD).value_or("");
  if (board.empty() || board == described.name) {
    return;
  }
  const std::size_t colon = described.name.find(':');
  if (colon != std::string::npos) {
    described.driver += ", " + described.name.substr(colon + 1);
  }
  // The target stays, as many boards are called just "AMD Radeon Graphics".
  described.name = fmt::format("{} ({})", board, described.name.substr(0, colon));
}

void add_addresses(const cl::Device& device, device_description& described) {
  if (const auto topology =
          extension_info<amd_topology>(device, amd_attributes, CL_DEVICE_TOPOLOGY_AMD)) {
    if (const auto address = find_amd_address(*topology)) {
      described.pci = address->pci;
      described.uuid = address->uuid;
    }
  }
  using uuid_bytes = std::array<std::uint8_t, CL_UUID_SIZE_KHR>;
  // llvmpipe's names Mesa's version, not a piece of hardware.
  if (const auto uuid =
          extension_info<uuid_bytes>(device, "cl_khr_device_uuid", CL_DEVICE_UUID_KHR);
      uuid && *uuid != uuid_bytes{} && !is_llvmpipe(device)) {
    described.uuid = uuid_text(*uuid);
  }
  if (const auto pci = extension_info<cl_device_pci_bus_info_khr>(device, "cl_khr_pci_bus_info",
                                                                  CL_DEVICE_PCI_BUS_INFO_KHR)) {
    described.pci = pci_text(pci->pci_domain, pci->pci_bus, pci->pci_device, pci->pci_function);
  }
}

}  // namespace

device_description identify(const cl::Device& device) {
  device_description described{.name = device.getInfo<CL_DEVICE_NAME>(),
                               .driver = device.getInfo<CL_DRIVER_VERSION>()};
  add_amd_model(device, described);
  add_addresses(device, described);
  return described;
}

}  // namespace gpubench::opencl
