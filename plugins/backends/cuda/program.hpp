// A loaded kernel, and a dispatch's arguments bound to it.
#pragma once

#include <array>

#include "compiler.hpp"
#include "driver.hpp"
#include "lib/c_like/source.hpp"

namespace gpubench::cuda {

/// A kernel function in the current context.
struct loaded_kernel {
  explicit loaded_kernel(const binary& compiled);

  owned<CUmodule> module;
  CUfunction function = nullptr;
};

class built_program : public program {
 public:
  built_program(const compilation& request, int architecture, std::uint64_t max_group_memory_bytes);

 private:
  friend class launch;

  [[nodiscard]] std::uint32_t attribute(CUfunction_attribute which) const;
  /// Throws `unsupported` unless a launch can have this much dynamic shared memory.
  void allow_shared(std::uint64_t bytes) const;

  std::string name_;
  c_like::form_kind form_;
  loaded_kernel kernel_;
  std::uint64_t max_group_memory_bytes_;
  std::uint32_t pool_bytes_ = 0;  ///< of dynamic shared memory, for a portable kernel's arrays
};

/// All that cuLaunchKernel needs. Group memory is no parameter in CUDA: such arguments are summed
/// into the launch's dynamic shared memory.
class launch {
 public:
  explicit launch(const command& dispatch);
  launch(const launch&) = delete;
  launch& operator=(const launch&) = delete;
  ~launch() = default;

  void enqueue(CUstream stream);

 private:
  void add_parameter(const void* value, std::size_t bytes);
  void check_parameters(std::string_view kernel, std::size_t piece_count) const;

  CUfunction function_;
  std::array<std::uint32_t, 3> grid_{};
  std::array<std::uint32_t, 3> block_{};
  std::uint64_t shared_bytes_ = 0;
  std::vector<std::vector<std::byte>> values_;
  std::vector<void*> parameters_;  ///< into values_
};

}  // namespace gpubench::cuda
