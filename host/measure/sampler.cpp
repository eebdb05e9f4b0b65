#include "measure/sampler.hpp"

#include <cmath>

#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;
using results::clock_source;

/// Starting a batch has costs that an empty one does not show.
constexpr nanoseconds shortest_batch = 500us;
/// The GPU may drive a display.
constexpr nanoseconds longest_batch = 100ms;
/// A backend may record each iteration.
constexpr std::uint64_t most_iterations = 1U << 20U;
/// With fewer, the median's interval is all but their whole range.
constexpr std::size_t fewest_precise_samples = 10;
/// A device that slows this often is flagged instead.
constexpr int most_attempts = 3;

}  // namespace

sampler::sampler(calibrated_device& device, loaded_case& subject,
                 const protocol::case_request& request)
    : device_(device), subject_(subject), how_(request.how), clock_(device.clock.source()) {
  if (request.cache == results::cache_mode::cold) {
    evictor_.emplace(device.backend, device.known.cache_bytes);
  }
}

void sampler::set_batch(std::uint64_t iterations) {
  const bool batching = !evictor_ && !how_.warmup && !how_.samples;
  batch_ = batching ? std::clamp<std::uint64_t>(iterations, 1, subject_.longest_batch()) : 1;
}

std::uint64_t sampler::batch_for(nanoseconds per_iteration) const {
  const nanoseconds wanted = std::max(100 * device_.clock.cost(clock_), shortest_batch);
  per_iteration = std::max(per_iteration, nanoseconds(1));
  const double iterations =
      std::min(std::ceil(wanted / per_iteration), std::floor(longest_batch / per_iteration));
  return std::min(static_cast<std::uint64_t>(iterations), most_iterations);
}

/// A device clock that reads nothing, or more than passed on the host, is not used again.
nanoseconds sampler::checked_span(const run_time& taken) {
  // The margins allow for a device clock that ticks in microseconds, and is steered apart.
  if (taken.device <= 0ns || taken.device > 1.05 * taken.host + 5us) {
    clock_ = clock_source::host;
  }
  return clock_ == clock_source::device ? taken.device : taken.host;
}

nanoseconds sampler::time_batch() {
  device_.backend.announce("timing");
  subject_.prepare(batch_, uses_device_clock());
  subject_.make_room(batch_);
  if (evictor_) {
    evictor_->evict();
  }
  const nanoseconds span = checked_span(subject_.run(batch_, uses_device_clock()));
  subject_.collect_timestamps();
  return span / static_cast<double>(batch_);
}

void sampler::warm_up() {
  if (how_.warmup) {
    for (std::uint64_t i = 0; i < *how_.warmup; ++i) {
      time_batch();
    }
    return;
  }
  const nanoseconds until = device_.backend.now() + std::min<nanoseconds>(how_.max_time / 20, 2ms);
  for (std::uint64_t before = 0; before != batch_ || device_.backend.now() < until;) {
    before = batch_;
    const std::uint64_t wanted = batch_for(time_batch());
    if (wanted > batch_) {
      set_batch(wanted + wanted / 4);  // a margin, or noise would have it recorded again and again
    }
  }
}

void sampler::sample_until(const stopping_rule& stop, const std::vector<double>& watched,
                           const std::function<void()>& take_one) {
  const nanoseconds start = device_.backend.now();
  std::size_t next_look = fewest_precise_samples;
  while (true) {
    const nanoseconds before = device_.backend.now();
    take_one();
    if (stop.count) {
      if (watched.size() >= *stop.count) {
        return;
      }
      continue;
    }
    const nanoseconds after = device_.backend.now();
    if (after - start + (after - before) > stop.budget) {
      return;
    }
    if (watched.size() >= next_look) {
      if (stats::median_uncertainty(watched) <= stop.precision) {
        return;
      }
      next_look = watched.size() + watched.size() / 4;
    }
  }
}

sample_sets sampler::kernel(const stopping_rule& stop) {
  while (true) {
    const clock_source clock_at_start = clock_;
    const std::uint64_t batch_at_start = batch_;
    std::vector<double> samples_ns;
    sample_until(stop, samples_ns, [&] { samples_ns.push_back(time_batch().count()); });
    // A stall while warming up leaves the batch too short, and these samples show it.
    if (const std::uint64_t wanted = batch_for(nanoseconds(stats::median(samples_ns)));
        wanted > 2 * batch_) {
      set_batch(wanted);
    }
    if (clock_ == clock_at_start && batch_ == batch_at_start) {
      return {{results::phase_kind::kernel, std::move(samples_ns)}};
    }
  }
}

run_time sampler::time_phases(sample_sets& into, bool timed) {
  const backend_proxy& backend = device_.backend;
  backend.announce("timing");
  subject_.prepare(1, timed);
  if (evictor_) {
    evictor_->evict();
  }
  const nanoseconds start = backend.now();
  subject_.write();
  const nanoseconds written = backend.now();
  const run_time taken = subject_.run(1, timed);
  const nanoseconds ran = backend.now();
  subject_.read();
  const nanoseconds end = backend.now();
  subject_.collect_timestamps();
  into[results::phase_kind::write].push_back((written - start).count());
  into[results::phase_kind::dispatch].push_back(taken.host.count());
  into[results::phase_kind::read].push_back((end - ran).count());
  into[results::phase_kind::total].push_back((end - start).count());
  return taken;
}

sample_sets sampler::end_to_end(const stopping_rule& stop) {
  sample_sets samples;
  sample_until(stop, samples[results::phase_kind::total], [&] {
    subject_.make_room_to_write();
    time_phases(samples, false);
  });
  return samples;
}

sample_sets sampler::all_at_once() {
  sample_sets samples;
  subject_.reset();
  const run_time taken = time_phases(samples, uses_device_clock());
  samples[results::phase_kind::kernel] = {checked_span(taken).count()};
  return samples;
}

sample_sets sampler::at_full_speed(const std::function<sample_sets()>& take) {
  clocks& clock = device_.clock;
  for (int attempt = 1;; ++attempt) {
    const nanoseconds before = clock.bring_up();
    sample_sets samples = take();
    const nanoseconds slower = std::max(before, clock.probe_speed());
    if (!clock.is_slow(slower) || clock.stayed_slow() || attempt == most_attempts) {
      slowest_probe_ = std::max(slowest_probe_, slower);
      return samples;
    }
  }
}

}  // namespace gpubench::measure
