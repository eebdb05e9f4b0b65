#include "device.hpp"

#include <glad/gl.h>

#include "lib/devices/ids.hpp"
#include "lib/glsl/shader.hpp"
#include "vulkan_twin.hpp"

namespace gpubench::gl {
namespace {

std::string text_of(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

std::uint64_t limit(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  // Some drivers sign-extend a limit of 2 GiB or more.
  return value < 0 ? static_cast<std::uint32_t>(value) : static_cast<std::uint64_t>(value);
}

std::uint32_t small_limit(GLenum name) { return static_cast<std::uint32_t>(limit(name)); }

std::uint32_t axis_limit(GLenum name, GLuint axis) {
  GLint value = 0;
  glGetIntegeri_v(name, axis, &value);
  return static_cast<std::uint32_t>(value);
}

/// From a name such as "llvmpipe (LLVM 15.0.6, 256 bits)"; 0 for any other renderer.
std::uint32_t llvmpipe_lanes(const std::string& renderer) {
  if (!renderer.contains("llvmpipe")) {
    return 0;
  }
  return renderer.contains("512 bits") ? 16 : renderer.contains("256 bits") ? 8 : 4;
}

void describe_limits(gb_device& traits) {
  for (GLuint axis = 0; axis < 3; ++axis) {
    traits.max_groups[axis] = axis_limit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis);
    traits.max_group[axis] = axis_limit(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis);
  }
  traits.max_group_items = small_limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
  traits.max_group_memory_bytes = limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
  traits.max_binding_bytes = limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
  traits.binding_alignment_bytes = limit(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
  traits.max_buffer_arguments = small_limit(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS);
}

bool is_mesa(const device_description& device) { return device.driver.contains("Mesa"); }

/// Mesa's Vulkan drivers state what its GL drivers leave out, under the same UUID.
hardware_facts facts_of(const device_description& device, const hardware_clues& clues) {
  try {
    return is_mesa(device) && !device.uuid.empty() ? vulkan_twin(false).facts()
                                                   : infer_hardware(clues);
  } catch (const unsupported&) {
    return infer_hardware(clues);
  }
}

void describe_gpu(device_description& device, const context& current) {
  gb_device& traits = device.traits;
  const bool is_desktop = !current_api().is_es;
  const auto memory_bytes = [&](GLenum name) {
    return is_desktop && GLAD_GL_NVX_gpu_memory_info != 0 ? 1024 * limit(name) : 0;
  };
  const hardware_clues clues{
      .renderer = text_of(GL_RENDERER),
      .pci = device.pci,
      .is_platform_device = current.is_platform_device(),
      .dedicated_bytes = memory_bytes(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX)};
  const hardware_facts facts = facts_of(device, clues);
  if (facts.integrated) {
    // An APU's "dedicated" memory is a small carve-out, and what is free is the host's to say.
    traits.flags |= GB_DEVICE_INTEGRATED;
    traits.memory_bytes = memory_bytes(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX);
  } else {
    traits.memory_bytes = clues.dedicated_bytes;
    traits.free_memory_bytes = memory_bytes(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
  }
  if (is_desktop && !facts.has_f64) {
    traits.flags |= GB_DEVICE_EMULATED_F64;
  }
  if (is_desktop && GLAD_GL_NV_shader_thread_group != 0) {
    traits.compute_units = small_limit(GL_SM_COUNT_NV);
  }
  if (current_api().query_counter != nullptr) {
    traits.flags |= GB_DEVICE_CLOCK;  // not for llvmpipe, whose queries time its rasteriser
  }
}

}  // namespace

std::array<std::uint8_t, 16> device_uuid() {
  std::array<std::uint8_t, 16> uuid{};
  if (GLAD_GL_EXT_memory_object != 0) {
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    glGetError();  // Mesa lists the extension on GL ES 3.1, and has its functions from 3.2
  }
  return uuid;
}

device_description describe_device(const context& current) {
  const std::string renderer = text_of(GL_RENDERER);
  device_description device{.name = renderer.substr(0, renderer.find("/PCI")),  // as in other APIs
                            .driver = text_of(GL_VERSION),
                            .pci = current.pci_address()};
  if (const auto uuid = device_uuid(); uuid != decltype(uuid){}) {
    device.uuid = uuid_text(uuid);
  }
  gb_device& traits = device.traits;
  describe_limits(traits);
  glsl::describe_as_glsl_device(device, llvmpipe_lanes(device.name));

  traits.memory_kinds = GB_MEMORY_DEVICE | GB_MEMORY_MAPPABLE;
  if (current_api().buffer_storage != nullptr) {
    traits.memory_kinds |= GB_MEMORY_PINNED;
  }
  if (!current_api().is_es) {
    traits.flags |= GB_DEVICE_F64;
    if (GLAD_GL_AMD_pinned_memory != 0) {
      traits.memory_kinds |= GB_MEMORY_WRAPPED;
    }
  }
  if (is_mesa(device)) {
    traits.max_buffer_bytes = (1ULL << 31U) - 4096;  // its sizes and offsets are 32-bit integers
  }
  if (traits.kind == GB_DEVICE_GPU) {
    describe_gpu(device, current);
  }
  check_errors("asking for the device's limits");
  return device;
}

}  // namespace gpubench::gl
