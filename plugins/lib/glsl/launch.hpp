// Binding a dispatch's arguments to a compiled shader's blocks.
#pragma once

#include "lib/glsl/shader.hpp"

namespace gpubench::glsl {

struct block {
  std::uint32_t binding;
  bool uniform;  ///< else a storage block
  bool operator==(const block&) const = default;
};

/// What the compiler says of a shader.
struct shader_interface {
  triple group{};
  std::vector<block> blocks;
};

/// The part of a program that GL and Vulkan have in common.
struct shader_program : program {
  /// Throws if the step asks for another group size than the shader declares.
  shader_program(const compilation& request, const shader_interface& compiled);

  std::string file;
  bool portable;
  shader_interface interface;
};

struct bound_block : block {
  gb_memory* memory;  ///< null for a uniform block, whose range is in launch_list::uniforms
  std::uint64_t offset_bytes;
  std::uint64_t bytes;
};

/// A command with, for a dispatch, all that the API's calls take.
struct launch : command {
  triple groups{};
  std::vector<bound_block> blocks;
};

struct launch_list {
  std::vector<launch> launches;
  std::vector<std::byte> uniforms;  ///< never empty; to be uploaded as one buffer
  bool has_transfers = false;       ///< a fill or a copy is among the launches
  std::uint64_t timestamp_pairs = 0;
};

/// Throws `unsupported` for what the device cannot run: drivers would run nothing, and say little.
launch_list bind(const recording& request, const gb_device& device);

}  // namespace gpubench::glsl
