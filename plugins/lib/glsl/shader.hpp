// From a kernel to a compute shader, in the same way for GL and Vulkan.
#pragma once

#include <array>
#include <gpubench/cpp/session.hpp>

#include "lib/kernel_text/source_map.hpp"

namespace gpubench::glsl {

using triple = std::array<std::uint32_t, 3>;

/// The group that an item kernel gets when its step names none: enough to fill a GPU, and
/// within what its drivers allow.
constexpr std::uint32_t default_group_items = 256;

enum class api { gl, vulkan };

/// The text to compile. Drivers disagree on `#line`, and Mesa drops its file number, so it has
/// none.
source_map shader_of(const compilation& request, api target, const gb_device& device);

/// A user's own GLSL, with the constants defined and its `#include` lines replaced by the headers.
source_map own_shader(const compilation& request);

/// A compiler's log on `shader`, with each place as "file:line".
std::string translate_log(const source_map& shader, std::string_view log);

inline bool is_portable(const compilation& request) {
  return std::string_view(request.form.id) != GB_FORM_GLSL;
}

/// Gives a device the abilities and traits that follow from running GLSL. `software_lanes` is the
/// number of floats that llvmpipe works on at once, or 0 for hardware.
void describe_as_glsl_device(device_description& device, std::uint32_t software_lanes);

}  // namespace gpubench::glsl
