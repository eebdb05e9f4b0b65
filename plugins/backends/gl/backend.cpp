// The gl backend: OpenGL compute shaders, without a window.
#include <fmt/format.h>

#include <gpubench/backend.hpp>
#include <optional>

#include "allocator.hpp"
#include "batch.hpp"
#include "device.hpp"
#include "lib/devices/enumeration.hpp"
#include "lib/threads/driver_threads.hpp"
#include "program.hpp"

namespace gpubench::gl {
namespace {

constexpr const char* how_to_get_a_device =
    "Install your GPU's EGL driver, or Mesa's (apt install libegl-mesa0 libgl1-mesa-dri), which "
    "also runs on the processor. Drivers are named by files in /usr/share/glvnd/egl_vendor.d, "
    "unless __EGL_VENDOR_LIBRARY_FILENAMES or __EGL_VENDOR_LIBRARY_DIRS is set. An NVIDIA "
    "container needs NVIDIA_DRIVER_CAPABILITIES=all.";

struct found_device {
  device_description description;
  std::shared_ptr<context> current;  ///< null unless the search stopped here
};

/// Only a context tells whether a device is usable, only one can be current, and each starts a
/// driver. So the search stops at the usable device numbered `wanted`, and keeps its context.
device_enumeration<found_device> find_devices(std::optional<std::uint64_t> wanted = {}) {
  device_enumeration<found_device> found;
  const std::vector<egl_device> devices = egl_devices();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    try {
      auto current = std::make_shared<context>(devices[i]);
      found.devices.push_back({.description = describe_device(*current)});
      if (found.devices.size() - 1 == wanted) {
        found.devices.back().current = std::move(current);
        break;
      }
    } catch (const unsupported& reason) {
      found.leave_out(fmt::format("EGL device {}", i), reason.what());
    }
  }
  if (found.devices.empty()) {
    found.advise(fmt::format("There is no {}EGL device. {}", devices.empty() ? "" : "other ",
                             how_to_get_a_device));
  }
  return found;
}

class gl_session : public session {
 public:
  gl_session(const found_device& device, std::string_view choice)
      : context_(device.current), device_(device.description), allocator_(device_, choice) {}

  [[nodiscard]] device_description describe() const override { return device_; }

  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    return allocator_.allocate(request);
  }
  std::unique_ptr<program> compile(const compilation& request) override {
    return compile_program(request, device_.traits);
  }
  std::unique_ptr<batch> record(const recording& request) override {
    return record_batch(request, device_.traits, filler_);
  }

  void write(memory& to, std::uint64_t offset_bytes, std::span<const std::byte> from) override {
    static_cast<buffer&>(to).write(offset_bytes, from);
  }
  void read(memory& from, std::uint64_t offset_bytes, std::span<std::byte> to) override {
    static_cast<buffer&>(from).read(offset_bytes, to);
  }
  void copy(memory& to, std::uint64_t to_offset_bytes, memory& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes) override {
    static_cast<buffer&>(to).copy_from(to_offset_bytes, static_cast<buffer&>(from),
                                       from_offset_bytes, bytes);
    finish("copying a buffer");
  }
  void* map(memory& target, std::uint64_t offset_bytes, std::uint64_t bytes,
            gb_access access) override {
    return static_cast<buffer&>(target).map(offset_bytes, bytes, access);
  }
  void unmap(memory& target) override { static_cast<buffer&>(target).unmap(); }

 private:
  std::shared_ptr<context> context_;
  device_description device_;
  allocator allocator_;
  filler filler_;
};

device_listing list_devices() { return find_devices().listing(&found_device::description); }

std::unique_ptr<session> open(std::uint64_t index, const settings& options) {
  const driver_threads threads(llvmpipe_variables);
  auto opened =
      std::make_unique<gl_session>(find_devices(index).at(index), options.text("allocator"));
  threads.place(opened->describe().traits);
  return opened;
}

}  // namespace
}  // namespace gpubench::gl

GB_EXPORT_BACKEND({
    .name = "gl",
    .description = "OpenGL or OpenGL ES compute shaders, headless through EGL",
    .options = {gpubench::choice_option(
        "allocator", "whose device memory: best takes Vulkan's where GL's own is slower",
        {"best", "gl", "vulkan"})},
    .list_devices = gpubench::gl::list_devices,
    .open = gpubench::gl::open,
})
