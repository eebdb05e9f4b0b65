// Steps as a backend runs them: split, compiled, and bound to memory.
#pragma once

#include <deque>

#include "measure/backend_proxy.hpp"
#include "measure/split.hpp"

namespace gpubench::measure {

/// Where a buffer's data lies in its allocation.
struct placement {
  gb_memory* memory;
  std::uint64_t offset_bytes;
  std::uint64_t data_bytes;
  std::uint64_t total_bytes;
};

class command_list {
 public:
  /// Splits and compiles. The steps' kernels and values must outlive it.
  command_list(backend_proxy& backend, std::span<const planned_step> steps, bool split_eagerly);
  /// The same for part of a pass.
  command_list(backend_proxy& backend, std::span<const planned_step> steps, tile_range tiles);

  /// Completes the commands, given a place for each buffer that the steps name.
  void bind(std::span<const placement> buffers);

  [[nodiscard]] std::span<const gb_command> commands() const { return commands_; }
  [[nodiscard]] const std::vector<results::kernel_record>& kernels() const { return kernels_; }
  [[nodiscard]] nanoseconds compile_time() const;
  [[nodiscard]] std::uint64_t launches() const;
  [[nodiscard]] std::uint64_t timestamp_pairs() const { return timestamp_pairs_; }

 private:
  struct bound_piece {
    std::vector<gb_argument> slots;
    std::vector<gb_binding> bindings;
    std::uint64_t widest_binding_bytes = 0;  ///< 0 where ranges must be exact
  };

  void add(backend_proxy& backend, const planned_step& step, std::vector<piece> parts,
           std::uint64_t repeats);
  gb_program* compile(backend_proxy& backend, const planned_step& step);

  std::vector<std::shared_ptr<const compiled_program>> programs_;
  std::vector<results::kernel_record> kernels_;
  std::deque<bound_piece> pieces_;
  std::vector<gb_command> commands_;
  std::uint64_t timestamp_pairs_ = 0;
};

}  // namespace gpubench::measure
