// An allocation of any kind, and the ranges of it that kernels are given.
#pragma once

#include <gpubench/cpp/session.hpp>
#include <map>

#include "api.hpp"

namespace gpubench::opencl {

class buffer : public memory {
 public:
  buffer(const connection& link, const gb_allocation& request);
  ~buffer() override;

  [[nodiscard]] const cl::Buffer& whole() const { return whole_; }
  /// Covers exactly the binding's range, and lives as long as its allocation.
  static const cl::Buffer& range_of(const gb_binding& binding);

  void* map(std::uint64_t offset_bytes, std::uint64_t bytes, cl_map_flags flags);
  void unmap();

 private:
  void move_to_device();

  cl::CommandQueue queue_;
  cl::Buffer whole_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, cl::Buffer> ranges_;
  void* mapped_ = nullptr;
  bool mapped_to_write_ = false;
};

}  // namespace gpubench::opencl
