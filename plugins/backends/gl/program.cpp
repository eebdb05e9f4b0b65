#include "program.hpp"

#include <fmt/format.h>

#include "context.hpp"

namespace gpubench::gl {
namespace {

GLint property(GLuint program, GLenum name) {
  GLint value = 0;
  glGetProgramiv(program, name, &value);
  return value;
}

std::string log_of(GLuint program) {
  std::string log(property(program, GL_INFO_LOG_LENGTH), '\0');
  GLsizei length = 0;
  glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

glsl::shader_interface interface_of(GLuint program) {
  std::array<GLint, 3> group{};
  glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group.data());
  glsl::shader_interface found;
  std::ranges::copy(group, found.group.begin());
  for (const GLenum kind : {GL_SHADER_STORAGE_BLOCK, GL_UNIFORM_BLOCK}) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    for (GLint index = 0; index < count; ++index) {
      const GLenum wanted = GL_BUFFER_BINDING;
      GLint binding = 0;
      glGetProgramResourceiv(program, kind, index, 1, &wanted, 1, nullptr, &binding);
      found.blocks.push_back({static_cast<std::uint32_t>(binding), kind == GL_UNIFORM_BLOCK});
    }
  }
  return found;
}

/// GL has no status for a shader that is right but too large: only the log tells.
bool exceeds_group_memory(std::string_view log) {
  constexpr std::string_view nvidia_has_no_room = "C5041";
  return log.contains("shared memory") || log.contains(nvidia_has_no_room);
}

/// GL ES reserves the names of the double types.
bool names_a_double(std::string_view log) {
  return log.contains("double") || log.contains("Double") || log.contains("dvec");
}

}  // namespace

linked_program::linked_program(const compilation& request, GLuint linked)
    : shader_program(request, interface_of(linked)), name(linked) {}

std::unique_ptr<program> compile_program(const compilation& request, const gb_device& device) {
  const bool is_es = current_api().is_es;
  const source_map shader =
      glsl::shader_of(request, is_es ? glsl::api::gl_es : glsl::api::gl, device);
  const char* text = shader.text().c_str();
  const GLuint name = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  try {
    check_errors("compiling a shader");
    if (property(name, GL_LINK_STATUS) == GL_TRUE) {
      return std::make_unique<linked_program>(request, name);
    }
    const std::string log = glsl::translate_log(shader, log_of(name));
    if (exceeds_group_memory(log)) {
      throw unsupported(fmt::format("{} needs more than the device's {} bytes of group memory: {}",
                                    request.form.source->name, device.max_group_memory_bytes, log));
    }
    if (is_es && names_a_double(log)) {
      throw unsupported(
          fmt::format("{} uses double, which OpenGL ES lacks: {}", request.form.source->name, log));
    }
    if (is_es && log.contains("Token pasting")) {
      throw unsupported(fmt::format("{} uses ##, which this OpenGL ES driver refuses: {}",
                                    request.form.source->name, log));
    }
    if (is_es && glsl::is_desktop_shader(request)) {
      throw unsupported(fmt::format(
          "{} is for desktop GL, and the device has only OpenGL ES, where it does not compile as "
          "#version 310 es: {}",
          request.form.source->name, log));
    }
    throw std::runtime_error(log);
  } catch (...) {
    glDeleteProgram(name);
    throw;
  }
}

}  // namespace gpubench::gl
