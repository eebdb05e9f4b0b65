// Compiling a kernel, and binding a dispatch's arguments to it.
#pragma once

#include "api.hpp"
#include "lib/c_like/source.hpp"

namespace gpubench::opencl {

/// All that clEnqueueNDRangeKernel needs.
struct launch {
  cl::Kernel kernel;  ///< with its arguments set
  std::array<std::size_t, 3> range;
  std::array<std::size_t, 3> group;  ///< all 0 for the driver's choice
  cl_uint dimensions;
};

class built_program : public program {
 public:
  built_program(const connection& link, const compilation& request);

  /// Each launch has a kernel object of its own, so that nothing is set while it is timed.
  [[nodiscard]] launch bind(const command& dispatch) const;

 private:
  [[nodiscard]] cl::Kernel new_kernel() const;
  void check_group(const cl::Kernel& kernel, std::span<const std::uint32_t, 3> group) const;
  void check_group_memory(const cl::Kernel& kernel) const;

  cl::Device device_;
  std::string name_;
  std::string entry_;
  c_like::form_kind form_;
  cl::Program program_;
};

}  // namespace gpubench::opencl
