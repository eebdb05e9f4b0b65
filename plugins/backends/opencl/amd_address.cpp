#include "amd_address.hpp"

#include <bit>
#include <cstdlib>
#include <fstream>
#include <vector>

#include "lib/devices/ids.hpp"

namespace gpubench::opencl {

std::optional<amd_address> find_amd_address(const amd_topology& topology,
                                            const std::filesystem::path& pci_devices) {
  std::vector<amd_address> fitting;
  std::error_code no_sysfs;
  for (const std::filesystem::path& each :
       std::filesystem::directory_iterator(pci_devices, no_sysfs)) {
    const std::string pci = each.filename();
    const auto domain = static_cast<std::uint32_t>(std::strtoul(pci.c_str(), nullptr, 16));
    std::string vendor;
    if (pci == pci_text(domain, topology.bus, topology.device, topology.function) &&
        std::getline(std::ifstream(each / "vendor"), vendor) && vendor == "0x1002") {
      const std::array<std::uint32_t, 4> words{domain, topology.bus, topology.device,
                                               topology.function};
      fitting.push_back(
          {.pci = pci, .uuid = uuid_text(std::bit_cast<std::array<std::uint8_t, 16>>(words))});
    }
  }
  if (topology.type != 1 || fitting.size() != 1) {
    return std::nullopt;
  }
  return fitting.front();
}

}  // namespace gpubench::opencl
