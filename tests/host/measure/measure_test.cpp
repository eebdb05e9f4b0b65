#include <doctest/doctest.h>

#include <gpubench/workload.hpp>
#include <random>

#include "host/measure/scripted_backend.hpp"
#include "measure/measurement.hpp"
#include "results/accumulator.hpp"

namespace gpubench::test {
namespace {

using namespace std::chrono_literals;
using results::case_result;
using results::clock_source;

constexpr std::uint64_t stale_after = 1000;

void count_up(const gb_cpu_call* call, std::uint64_t /*begin*/, std::uint64_t /*end*/) {
  if (++buffer_argument<std::uint32_t>(call, 0)[0] > stale_after) {
    throw std::logic_error("a pass ran on stale data");
  }
}

void plan_counter(planner& p) {
  const auto counter = p.inout<std::uint32_t>("counter", 1, [](draw /*random*/) { return 0U; });
  p.dispatch(kernel("count_up").cpu({cpu_entry(GB_ISA_SCALAR, count_up)}), 1, {counter});
  p.max_passes(stale_after);
  p.expect(counter, [&p](std::uint64_t /*i*/) { return exactly(static_cast<double>(p.passes())); });
}

struct rig {
  script times;
  protocol::case_request request{.variant = "baseline"};
  protocol::calibration known;
  nanoseconds slowest_probe{0};

  /// As a fresh worker would run it.
  case_result round() {
    static const workload_bridge counter({.name = "counter", .plan = plan_counter});
    const scripted_backend backend(times);
    measure::calibrated_device device(backend.table(), 0, {}, backend.surroundings(), known);
    case_result result;
    measure::measurement running(device, counter.view(), request, result);
    running.measure();
    known = device.known;
    slowest_probe = running.slowest_probe();
    return result;
  }

  /// The round, as a sweep would report it.
  case_result reported() {
    results::round_accumulator rounds;
    case_result result = round();
    rounds.add({.result = std::move(result),
                .precision = 0.01,
                .probe_loops = known.probe_loops,
                .slowest_probe_ns = slowest_probe.count(),
                .best_probe_ns = known.best_probe.count()});
    return std::move(rounds).finish({}).results.at(0);
  }
};

bool has_flag(const case_result& result, std::string_view flag) {
  return std::ranges::contains(result.flags, flag);
}

}  // namespace

TEST_CASE_FIXTURE(rig, "each phase gets exactly its own time") {
  const case_result result = round();
  CHECK(result.status == results::case_status::ok);
  for (const auto& [name, time_ns] : {std::pair{results::phase_kind::kernel, 2000},
                                      {results::phase_kind::write, 7000},
                                      {results::phase_kind::dispatch, 5000},
                                      {results::phase_kind::read, 11000},
                                      {results::phase_kind::total, 23000}}) {
    CAPTURE(name);
    CHECK(result.phase(name)->min_ns == time_ns);
    CHECK(result.phase(name)->max_ns == time_ns);
  }
  CHECK(result.kernel_time()->clock == clock_source::device);
}

TEST_CASE_FIXTURE(rig, "batches make the clock's own cost less than 1%") {
  times.clock_cost = 12us;
  const case_result result = round();
  CHECK(result.kernel_time()->batch >= 600);
  CHECK(result.kernel_ns() < 2020);
  CHECK(!has_flag(result, "timer_bound"));
}

TEST_CASE_FIXTURE(rig, "staleness caps a batch, and a clock that then matters is flagged") {
  times.iteration = [] { return 10ns; };
  times.clock_cost = 5us;
  const case_result result = round();
  CHECK(result.kernel_time()->batch < stale_after);
  CHECK(has_flag(result, "timer_bound"));
}

TEST_CASE_FIXTURE(rig, "a device clock that disagrees with the host's is not used") {
  for (const double rate : {0.0, 0.5, 0.9, 1.1, 41.7}) {
    CAPTURE(rate);
    known = {};
    times.device_clock_rate = rate;
    const case_result result = round();
    CHECK(result.kernel_time()->clock == clock_source::host);
    CHECK(result.kernel_ns() == doctest::Approx(2000).epsilon(0.01));
  }
}

TEST_CASE_FIXTURE(rig, "a slow-clock start is never the result") {
  for (const nanoseconds slow_for : {250ms, 500ms, 730ms}) {
    known = {};
    for (int worker = 0; worker < 2; ++worker) {  // the second finds the device idle again
      times.slowdown = [&, until = times.now + slow_for] { return times.now < until ? 5.6 : 1.0; };
      const case_result result = reported();
      CHECK(result.kernel_time()->max_ns == 2000);
      CHECK(!has_flag(result, "clock_unsteady"));
    }
  }
}

TEST_CASE_FIXTURE(rig, "samples during which the clock fell are taken again") {
  round();
  std::optional<nanoseconds> fell;
  times.workload_passes = 0;
  times.slowdown = [&] {
    if (!fell && times.workload_passes > 500) {
      fell = times.now;
    }
    return fell && times.now < *fell + 300ms ? 2.0 : 1.0;
  };
  CHECK(reported().kernel_time()->max_ns == 2000);
  CHECK(fell.has_value());
}

TEST_CASE_FIXTURE(rig, "a clock that stays slow is flagged") {
  round();
  times.slowdown = [] { return 1.5; };
  CHECK(has_flag(reported(), "clock_unsteady"));
}

TEST_CASE_FIXTURE(rig, "sampling stops at the precision, or else at the budget") {
  CHECK(round().kernel_time()->samples == 10);

  std::mt19937 random(1);
  times.iteration = [&] { return nanoseconds(std::lognormal_distribution(13.0, 0.7)(random)); };
  request.audited = {.used_pass = 2us};
  const nanoseconds start = times.now;
  const case_result noisy = round();
  CHECK(noisy.kernel_time()->samples > 10);
  CHECK(times.now - start < 120ms);
  CHECK(has_flag(noisy, "noisy"));
}

TEST_CASE_FIXTURE(rig, "fixed counts are kept to, without batching") {
  request.audited.emplace();
  request.how = {
      .phases = protocol::phase_set::kernel, .warmup = 16, .samples = 128, .save_samples = true};
  const case_result result = round();
  CHECK(result.time->size() == 1);
  CHECK(result.kernel_time()->batch == 1);
  CHECK(result.kernel_time()->samples_ns->at(0).size() == 128);
  CHECK(times.workload_passes == 1 + 16 + 128 + 1);
}

TEST_CASE_FIXTURE(rig, "an iteration of seconds runs twice") {
  times.iteration = [] { return 3s; };
  const case_result result = round();
  CHECK(times.workload_passes == 2);
  CHECK(result.kernel_ns() == 3e9);
  CHECK(result.phase(results::phase_kind::total)->median_ns == 3e9 + 21000);
}

TEST_CASE_FIXTURE(rig, "a sample during which the process was suspended is taken again") {
  for (const nanoseconds pass : {nanoseconds(1ms), nanoseconds(3s)}) {
    times.workload_passes = 0;
    times.iteration = [&] {
      const bool is_stopped = times.workload_passes % 5 == 2;
      times.suspended |= is_stopped;
      return is_stopped ? pass + 60s : pass;
    };
    const case_result result = round();
    CHECK(result.kernel_time()->max_ns == pass.count());
    CHECK(result.phase(results::phase_kind::total)->max_ns == pass.count() + 21000);
  }
}

TEST_CASE_FIXTURE(rig, "the cache is measured, whatever the driver says") {
  for (const std::uint64_t bytes : {128U << 10U, 512U << 10U, 8U << 20U}) {
    known = {};
    times.cache_bytes = bytes;
    CHECK(has_flag(round(), "fits_in_cache"));
    CHECK(static_cast<double>(known.cache_bytes) ==
          doctest::Approx(static_cast<double>(bytes)).epsilon(0.1));
  }
}

TEST_CASE_FIXTURE(rig, "a cold sample follows an eviction, which is not timed") {
  request.cache = results::cache_mode::cold;
  request.how = {.warmup = 0, .samples = 5};
  request.audited.emplace();
  const case_result result = round();
  CHECK(result.kernel_time()->max_ns == 2000);
  CHECK(result.phase(results::phase_kind::total)->max_ns == 23000);
  CHECK(!has_flag(result, "fits_in_cache"));
  int evicted_runs = 0;
  for (std::size_t i = 1; i < times.launches.size(); ++i) {
    evicted_runs += times.launches[i - 1] == "touch" && times.launches[i] == "count_up" ? 1 : 0;
  }
  CHECK(evicted_runs == 10);
}

TEST_CASE_FIXTURE(rig, "the interval covers the true median under skewed, autocorrelated noise") {
  constexpr double true_ns = 1e6;
  constexpr int sweeps = 150;
  std::mt19937_64 random(7);
  std::normal_distribution normal;
  request.how = {.max_time = 20ms, .phases = protocol::phase_set::kernel};
  int covered = 0;
  int cases = 0;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    results::round_accumulator rounds;
    for (int index = 0; index < 1 + sweep % 6; ++index) {
      const double scale = std::exp(0.5 * normal(random));  // cases differ in how noisy they are
      for (int fresh_worker = 0; fresh_worker < 3; ++fresh_worker) {
        // Each process has an offset; each sample follows the last, and has a long upper tail.
        times.iteration = [&, offset = 0.02 * scale * normal(random),
                           wander = normal(random)]() mutable {
          wander = 0.8 * wander + 0.6 * normal(random);
          return nanoseconds(true_ns * std::exp(offset) * (1 + 0.02 * scale * std::expm1(wander)));
        };
        rounds.add({.index = static_cast<std::uint64_t>(index), .result = round()});
      }
    }
    for (const case_result& result : std::move(rounds).finish({}).results) {
      const auto [low, high] = *result.kernel_time()->ci95_ns;
      covered += low <= true_ns && true_ns <= high ? 1 : 0;
      ++cases;
    }
  }
  MESSAGE("covered ", covered, " of ", cases);
  CHECK(covered >= 0.93 * cases);
  CHECK(covered < cases);
}

}  // namespace gpubench::test
