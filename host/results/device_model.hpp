// The model of a device, as far as its name tells.
#pragma once

#include <string>

namespace gpubench::results {

struct device_name_parts {
  std::string model;
  std::string software;  ///< empty if the name mentions none
};

/// Mesa lists its driver, its compiler and their versions in brackets, with those of DRM and the
/// kernel. "RX 6800 (radeonsi, navi21, ACO, DRM 3.49, 6.1.0-17)" is the model "RX 6800 (navi21)".
device_name_parts split_device_name(std::string_view name);

/// Files of earlier versions, and software devices, have all of that in their names.
inline std::string device_model(std::string_view name) { return split_device_name(name).model; }

}  // namespace gpubench::results
