// Steps of the host's own.
#pragma once

#include <gpubench/cpp/step.hpp>

#include "base/system/mapped_memory.hpp"
#include "measure/commands.hpp"

namespace gpubench::measure {

class probe {
 public:
  /// Allocates buffers of these sizes, filled with a pattern. `timed` asks for the device's clock.
  probe(backend_proxy& backend, const std::vector<std::uint64_t>& buffer_bytes, bool timed);
  /// On a case's buffers, each taken up to the next multiple of 16 bytes.
  probe(backend_proxy& backend, std::vector<placement> places);

  static bool can_run_on(const gb_device& device);
  [[nodiscard]] static buffer_range whole(std::uint64_t buffer) { return {buffer}; }
  [[nodiscard]] step dispatch(const gb_kernel* code, std::uint64_t items,
                              std::vector<argument> arguments) const;

  /// Sets what `run` runs, `iterations` times over.
  void set_steps(std::vector<step> steps, std::uint64_t iterations = 1);
  /// Sets it to read each cache line of each buffer, and to write it back with `change` added.
  void set_touch(std::uint32_t change);
  run_time run() { return backend_.run(*batch_); }

 private:
  backend_proxy& backend_;
  bool timed_ = false;
  std::vector<system::mapped_memory> wrapped_;
  std::vector<allocation> memory_;
  std::vector<placement> places_;
  std::vector<step> steps_;
  std::optional<command_list> commands_;
  std::optional<recorded_batch> batch_;
};

}  // namespace gpubench::measure
