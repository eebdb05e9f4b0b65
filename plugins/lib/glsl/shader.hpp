// From a kernel to a compute shader, in the same way for GL and Vulkan.
#pragma once

#include <array>
#include <gpubench/cpp/session.hpp>

#include "lib/glsl/shader_text.hpp"

namespace gpubench::glsl {

using triple = std::array<std::uint32_t, 3>;

/// The group that an item kernel gets when its step names none.
constexpr std::uint32_t default_group_items = 256;

enum class api { gl, vulkan };

/// The text to compile.
shader_text shader_of(const compilation& request, api target);

/// A user's own GLSL, with the constants defined and its `#include` lines replaced by the headers.
shader_text own_shader(const compilation& request);

inline bool is_portable(const compilation& request) {
  return std::string_view(request.form.id) != GB_FORM_GLSL;
}

/// Gives a device the abilities and traits that follow from running GLSL. `software_lanes` is the
/// number of floats that llvmpipe works on at once, or 0 for hardware.
void describe_as_glsl_device(device_description& device, std::uint32_t software_lanes);

}  // namespace gpubench::glsl
