// Headless GL contexts, one for each EGL device.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench::gl {

using egl_device = void*;

/// Empty when no driver is installed. The default display is no use: it needs a window system.
/// Throws `unsupported`, with what to install, if EGL itself is missing.
std::vector<egl_device> egl_devices();

/// What GL and GL ES name differently. A function is null where the driver lacks it.
struct context_api {
  bool is_es = false;
  PFNGLBUFFERSTORAGEPROC buffer_storage = nullptr;
  PFNGLQUERYCOUNTERPROC query_counter = nullptr;
  PFNGLGETQUERYOBJECTUI64VPROC query_result = nullptr;
};

/// That of the current context. glad's flags for the other API may be left from an earlier one.
const context_api& current_api();

/// A context of GL 4.3 or later, or else of GL ES 3.1 or later. It is current, and glad's functions
/// are its own, while it lives.
class context {
 public:
  /// Throws `unsupported` with the reason if the device cannot give one.
  explicit context(egl_device device);
  context(const context&) = delete;
  context& operator=(const context&) = delete;
  ~context() = default;

  /// Lower-case "0000:3b:00.0", or empty.
  [[nodiscard]] std::string pci_address() const;
  /// Whether it is part of a system on a chip.
  [[nodiscard]] bool is_platform_device() const;

 private:
  /// Its folder in sysfs if it is on this bus, else empty.
  [[nodiscard]] std::string name_on_bus(std::string_view bus) const;

  egl_device device_;
  std::unique_ptr<void, void (*)(void*)> display_;
};

/// Throws if GL has recorded an error since the last call: it then skipped a command.
void check_errors(std::string_view doing);

}  // namespace gpubench::gl
