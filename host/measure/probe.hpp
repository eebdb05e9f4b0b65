// Steps of the host's own.
#pragma once

#include <gpubench/cpp/step.hpp>

#include "base/system/mapped_memory.hpp"
#include "measure/paced_pass.hpp"

namespace gpubench::measure {

class probe {
 public:
  /// Allocates buffers of these sizes, filled with a pattern. `timed` asks for the device's clock.
  probe(backend_proxy& backend, const std::vector<std::uint64_t>& buffer_bytes, bool timed);
  /// On a case's buffers, each taken up to the next multiple of 16 bytes.
  probe(backend_proxy& backend, std::vector<placement> places);

  static bool can_run_on(const gb_device& device);
  /// `most` items of so many operations each, or on a slow GPU a power of two that takes some
  /// milliseconds, and still fills it.
  static std::uint64_t items_for(const backend_proxy& backend, std::uint64_t most,
                                 std::uint64_t item_operations);
  [[nodiscard]] static buffer_range whole(std::uint64_t buffer) { return {buffer}; }
  [[nodiscard]] step dispatch(const gb_kernel* code, std::uint64_t items,
                              std::vector<argument> arguments) const;

  /// Sets what `run` runs, `iterations` times over, as one submission.
  void set_steps(std::vector<step> steps, std::uint64_t iterations = 1);
  /// Sets it to read each cache line of each buffer, and to write it back with `change` added.
  void set_touch(std::uint32_t change);
  run_time run() { return pass_->run(iterations_, timed_); }

 private:
  void set_pass(std::vector<step> steps, std::uint64_t iterations, pass_options options);

  backend_proxy& backend_;
  bool timed_ = false;
  std::vector<system::mapped_memory> wrapped_;
  std::vector<allocation> memory_;
  std::vector<placement> places_;
  std::vector<step> steps_;
  std::vector<planned_step> planned_;
  std::optional<paced_pass> pass_;
  std::uint64_t iterations_ = 1;
};

}  // namespace gpubench::measure
