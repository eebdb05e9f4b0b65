// A linked compute shader.
#pragma once

#include <glad/gl.h>

#include "lib/glsl/launch.hpp"

namespace gpubench::gl {

struct linked_program : glsl::shader_program {
  /// Takes over the program object `linked`, unless it throws.
  linked_program(const compilation& request, GLuint linked);
  ~linked_program() override { glDeleteProgram(name); }

  GLuint name;
};

std::unique_ptr<program> compile_program(const compilation& request, const gb_device& device);

}  // namespace gpubench::gl
