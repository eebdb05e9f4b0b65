#include "results/accumulator.hpp"

#include <cmath>
#include <utility>

#include "results/flags.hpp"
#include "stats/samples.hpp"

namespace gpubench::results {
namespace {

void pool(phase_time& all, const phase_time& round) {
  const auto old_count = static_cast<double>(all.samples);
  const auto new_count = static_cast<double>(round.samples);
  const double count = std::max(old_count + new_count, 2.0);
  const double shift = round.mean_ns - all.mean_ns;
  const double squares = all.stddev_ns * all.stddev_ns * (old_count - 1) +
                         round.stddev_ns * round.stddev_ns * (new_count - 1) +
                         shift * shift * old_count * new_count / count;
  all.stddev_ns = std::sqrt(squares / (count - 1));
  all.mean_ns += shift * new_count / count;
  all.min_ns = std::min(all.min_ns, round.min_ns);
  all.max_ns = std::max(all.max_ns, round.max_ns);
  all.rounds_ns.push_back(round.median_ns);
  all.median_ns = stats::median(all.rounds_ns);
  all.samples += round.samples;
  all.outliers += round.outliers;
  all.batch = std::min(all.batch, round.batch);
  all.clock = all.clock == round.clock ? all.clock : clock_source::host;
  if (all.samples_ns && round.samples_ns) {
    all.samples_ns->insert(all.samples_ns->end(), round.samples_ns->begin(),
                           round.samples_ns->end());
  }
}

/// A series is kept only while it has a value for every round.
void pool(std::optional<std::vector<double>>& all,
          const std::optional<std::vector<double>>& round) {
  if (all && round) {
    all->append_range(*round);
  } else {
    all.reset();
  }
}

void pool(case_result& all, const case_result& round) {
  for (auto& [name, phase] : *all.time) {
    if (const phase_time* more = round.phase(name)) {
      pool(phase, *more);
    }
  }
  pool(all.reference_ns, round.reference_ns);
  pool(all.core_latency_ns, round.core_latency_ns);
  if (all.verification && round.verification &&
      round.verification->max_abs_error > all.verification->max_abs_error) {
    all.verification = round.verification;
  }
  if (round.is_unverified()) {
    all.status = round.status;
    all.reason = round.reason;
  }
  if (has_flag(round, flag::fresh_state)) {
    all.timed_on = round.timed_on;
  }
  all.shared_worker = all.shared_worker ? all.shared_worker : round.shared_worker;
  for (const std::string& name : round.flags) {
    set_flag(all, name);
  }
}

}  // namespace

void round_accumulator::add(round_entry entry) {
  const double cost_s = entry.elapsed_s - std::exchange(elapsed_s_, entry.elapsed_s);
  if (entry.cache_bytes != 0) {
    std::uint64_t& bytes = cache_bytes_[entry.result.device];
    bytes = std::max(bytes, entry.cache_bytes);
  }
  const auto [place, is_new] = cases_.try_emplace(entry.index);
  running_case& running = place->second;
  if (!is_new && !running.result.time) {
    return;
  }
  running.precision = entry.precision;
  running.costs_s.push_back(cost_s);
  running.contended_rounds += has_flag(entry.result, flag::contended) ? 1 : 0;
  if (entry.probe_loops != 0) {
    const probe_key key{entry.result.device, entry.probe_loops};
    double& best = best_probe_ns_.try_emplace(key, entry.best_probe_ns).first->second;
    best = std::min(best, entry.best_probe_ns);
    double& slowest = running.slowest_probe_ns[key];
    slowest = std::max(slowest, entry.slowest_probe_ns);
  }
  for (const auto& [name, value] : entry.result.metrics) {
    if (std::isfinite(value)) {
      running.metrics[name].push_back(value);
    }
  }
  if (is_new || !entry.result.time) {
    running.result = std::move(entry.result);
  } else {
    pool(running.result, entry.result);
  }
}

const case_result* round_accumulator::find(std::uint64_t index) const {
  const auto found = cases_.find(index);
  return found != cases_.end() ? &found->second.result : nullptr;
}

bool round_accumulator::has_had(std::uint64_t index, std::uint64_t rounds) const {
  const case_result* result = find(index);
  return result != nullptr && (!result->time || result->kernel_time()->rounds_ns.size() >= rounds);
}

std::map<std::uint64_t, stats::spread> round_accumulator::moderated_spreads(
    phase_kind phase) const {
  struct device_cases {
    std::vector<std::uint64_t> indices;
    std::vector<stats::spread> own;
  };
  std::map<std::string_view, device_cases> by_device;
  for (const auto& [index, running] : cases_) {
    const phase_time* time = running.result.phase(phase);
    if (time != nullptr && time->rounds_ns.size() > 1) {
      device_cases& cases = by_device[running.result.device];
      cases.indices.push_back(index);
      cases.own.push_back(stats::spread_of(stats::logarithms(time->rounds_ns)));
    }
  }
  std::map<std::uint64_t, stats::spread> spreads;
  for (const auto& [device, cases] : by_device) {
    const std::vector<stats::spread> moderated = stats::moderate(cases.own);
    for (std::size_t i = 0; i < moderated.size(); ++i) {
      spreads[cases.indices[i]] = moderated[i];
    }
  }
  return spreads;
}

std::vector<case_standing> round_accumulator::standings() const {
  std::map<std::uint64_t, stats::spread> spreads = moderated_spreads(phase_kind::kernel);
  std::vector<case_standing> found;
  for (const auto& [index, running] : cases_) {
    if (running.result.time) {
      found.push_back({.index = index,
                       .costs_s = running.costs_s,
                       .kernel_ns = running.result.kernel_ns(),
                       .between_rounds = spreads[index]});
    }
  }
  return found;
}

void round_accumulator::add_intervals() {
  for (const phase_kind phase : enumerators<phase_kind>()) {
    for (const auto& [index, spread] : moderated_spreads(phase)) {
      phase_time& time = cases_.at(index).result.time->at(phase);
      time.ci95_ns = stats::median_interval(time.rounds_ns, spread);
    }
  }
}

void round_accumulator::conclude(running_case& running) const {
  case_result& result = running.result;
  const phase_time* kernel = result.kernel_time();
  if (kernel == nullptr) {
    // They may hold times, and a case that failed gets none.
    result.metrics.clear();
    result.compile_ns.reset();
    result.reference_ns.reset();
    result.core_latency_ns.reset();
    return;
  }
  const work_record work = result.work.value_or(work_record{});
  const double per_second = 1e9 / kernel->median_ns;
  result.items_per_s = work.items * per_second;
  result.bytes_per_s = work.bytes * per_second;
  result.flops_per_s = work.flops * per_second;
  for (const auto& [name, values] : running.metrics) {
    result.metrics[name] = stats::median(values);
  }
  if (2 * running.contended_rounds < kernel->rounds_ns.size()) {
    std::erase(result.flags, flag::contended);  // too few rounds to move the median
  }
  if (kernel->ci95_ns) {
    std::erase(result.flags, flag::noisy);  // the rounds together say more than any one
    if ((*kernel->ci95_ns)[1] > kernel->median_ns * (1 + noisy_precisions * running.precision)) {
      set_flag(result, flag::noisy);
    }
  }
  for (const auto& [key, slowest_ns] : running.slowest_probe_ns) {
    if (slowest_ns > slow_probe_ratio * best_probe_ns_.at(key)) {
      set_flag(result, flag::clock_unsteady);
    }
  }
}

document round_accumulator::finish(document head) && {
  add_intervals();
  head.results.reserve(cases_.size());
  while (!cases_.empty()) {
    auto taken = cases_.extract(cases_.begin());
    conclude(taken.mapped());
    head.results.push_back(std::move(taken.mapped().result));
  }
  for (device_record& device : head.devices) {
    if (const auto found = cache_bytes_.find(device.id); found != cache_bytes_.end()) {
      device.cache_bytes = found->second;
    }
  }
  head.run.duration_s = elapsed_s_;
  return head;
}

}  // namespace gpubench::results
