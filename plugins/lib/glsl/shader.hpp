// From a kernel to a compute shader, in the same way for GL and Vulkan.
#pragma once

#include <array>
#include <gpubench/cpp/session.hpp>

#include "lib/kernel_text/source_map.hpp"

namespace gpubench::glsl {

using triple = std::array<std::uint32_t, 3>;

enum class api { gl, gl_es, vulkan };

/// The text to compile. Drivers disagree on `#line`, and Mesa drops its file number, so it has
/// none.
source_map shader_of(const compilation& request, api target, const gb_device& device);

/// What a shader for GL ES starts with.
constexpr std::string_view es_version = R"(#version 310 es
#ifdef GL_EXT_shader_implicit_conversions
#extension GL_EXT_shader_implicit_conversions : enable
#endif)";

/// A user's own GLSL, with the constants defined and its `#include` lines replaced by the headers.
/// For GL ES, a desktop shader gets `es_version` in place of its own.
source_map own_shader(const compilation& request, api target);

/// Whether it is a user's own, and was not written for GL ES.
bool is_desktop_shader(const compilation& request);

/// A compiler's log on `shader`, with each place as "file:line".
std::string translate_log(const source_map& shader, std::string_view log);

inline bool is_portable(const compilation& request) {
  return std::string_view(request.form.id) != GB_FORM_GLSL;
}

/// Gives a device the abilities and traits that follow from running GLSL, once its limits are set.
/// `software_lanes` is the number of floats that llvmpipe works on at once, or 0 for hardware.
void describe_as_glsl_device(device_description& device, std::uint32_t software_lanes);

}  // namespace gpubench::glsl
