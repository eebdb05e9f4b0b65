// One thread on code built with vectorisation off: the reference for speed-ups.
#include <gpubench/backend.hpp>
#include <gpubench/internal/core_kinds.hpp>

#include "lib/cpu/session.hpp"

namespace gpubench::cpu {
namespace {

/// The calling thread, kept to the fastest cores of a hybrid processor. Among those it floats, so
/// that the scheduler can avoid other processes.
class fast_thread : public team {
 public:
  ~fast_thread() override { bind_to(hwloc_get_root_obj(machine_.get())->cpuset); }

  void pin() noexcept override { bind_to(kinds_.front().get()); }

 private:
  void bind_to(hwloc_const_cpuset_t cpus) const {
    if (kinds_.size() > 1) {
      hwloc_set_cpubind(machine_.get(), cpus, HWLOC_CPUBIND_THREAD);
    }
  }

  topology machine_ = allowed_topology();
  std::vector<cpu_set> kinds_ = core_kinds(machine_);
};

device_description describe() {
  device_description device = describe_processor(1, scalar_only);
  device.traits.flags |= GB_DEVICE_REFERENCE;
  return device;
}

backend declare() {
  return {.name = "cpu-scalar",
          .description = "one thread, without SIMD",
          .list_devices = [] { return device_listing{{describe()}}; },
          .open =
              [](std::uint64_t /*index*/, const settings& /*options*/) {
                return open_session(describe(), {scalar_only}, std::make_unique<fast_thread>());
              }};
}

}  // namespace
}  // namespace gpubench::cpu

GB_EXPORT_BACKEND(gpubench::cpu::declare())
