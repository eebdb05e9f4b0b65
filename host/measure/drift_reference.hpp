// A fixed kernel that no workload can touch, whose time tells the machine's drift.
#pragma once

#include "measure/calibrated_device.hpp"

namespace gpubench::measure {

class drift_reference {
 public:
  explicit drift_reference(calibrated_device& device) : device_(device) {}

  /// Its time per item now, which takes a few milliseconds. None where the device cannot run it.
  std::optional<nanoseconds> time();

 private:
  void set_up();
  nanoseconds run();

  calibrated_device& device_;
  std::optional<probe> kernel_;
  std::uint64_t items_per_run_ = 0;
  bool refused_ = false;
};

}  // namespace gpubench::measure
