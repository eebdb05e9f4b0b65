#include "measure/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;
using results::clock_source;
using results::data_state;
using results::phase_kind;

/// Starting a batch has costs that an empty one does not show.
constexpr nanoseconds shortest_batch = 500us;
/// The GPU may drive a display.
constexpr nanoseconds longest_batch = 100ms;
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
  const bool batching = !evictor_ && !how_.warmup && !how_.samples && state_ == data_state::used;
  if (quickest_pass_) {
    iterations = std::min(iterations, static_cast<std::uint64_t>(longest_batch / *quickest_pass_));
  }
  batch_ = batching ? std::clamp<std::uint64_t>(iterations, 1, subject_.longest_batch()) : 1;
}

void sampler::set_state(data_state state) {
  state_ = state;
  set_batch(batch_);
}

std::uint64_t sampler::batch_for(nanoseconds per_iteration) const {
  const nanoseconds wanted = std::max(100 * device_.clock.cost(clock_), shortest_batch);
  per_iteration = std::max(per_iteration, nanoseconds(1));
  const double iterations =
      std::min(std::ceil(wanted / per_iteration), std::floor(longest_batch / per_iteration));
  return static_cast<std::uint64_t>(iterations);
}

/// A device clock that reads nothing, or more than passed on the host, is not used again.
nanoseconds sampler::checked_span(const run_time& taken) {
  // The margins allow for a device clock that ticks in microseconds, and is steered apart.
  if (taken.device <= 0ns || taken.device > 1.05 * taken.host + 5us) {
    clock_ = clock_source::host;
  }
  return clock_ == clock_source::device ? taken.device : taken.host;
}

void sampler::refresh(data_state state, std::uint64_t iterations) {
  if (state == data_state::used) {
    subject_.make_room(iterations);
  } else if (state == data_state::restored || !subject_.load_other_inputs()) {
    subject_.reset();
  }
}

void sampler::set_caches() {
  if (evictor_) {
    evictor_->evict();
  } else if (state_ != data_state::used) {
    subject_.warm_caches();
  }
}

/// Takes the sample again if the process was stopped during it: that time is no kernel's.
template <class Take>
auto sampler::unsuspended(const Take& take) {
  constexpr int most_suspensions = 10;
  for (int attempt = 0; attempt < most_suspensions; ++attempt) {
    device_.backend.announce("timing");
    static_cast<void>(device_.backend.was_suspended());
    if (auto sample = take(); !device_.backend.was_suspended()) {
      return sample;
    }
  }
  throw std::runtime_error(
      fmt::format("the process was suspended during each of {} samples in a row; run it without "
                  "what keeps stopping it",
                  most_suspensions));
}

run_time sampler::run_batch() {
  return unsuspended([&] {
    subject_.prepare(batch_, uses_device_clock());
    refresh(state_, batch_);
    set_caches();
    const run_time taken = subject_.run(batch_, uses_device_clock());
    subject_.collect_timestamps();
    return taken;
  });
}

nanoseconds sampler::time_batch() {
  const nanoseconds pass = checked_span(run_batch()) / static_cast<double>(batch_);
  quickest_pass_ = std::max(std::min(quickest_pass_.value_or(pass), pass), nanoseconds(1));
  return pass;
}

nanoseconds sampler::time_warm_pass() {
  device_.clock.bring_up();
  subject_.warm_caches();
  const run_time taken = subject_.run(1, uses_device_clock());
  subject_.collect_timestamps();
  return checked_span(taken);
}

std::optional<nanoseconds> sampler::time_next_pass() {
  static_cast<void>(device_.backend.was_suspended());
  const nanoseconds taken = time_warm_pass();
  return device_.backend.was_suspended() ? std::nullopt : std::optional(taken);
}

nanoseconds sampler::time_pass(data_state state, cache_evictor* evictor) {
  return unsuspended([&] {
    subject_.prepare(1, uses_device_clock());
    refresh(state, 1);
    if (evictor != nullptr) {
      evictor->evict();
    }
    return time_warm_pass();
  });
}

/// A step that waits for work on a queue of its own leaves the backend's queue empty, and a driver
/// may then take both of its timestamps at the end.
void sampler::require_clock_to_cover_blocking_steps() {
  for (int attempt = 0; uses_device_clock() && subject_.plan().has_blocking_step(); ++attempt) {
    const run_time taken = run_batch();
    if (taken.device + 2 * device_.clock.cost(clock_source::host) >= 0.8 * taken.host) {
      return;
    }
    clock_ = attempt < most_attempts ? clock_ : clock_source::host;
  }
}

void sampler::warm_up() {
  if (how_.warmup) {
    for (std::uint64_t i = 0; i < *how_.warmup; ++i) {
      time_batch();
    }
    return require_clock_to_cover_blocking_steps();
  }
  const nanoseconds until = device_.backend.now() + std::min<nanoseconds>(how_.max_time / 20, 2ms);
  for (std::uint64_t before = 0; before != batch_ || device_.backend.now() < until;) {
    before = batch_;
    const std::uint64_t wanted = batch_for(time_batch());
    if (wanted > batch_) {
      set_batch(wanted + wanted / 4);  // a margin, or noise would have it recorded again and again
    }
  }
  require_clock_to_cover_blocking_steps();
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
      return {{phase_kind::kernel, std::move(samples_ns)}};
    }
  }
}

sample_sets sampler::time_phases(bool with_kernel) {
  const backend_proxy& backend = device_.backend;
  const nanoseconds start = backend.now();
  subject_.write();
  const nanoseconds written = backend.now();
  const run_time taken = subject_.run(1, with_kernel && uses_device_clock());
  const nanoseconds ran = backend.now();
  subject_.read();
  const nanoseconds end = backend.now();
  subject_.collect_timestamps();
  sample_sets sample{{phase_kind::write, {(written - start).count()}},
                     {phase_kind::dispatch, {taken.host.count()}},
                     {phase_kind::read, {(end - ran).count()}},
                     {phase_kind::total, {(end - start).count()}}};
  if (with_kernel) {
    // In a pass this long the round trip vanishes, so the host's clock serves for a blocking step.
    clock_ = subject_.plan().has_blocking_step() && taken.device < 0.8 * taken.host
                 ? clock_source::host
                 : clock_;
    sample[phase_kind::kernel] = {checked_span(taken).count()};
  }
  return sample;
}

sample_sets sampler::end_to_end(const stopping_rule& stop) {
  sample_sets samples;
  sample_until(stop, samples[phase_kind::total], [&] {
    const sample_sets sample = unsuspended([&] {
      subject_.prepare(1, false);
      state_ == data_state::used ? subject_.make_room_to_write() : refresh(state_, 1);
      set_caches();
      return time_phases(/*with_kernel=*/false);
    });
    for (const auto& [phase, time_ns] : sample) {
      samples[phase].push_back(time_ns[0]);
    }
  });
  return samples;
}

sample_sets sampler::all_at_once() {
  return unsuspended([&] {
    subject_.prepare(1, uses_device_clock());
    subject_.load_own_inputs();
    if (evictor_) {
      evictor_->evict();
    }
    return time_phases(/*with_kernel=*/true);
  });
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
