// A kernel of the host's own, on buffers whose content does not matter.
#pragma once

#include <gpubench/cpp/step.hpp>

#include "base/system/mapped_memory.hpp"
#include "measure/commands.hpp"

namespace gpubench::measure {

class probe {
 public:
  /// Allocates buffers of these sizes, filled with a pattern. `timed` asks for the device's clock.
  probe(backend_proxy& backend, const std::vector<std::uint64_t>& buffer_bytes, bool timed);

  static bool can_run_on(const gb_device& device);
  [[nodiscard]] static buffer_range whole(std::uint64_t buffer) { return {buffer}; }

  /// Sets the dispatch that `run` runs, `iterations` times over.
  void set_dispatch(const gb_kernel* code, std::uint64_t items, std::vector<argument> arguments,
                    std::uint64_t iterations = 1);

  run_time run() { return backend_.run(*batch_); }

 private:
  void record(step described, std::uint64_t iterations);

  backend_proxy& backend_;
  bool timed_;
  std::vector<planned_buffer> buffers_;
  std::vector<system::mapped_memory> wrapped_;
  std::vector<allocation> memory_;
  std::vector<placement> places_;
  std::optional<step> step_;
  std::optional<command_list> commands_;
  std::optional<recorded_batch> batch_;
};

}  // namespace gpubench::measure
