#include "measure/clocks.hpp"

#include <algorithm>

#include "results/accumulator.hpp"
#include "spin.kernel.h"
#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;

/// An idle GPU has been seen to stay at a low clock for 730 ms under load.
constexpr nanoseconds sustained_load = 800ms;
/// Twice that, for a device that has slowed again.
constexpr nanoseconds longest_wait = 1500ms;
/// For a device that stayed slow last time, which is probably throttled.
constexpr nanoseconds short_wait = 100ms;
/// A timer's steps of a microsecond or two then stay under 1%.
constexpr nanoseconds shortest_probe = 250us;
/// Far more is a waste, and 250 ms would freeze a desktop.
constexpr nanoseconds longest_probe = 100ms;
/// Of the spin kernel's loop.
constexpr double operations_per_loop = 4;
/// Tens of milliseconds on a processor, and within the least loop limit that a device states.
constexpr std::uint32_t most_loops = 60'000;

std::uint64_t probe_items(const gb_device& device) {
  return device.kind == GB_DEVICE_CPU ? 1U << 12U : 1U << 19U;
}

}  // namespace

clocks::clocks(backend_proxy& backend, protocol::calibration& known)
    : backend_(backend), known_(known) {
  backend.announce("checking the device's clocks");
  const gb_device& device = backend.device();
  const bool calibrating = !known.done && probe::can_run_on(device);
  if (calibrating && (device.flags & GB_DEVICE_CLOCK) != 0) {
    known.device_clock_agrees = true;  // on trial: the batches that test it must be timed
    if (!device_clock_agrees(empty_batch_time().host)) {
      known.device_clock_agrees = false;
      spin_.reset();
    }
  }
  empty_ = empty_batch_time();
  if (calibrating && device.kind != GB_DEVICE_CPU) {
    find_best_probe(empty_.host);
  }
  if (known.probe_loops != 0) {
    set_probe(known.probe_loops);
    backend.set_operations_per_s(operations_per_loop * known.probe_loops *
                                 static_cast<double>(probe_items(device)) /
                                 seconds(std::max(known.best_probe, nanoseconds(1))).count());
  } else {
    spin_.reset();
  }
}

results::clock_source clocks::source() const {
  return known_.device_clock_agrees ? results::clock_source::device : results::clock_source::host;
}

nanoseconds clocks::span(const run_time& taken) const {
  return known_.device_clock_agrees ? taken.device : taken.host;
}

run_time clocks::empty_batch_time() {
  const recorded_batch empty = backend_.record({}, 1, known_.device_clock_agrees);
  std::vector<double> host_ns;
  std::vector<double> device_ns;
  for (int i = 0; i < 9; ++i) {  // the median then outlasts a cold start and a few interruptions
    const run_time taken = backend_.run(empty);
    host_ns.push_back(taken.host.count());
    device_ns.push_back(taken.device.count());
  }
  return {nanoseconds(stats::median(host_ns)), nanoseconds(stats::median(device_ns))};
}

void clocks::set_probe(std::uint32_t loops, std::uint64_t iterations) {
  const std::uint64_t items = probe_items(backend_.device());
  if (!spin_) {
    spin_.emplace(backend_, std::vector{4 * items}, known_.device_clock_agrees);
  }
  spin_->set_steps({spin_->dispatch(spin_kernel(), items, {loops, probe::whole(0).per_item(4)})},
                   iterations);
}

std::uint32_t clocks::lengthen_probe(nanoseconds wanted) {
  wanted = std::min(wanted, longest_probe);
  for (std::uint32_t loops = 16;; loops = std::min(2 * loops, most_loops)) {
    set_probe(loops);
    if (std::min(spin_->run().host, spin_->run().host) >= wanted || loops == most_loops) {
      return loops;
    }
  }
}

bool clocks::device_clock_agrees(nanoseconds round_trip) {
  // The host's span also holds the round trip, so the kernel must dwarf that. A busy machine can
  // stretch the host's span, but cannot make a wrong clock agree.
  // At 50 round trips a true clock reads 98%; the bounds leave 1% for crystals, and 5% for waking.
  lengthen_probe(std::max<nanoseconds>(2ms, 50 * round_trip));
  for (int attempt = 0; attempt < 20; ++attempt) {
    const run_time taken = spin_->run();
    if (taken.device > 1.01 * taken.host) {
      return false;
    }
    if (taken.device >= 0.93 * taken.host) {
      return true;
    }
  }
  return false;
}

void clocks::find_best_probe(nanoseconds round_trip) {
  const nanoseconds start = backend_.now();
  lengthen_probe(5ms);
  while (backend_.now() - start < sustained_load) {
    backend_.announce("bringing the device's clock up");
    spin_->run();
  }
  // The host's clock also sees the round trip. The probe runs often, which limits its length.
  const nanoseconds beside =
      known_.device_clock_agrees ? round_trip : std::min<nanoseconds>(100 * round_trip, 8ms);
  known_.probe_loops = lengthen_probe(beside + shortest_probe);
  std::vector<double> probes_ns(
      15);  // their median is steady to well under the 3% that is watched for
  std::ranges::generate(probes_ns, [&] { return span(spin_->run()).count(); });
  known_.best_probe = nanoseconds(stats::median(probes_ns));
}

nanoseconds clocks::probe_speed() {
  if (!spin_) {
    return {};
  }
  // One slow probe can be a context switch; one quick probe can be luck.
  const nanoseconds first = span(spin_->run());
  const nanoseconds second = span(spin_->run());
  known_.best_probe = std::min(known_.best_probe, std::max(first, second));
  return std::min(first, second);
}

bool clocks::is_slow(nanoseconds probed) const {
  return probed > results::slow_probe_ratio * known_.best_probe;
}

nanoseconds clocks::bring_up() {
  const nanoseconds deadline = backend_.now() + (stayed_slow_ ? short_wait : longest_wait);
  nanoseconds probed = probe_speed();
  while (is_slow(probed) && backend_.now() < deadline) {
    backend_.announce("bringing the device's clock up");
    constexpr nanoseconds load_between_looks = 16ms;
    set_probe(known_.probe_loops, static_cast<std::uint64_t>(std::clamp(
                                      load_between_looks / known_.best_probe, 1.0, 32.0)));
    spin_->run();
    set_probe(known_.probe_loops);
    probed = probe_speed();
  }
  stayed_slow_ = is_slow(probed);
  return probed;
}

}  // namespace gpubench::measure
