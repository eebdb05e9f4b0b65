#include "measure/measurement.hpp"

#include <cmath>
#include <utility>

#include "base/system/scheduling.hpp"
#include "measure/escapes.hpp"
#include "results/flags.hpp"
#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;
using results::case_status;
using results::data_state;
using results::phase_kind;

/// From here up, the costs of timing a single iteration vanish in it.
constexpr nanoseconds slow_iteration = 50ms;

/// Threads that wait for a core a quarter as long as they run lose what a gate must rule out.
constexpr std::int64_t running_per_waiting = 4;
/// Most shorter samples fit between the scheduler's turns, so their median does not feel them.
constexpr nanoseconds preemptible_sample = 1ms;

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

nanoseconds kernel_median(const sample_sets& samples) {
  return nanoseconds(stats::median(samples.at(phase_kind::kernel)));
}

}  // namespace

measurement::measurement(calibrated_device& device, const gb_workload* workload,
                         const protocol::case_request& request, results::case_result& result)
    : device_(device),
      how_(request.how),
      cold_(request.cache == results::cache_mode::cold),
      inputs_are_unseen_(
          device.inputs_seen.emplace(request.workload, request.variant, request.size, request.seed)
              .second),
      result_(result),
      subject_(device, workload, request, result),
      audit_(device, workload, request, subject_),
      sampler_(device, subject_, request) {
  sampler_.set_state(audit_.findings.timed_on);
}

/// Leaves the case on its own inputs. A pass that uses up the budget runs just once more, on fresh
/// state, and is both sampled and checked: that sample is returned.
std::optional<sample_sets> measurement::check_first_passes(bool may_sample_once) {
  const nanoseconds slow = std::max<nanoseconds>(slow_iteration, how_.max_time / 2);
  const bool seems_slow = audit_.run_first_pass(sampler_.uses_device_clock()) >= slow;
  const bool owes_own_pass = subject_.has_other_inputs();
  if (seems_slow && may_sample_once) {
    sample_sets samples = watching_cores([&] { return sampler_.all_at_once(); });
    const bool is_slow = nanoseconds(samples[phase_kind::kernel][0]) >= slow;  // else it was set-up
    if (owes_own_pass) {
      audit_.check_own_pass();
    } else if (is_slow) {
      subject_.verify();
    }
    if (is_slow) {
      return samples;
    }
  } else if (owes_own_pass) {
    subject_.load_own_inputs();
    const std::optional<nanoseconds> taken = sampler_.time_next_pass();
    subject_.read();
    audit_.check_own_pass();
    unseen_pass_ = inputs_are_unseen_ && audit_.findings.input_sets > 1 ? taken : std::nullopt;
  }
  return std::nullopt;
}

freshness measurement::compare_fresh_and_used(nanoseconds sampled, const stopping_rule& stop) {
  std::optional<cache_evictor> evictor;
  freshness_test test{.time_pass =
                          [&](data_state state) {
                            return sampler_.time_pass(state, evictor ? &*evictor : nullptr);
                          },
                      .wear = [&] { sampler_.kernel(stop); },
                      .now = [&] { return device_.backend.now(); },
                      .clock_cost = device_.clock.cost(sampler_.clock()),
                      .sampled = sampled,
                      .has_unseen = audit_.findings.input_sets > 1,
                      .on_processor = device_.backend.device().kind == GB_DEVICE_CPU,
                      .first_unseen = std::exchange(unseen_pass_, std::nullopt)};
  const freshness found = test_freshness(test);
  if (found.honest_state == data_state::used || !probe::can_run_on(device_.backend.device())) {
    return found;
  }
  // A large cache takes many passes to settle, so one touch leaves it a memory of the refresh. A
  // difference counts only if it outlasts emptying the cache first, which costs too much to begin
  // with.
  try {
    evictor.emplace(device_.backend, device_.known.cache_bytes);
  } catch (const unsupported&) {
    return found;
  }
  test.sampled = {};
  test.first_unseen.reset();
  test.wear();
  return {.honest_state = test_freshness(test).honest_state, .used_pass = found.used_pass};
}

/// Finds the state that samples must be taken on, unless that is known. Returns whether it changed.
bool measurement::settle_state(const sample_sets& on_used, const stopping_rule& stop) {
  protocol::audit_findings& findings = audit_.findings;
  const nanoseconds sampled = kernel_median(on_used);
  const auto is_in_doubt = [&] {
    return findings.timed_on == data_state::used &&
           could_hide_a_saving(findings.used_pass, sampled);
  };
  if (!audit_.is_new() && !is_in_doubt()) {
    return false;
  }
  constexpr int most_attempts = 3;  // after that, the next round tries again
  for (int attempt = 0; attempt == 0 || (attempt < most_attempts && is_in_doubt()); ++attempt) {
    const freshness found = compare_fresh_and_used(sampled, stop);
    findings.timed_on = found.honest_state;
    findings.used_pass = found.used_pass;
  }
  findings.later_passes_differ = findings.timed_on != data_state::used;
  if (subject_.has_other_inputs()) {
    subject_.load_own_inputs();
  }
  sampler_.set_state(findings.timed_on);
  return findings.later_passes_differ;
}

sample_sets measurement::watching_cores(const std::function<sample_sets()>& take) {
  const system::scheduled_time before = system::scheduled_so_far();
  sample_sets samples = sampler_.at_full_speed(take);
  const system::scheduled_time after = system::scheduled_so_far();
  waited_for_cores_ = (after.waiting_ns - before.waiting_ns) * running_per_waiting >
                      after.running_ns - before.running_ns;
  return samples;
}

sample_sets measurement::sample_kernel(const stopping_rule& stop) {
  return watching_cores([&] {
    sampler_.warm_up();
    return sampler_.kernel(stop);
  });
}

sample_sets measurement::sample_phases() {
  const bool all = how_.phases == protocol::phase_set::all;
  const stopping_rule stop{
      .count = how_.samples, .precision = how_.precision, .budget = how_.max_time / (all ? 2 : 1)};
  sample_sets samples = sample_kernel(stop);
  if (settle_state(samples, stop)) {
    samples = sample_kernel(stop);
  }
  if (all) {
    samples.merge(sampler_.at_full_speed([&] { return sampler_.end_to_end(stop); }));
  }
  audit_.run_further_passes();
  end();
  return samples;
}

void measurement::measure() {
  std::optional<sample_sets> once = check_first_passes(!how_.warmup && !how_.samples);
  if (!once) {
    return record(sample_phases());
  }
  protocol::audit_findings& findings = audit_.findings;
  if (audit_.is_new()) {
    findings.timed_on = findings.input_sets > 1 ? data_state::unseen : data_state::restored;
  }
  if (how_.phases == protocol::phase_set::kernel) {
    std::erase_if(*once, [](const auto& phase) { return phase.first != phase_kind::kernel; });
  }
  conclude();
  result_.timed_on = std::max(findings.timed_on, data_state::restored);
  record(*once);
}

/// After the last check.
void measurement::conclude() {
  protocol::audit_findings& findings = audit_.findings;
  findings.cuts = subject_.cuts();
  const bool is_checked = subject_.workload().has_check();
  result_.status = is_checked && !findings.weakness ? case_status::ok : case_status::unverified;
  result_.reason = findings.weakness;
  result_.timed_on = findings.timed_on;
  result_.verification->input_sets = findings.input_sets;
  if (findings.tolerance) {
    result_.verification->tolerance = *findings.tolerance;
  }
  if (findings.later_passes_differ) {
    results::set_flag(result_, results::flag::fresh_state);
  }
  if (findings.cuts && !findings.cuts->empty()) {
    results::set_flag(result_, results::flag::split);
  }
  if ((device_.backend.device().flags & GB_DEVICE_CLOCK) != 0 && !sampler_.uses_device_clock()) {
    subject_.drop_timestamp_metrics();
  }
}

void measurement::record(const sample_sets& samples) {
  auto& time = result_.time.emplace();
  for (const auto& [name, samples_ns] : samples) {
    time[name] = summarise(samples_ns, how_.save_samples);
  }
  results::phase_time& kernel = time[phase_kind::kernel];
  require_possible(*result_.work, nanoseconds(kernel.median_ns));
  kernel.batch = sampler_.batch();
  kernel.clock = sampler_.clock();

  if (!cold_ && result_.work->footprint_bytes <= device_.known.cache_bytes) {
    results::set_flag(result_, results::flag::fits_in_cache);
  }
  if (device_.clock.cost(kernel.clock).count() >
      0.05 * kernel.median_ns * static_cast<double>(kernel.batch)) {
    results::set_flag(result_, results::flag::timer_bound);
  }
  if (waited_for_cores_ && device_.backend.device().kind == GB_DEVICE_CPU &&
      nanoseconds(kernel.median_ns) * kernel.batch >= preemptible_sample) {
    results::set_flag(result_, results::flag::contended);
  }
  if (const double doubt = stats::median_uncertainty(samples.at(phase_kind::kernel));
      std::isfinite(doubt) && doubt > results::noisy_precisions * how_.precision) {
    results::set_flag(result_, results::flag::noisy);
  }
}

nanoseconds measurement::screen(nanoseconds drop_above) {
  const auto median_of = [&](const stopping_rule& stop) {
    return kernel_median(sampler_.kernel(stop));
  };
  subject_.load_own_inputs();
  device_.clock.bring_up();
  sampler_.warm_up();
  const nanoseconds first = median_of({.count = 1});
  result_.status = case_status::unverified;
  return first > drop_above
             ? first
             : median_of({.precision = how_.precision, .budget = how_.max_time / 10});
}

std::uint64_t measurement::begin() {
  check_first_passes(/*may_sample_once=*/false);
  device_.clock.bring_up();
  sampler_.warm_up();
  const stopping_rule stop{.budget = audit_.is_new() ? how_.max_time / 10 : seconds(0)};
  const sample_sets samples = sampler_.kernel(stop);
  require_possible(*result_.work, kernel_median(samples));
  settle_state(samples, stop);
  audit_.run_further_passes();
  conclude();
  return sampler_.batch();
}

nanoseconds measurement::take_turn(results::phase_kind phase, std::uint64_t batch) {
  sampler_.set_batch(batch);
  const auto take = [&](const stopping_rule& stop) {
    return phase == phase_kind::kernel ? sampler_.kernel(stop) : sampler_.end_to_end(stop);
  };
  const sample_sets samples = sampler_.at_full_speed([&] {
    take({.count = 1});
    return take({how_.samples, 0, 2ms});
  });
  return nanoseconds(stats::median(samples.at(phase)));
}

void measurement::end() {
  device_.backend.announce("running the kernel");
  if (subject_.has_other_inputs()) {
    subject_.load_own_inputs();
  }
  do {  // a workload's metrics may be times of this run
    static_cast<void>(device_.backend.was_suspended());
    subject_.run_for_check(sampler_.batch(), sampler_.uses_device_clock());
    subject_.collect_timestamps();
  } while (subject_.plan().timestamp_pairs > 0 && device_.backend.was_suspended());
  subject_.read();
  subject_.verify();
  audit_.check_inputs();
  conclude();
}

void recording_failure(results::case_result& result, const std::function<void()>& body) {
  try {
    checked_call([&](const gb_sink* sink) { return guarded(sink, body); });
  } catch (const failure& error) {
    result.status = error.status() == GB_UNSUPPORTED    ? case_status::unsupported
                    : error.status() == GB_WRONG_RESULT ? case_status::wrong_result
                                                        : case_status::error;
    result.reason = (error.status() == GB_DEVICE_LOST ? protocol::device_lost_prefix : "") +
                    std::string(error.what());
    result.time.reset();
    result.timed_on.reset();
  }
}

}  // namespace gpubench::measure
