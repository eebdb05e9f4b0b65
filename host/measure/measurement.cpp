#include "measure/measurement.hpp"

#include <cmath>

#include "results/flags.hpp"
#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;
using results::case_status;

/// From here up, the costs of timing a single iteration vanish in it.
constexpr nanoseconds slow_iteration = 50ms;

results::phase_time summarise(const std::vector<double>& samples_ns, bool keep_samples) {
  const auto count = static_cast<double>(samples_ns.size());
  results::phase_time phase{
      .median_ns = stats::median(samples_ns),
      .mean_ns = stats::mean(samples_ns),
      .min_ns = std::ranges::min(samples_ns),
      .max_ns = std::ranges::max(samples_ns),
      .stddev_ns = std::sqrt(stats::squared_deviations(samples_ns) / std::max(count - 1, 1.0)),
      .samples = samples_ns.size(),
      .outliers = stats::count_outliers(samples_ns)};
  phase.rounds_ns = {phase.median_ns};
  if (keep_samples) {
    phase.samples_ns = std::vector<std::vector<double>>{samples_ns};
  }
  return phase;
}

}  // namespace

measurement::measurement(calibrated_device& device, const gb_workload* workload,
                         const protocol::case_request& request, results::case_result& result)
    : device_(device),
      how_(request.how),
      cold_(request.cache == results::cache_mode::cold),
      result_(result),
      subject_(device.backend, workload, request, result),
      sampler_(device, subject_, request) {}

nanoseconds measurement::check_first_run() {
  device_.backend.announce("running the kernel");
  const nanoseconds taken = subject_.run(1, false).host;
  subject_.read();
  subject_.verify();
  return taken;
}

/// An iteration that uses up the budget runs just once more, which is both sampled and checked.
std::optional<sample_sets> measurement::sample_once_if_slow(nanoseconds first_run) {
  const nanoseconds slow = std::max<nanoseconds>(slow_iteration, how_.max_time / 2);
  if (first_run < slow || how_.warmup || how_.samples) {
    return std::nullopt;
  }
  sample_sets samples = sampler_.at_full_speed([&] { return sampler_.all_at_once(); });
  if (nanoseconds(samples[results::phase_kind::kernel][0]) < slow) {
    return std::nullopt;  // the first run had the driver compiling
  }
  subject_.verify();
  if (how_.phases == protocol::phase_set::kernel) {
    std::erase_if(samples,
                  [](const auto& phase) { return phase.first != results::phase_kind::kernel; });
  }
  return samples;
}

sample_sets measurement::sample_phases() {
  const bool all = how_.phases == protocol::phase_set::all;
  const stopping_rule stop{how_.samples, how_.precision, how_.max_time / (all ? 2 : 1)};
  sample_sets samples = sampler_.at_full_speed([&] {
    sampler_.warm_up();
    return sampler_.kernel(stop);
  });
  if (all) {
    samples.merge(sampler_.at_full_speed([&] { return sampler_.end_to_end(stop); }));
  }
  end();
  return samples;
}

void measurement::measure() {
  const std::optional<sample_sets> once = sample_once_if_slow(check_first_run());
  record(once ? *once : sample_phases());
}

void measurement::record(const sample_sets& samples) {
  auto& time = result_.time.emplace();
  for (const auto& [name, samples_ns] : samples) {
    time[name] = summarise(samples_ns, how_.save_samples);
  }
  results::phase_time& kernel = time[results::phase_kind::kernel];
  kernel.batch = sampler_.batch();
  kernel.clock = sampler_.clock();
  result_.status = subject_.workload().has_check() ? case_status::ok : case_status::unverified;

  if (!cold_ && result_.work->footprint_bytes <= device_.known.cache_bytes) {
    results::set_flag(result_, results::flag::fits_in_cache);
  }
  if (device_.clock.cost(kernel.clock).count() >
      0.05 * kernel.median_ns * static_cast<double>(kernel.batch)) {
    results::set_flag(result_, results::flag::timer_bound);
  }
  if (const double doubt = stats::median_uncertainty(samples.at(results::phase_kind::kernel));
      std::isfinite(doubt) && doubt > results::noisy_precisions * how_.precision) {
    results::set_flag(result_, results::flag::noisy);
  }
}

nanoseconds measurement::screen(nanoseconds drop_above) {
  const auto median_of = [&](const stopping_rule& stop) {
    return nanoseconds(stats::median(sampler_.kernel(stop).at(results::phase_kind::kernel)));
  };
  device_.clock.bring_up();
  sampler_.warm_up();
  const nanoseconds first = median_of({.count = 1});
  return first > drop_above ? first : median_of({{}, how_.precision, how_.max_time / 10});
}

std::uint64_t measurement::begin() {
  check_first_run();
  device_.clock.bring_up();
  sampler_.warm_up();
  return sampler_.batch();
}

nanoseconds measurement::take_turn(results::phase_kind phase, std::uint64_t batch) {
  sampler_.set_batch(batch);
  const auto take = [&](const stopping_rule& stop) {
    return phase == results::phase_kind::kernel ? sampler_.kernel(stop) : sampler_.end_to_end(stop);
  };
  const sample_sets samples = sampler_.at_full_speed([&] {
    take({.count = 1});
    return take({how_.samples, 0, 2ms});
  });
  return nanoseconds(stats::median(samples.at(phase)));
}

void measurement::end() {
  device_.backend.announce("running the kernel");
  subject_.reset();
  subject_.discard_first_pass();
  subject_.run(sampler_.batch(), sampler_.uses_device_clock());
  subject_.read();
  subject_.verify();
  result_.status = subject_.workload().has_check() ? case_status::ok : case_status::unverified;
}

void recording_failure(results::case_result& result, const std::function<void()>& body) {
  try {
    checked_call([&](const gb_sink* sink) { return guarded(sink, body); });
  } catch (const failure& error) {
    result.status = error.status() == GB_UNSUPPORTED    ? case_status::unsupported
                    : error.status() == GB_WRONG_RESULT ? case_status::wrong_result
                                                        : case_status::error;
    result.reason = (error.status() == GB_DEVICE_LOST ? "the device was lost: " : "") +
                    std::string(error.what());
    result.time.reset();
  }
}

}  // namespace gpubench::measure
