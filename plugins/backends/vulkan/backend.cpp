// The vulkan backend: GLSL compiled by glslang, run from recorded command buffers.
#include <fmt/format.h>

#include <gpubench/backend.hpp>

#include "batch.hpp"
#include "lib/threads/driver_threads.hpp"
#include "pipeline.hpp"

namespace gpubench::vulkan {
namespace {

constexpr const char* how_to_get_a_device =
    "Install your GPU's Vulkan driver, or Mesa's (apt install mesa-vulkan-drivers), which also "
    "runs on the processor. Drivers are named by files in /usr/share/vulkan/icd.d, unless "
    "VK_DRIVER_FILES or VK_ICD_FILENAMES is set. An NVIDIA container needs "
    "NVIDIA_DRIVER_CAPABILITIES=all.";

class vulkan_session : public session {
 public:
  explicit vulkan_session(std::uint64_t index) : device_(instance_.adapters().at(index)) {}

  [[nodiscard]] device_description describe() const override {
    return device_.physical().description;
  }

  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    return std::make_unique<buffer>(device_, request.kind, request.bytes, request.wrapped);
  }
  std::unique_ptr<program> compile(const compilation& request) override {
    return std::make_unique<pipeline>(
        device_, request,
        compile_to_spirv(glsl::shader_of(request, glsl::api::vulkan, device_.traits()),
                         device_.physical()));
  }
  std::unique_ptr<batch> record(const recording& request) override {
    return record_batch(device_, staged(), request);
  }

  void write(memory& to, std::uint64_t offset_bytes, std::span<const std::byte> from) override {
    staged().write(static_cast<buffer&>(to), offset_bytes, from);
  }
  void read(memory& from, std::uint64_t offset_bytes, std::span<std::byte> to) override {
    staged().read(static_cast<buffer&>(from), offset_bytes, to);
  }
  void copy(memory& to, std::uint64_t to_offset_bytes, memory& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes) override {
    staged().copy(static_cast<buffer&>(to), to_offset_bytes, static_cast<buffer&>(from),
                  from_offset_bytes, bytes);
  }

  void* map(memory& target, std::uint64_t offset_bytes, std::uint64_t bytes,
            gb_access access) override {
    return static_cast<buffer&>(target).map(offset_bytes, bytes, access);
  }
  void unmap(memory& target) override { static_cast<buffer&>(target).unmap(); }

 private:
  /// Made when first needed: compiling takes no memory of the device's.
  transfers& staged() { return transfers_ ? *transfers_ : transfers_.emplace(device_); }

  instance instance_;
  device device_;
  std::optional<transfers> transfers_;
};

device_listing list_devices() {
  const instance loader;
  device_enumeration<adapter> found = loader.adapters();
  if (found.devices.empty()) {
    found.advise(fmt::format("There is no usable Vulkan device. {}", how_to_get_a_device));
  }
  return found.listing(&adapter::description);
}

std::unique_ptr<session> open(std::uint64_t index, const settings& /*options*/) {
  const driver_threads threads(llvmpipe_variables);
  auto opened = std::make_unique<vulkan_session>(index);
  threads.place(opened->describe().traits);
  return opened;
}

}  // namespace
}  // namespace gpubench::vulkan

GB_EXPORT_BACKEND({
    .name = "vulkan",
    .description = "Vulkan compute",
    .list_devices = gpubench::vulkan::list_devices,
    .open = gpubench::vulkan::open,
})
