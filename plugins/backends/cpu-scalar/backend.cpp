// One thread on code built with vectorisation off: the reference for speed-ups.
#include <gpubench/backend.hpp>

#include "lib/cpu/session.hpp"

namespace gpubench::cpu {
namespace {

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
                return open_session(describe(), {scalar_only}, std::make_unique<team>());
              }};
}

}  // namespace
}  // namespace gpubench::cpu

GB_EXPORT_BACKEND(gpubench::cpu::declare())
