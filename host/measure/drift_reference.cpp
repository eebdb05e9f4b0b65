#include "measure/drift_reference.hpp"

#include <algorithm>

#include "base/system/machine.hpp"
#include "reference.kernel.h"
#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;

/// Like the kernel's text, these are fixed for good. They make a launch last about half a
/// millisecond on a processor, so that waking its threads counts for little.
constexpr std::uint32_t loops = 128;
constexpr std::uint64_t scalar_items = 1U << 10U;
constexpr std::uint64_t items_per_thread = 1U << 11U;
constexpr std::uint64_t gpu_items = 1U << 17U;

/// A quick device repeats the launch, until a timer's steps are under 1% of a sample.
constexpr nanoseconds shortest_sample = 250us;
constexpr std::uint64_t most_launches = 64;

/// A processor that takes longer is a simulator, where the reference would outlast the cases.
constexpr nanoseconds slowest_launch = 100ms;

/// Their median outlasts two interruptions.
constexpr std::size_t samples = 5;

std::uint64_t items_for(const backend_proxy& backend) {
  const gb_device& device = backend.device();
  if (device.kind != GB_DEVICE_CPU) {
    constexpr std::uint64_t operations_per_loop = 32;
    return probe::items_for(backend, gpu_items, operations_per_loop * loops);
  }
  if ((device.flags & GB_DEVICE_SOFTWARE) == 0 && device.compute_units <= 1) {
    return scalar_items;
  }
  return items_per_thread *
         (device.compute_units != 0 ? device.compute_units : system::usable_cores());
}

}  // namespace

nanoseconds drift_reference::run() { return device_.clock.span(kernel_->run()); }

void drift_reference::set_up() {
  const std::uint64_t items = items_for(device_.backend);
  kernel_.emplace(device_.backend, std::vector{4 * items}, device_.known.device_clock_agrees);
  const auto set_launches = [&](std::uint64_t launches) {
    kernel_->set_steps(
        {kernel_->dispatch(reference_kernel(), items, {loops, probe::whole(0).per_item(4)})},
        launches);
    items_per_run_ = items * launches;
  };
  set_launches(1);
  const nanoseconds one = std::min(run(), run());  // the first may have the driver compiling
  if (one > slowest_launch && device_.backend.device().kind == GB_DEVICE_CPU) {
    throw unsupported("the device is too slow for the reference kernel");
  }
  // In powers of four, so that every worker is likely to choose the same.
  std::uint64_t launches = 1;
  while (launches * one < shortest_sample && launches < most_launches) {
    launches *= 4;
  }
  set_launches(launches);
}

std::optional<nanoseconds> drift_reference::time() try {
  if (refused_ || !probe::can_run_on(device_.backend.device())) {
    return std::nullopt;
  }
  device_.clock.bring_up();
  device_.backend.announce("timing the reference kernel");
  if (!kernel_) {
    set_up();
  }
  std::vector<double> samples_ns(samples);
  std::ranges::generate(samples_ns, [&] { return run().count(); });
  return nanoseconds(stats::median(samples_ns)) / items_per_run_;
} catch (const failure& error) {
  if (error.status() == GB_DEVICE_LOST) {
    throw;
  }
  // The case itself may well run, and `compare` warns where a result has no reference.
  kernel_.reset();
  refused_ = true;
  return std::nullopt;
}

}  // namespace gpubench::measure
