#include "filler.hpp"

#include <gpubench/cpp/limits.hpp>

#include "context.hpp"

namespace gpubench::gl {
namespace {

// All within what GL ES 3.1 promises.
constexpr std::uint64_t group_words = 128;
constexpr std::uint64_t piece_bytes = 16ULL << 20U;
constexpr std::uint64_t alignment_bytes = 256;

constexpr const char* fill_shader = R"(#version 310 es
layout(local_size_x = 128) in;
layout(location = 0) uniform uvec3 first_end_pattern;
layout(std430, binding = 0) writeonly buffer target { uint words[]; };
void main() {
  uint at = first_end_pattern.x + gl_GlobalInvocationID.x;
  if (at < first_end_pattern.y) words[at] = first_end_pattern.z;
}
)";

}  // namespace

filler::filler()
    : shader_(current_api().is_es ? glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &fill_shader)
                                  : 0) {}

void filler::fill(const buffer& to, std::uint64_t offset_bytes, std::uint64_t bytes,
                  std::uint32_t pattern) const {
  if (!current_api().is_es) {
    glClearBufferSubData(to.bound(), GL_R32UI, static_cast<GLintptr>(offset_bytes),
                         static_cast<GLsizeiptr>(bytes), GL_RED_INTEGER, GL_UNSIGNED_INT, &pattern);
    return;
  }
  glUseProgram(shader_);
  const std::uint64_t end_bytes = offset_bytes + bytes;
  for (std::uint64_t at = offset_bytes; at < end_bytes; at += piece_bytes) {
    const std::uint64_t skipped_bytes = at % alignment_bytes;
    const std::uint64_t bound_bytes = skipped_bytes + std::min(piece_bytes, end_bytes - at);
    const auto first = static_cast<GLuint>(skipped_bytes / sizeof pattern);
    const auto end = static_cast<GLuint>(bound_bytes / sizeof pattern);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, to.name(),
                      static_cast<GLintptr>(at - skipped_bytes),
                      static_cast<GLsizeiptr>(bound_bytes));
    glUniform3ui(0, first, end, pattern);
    glDispatchCompute(static_cast<GLuint>(ceil_div(end - first, group_words)), 1, 1);
  }
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

}  // namespace gpubench::gl
