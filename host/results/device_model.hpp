// The model of a device, as far as its name tells.
#pragma once

#include <string>

namespace gpubench::results {

/// The name less the versions of LLVM, DRM and the kernel, which Mesa lists in brackets:
/// "RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-17)" is "RX 6800 (radeonsi, navi21)".
std::string device_model(std::string_view name);

}  // namespace gpubench::results
