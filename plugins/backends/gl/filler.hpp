// Filling a buffer with a word, for which GL ES has no call.
#pragma once

#include "buffer.hpp"

namespace gpubench::gl {

class filler {
 public:
  /// For the current context.
  filler();
  filler(const filler&) = delete;
  filler& operator=(const filler&) = delete;
  ~filler() { glDeleteProgram(shader_); }

  /// Queues it, in order with all other commands. On GL ES, it replaces the program in use and the
  /// first storage binding.
  void fill(const buffer& to, std::uint64_t offset_bytes, std::uint64_t bytes,
            std::uint32_t pattern) const;

 private:
  GLuint shader_ = 0;  ///< 0 on desktop GL
};

}  // namespace gpubench::gl
