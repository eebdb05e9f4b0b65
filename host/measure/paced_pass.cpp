#include "measure/paced_pass.hpp"

#include <algorithm>
#include <utility>

namespace gpubench::measure {
namespace {

/// About what a GPU computes while it moves one.
constexpr double operations_per_byte = 8;

void add(run_time& sum, const run_time& more) {
  sum.host += more.host;
  sum.device += more.device;
  sum.submit += more.submit;
}

}  // namespace

paced_pass::paced_pass(backend_proxy& backend, std::span<const planned_step> steps,
                       pass_options options)
    : backend_(backend),
      steps_(steps),
      whole_(std::make_shared<command_list>(backend, steps, options.split_eagerly)),
      stamped_(whole_->timestamp_pairs() > 0),
      estimate_{
          .declared_operations = options.work.flops + operations_per_byte * options.work.bytes,
          .operations_per_s = backend.operations_per_s(),
          .compute_units = backend.device().compute_units},
      cuts_(std::move(options.cuts)) {
  for (const planned_step& step : steps) {
    const tiling each = tiling_of(step, backend.device());
    estimate_.steps.push_back({step.repeat * each.tiles, each.tile_items});
  }
  // Recording a native step may write to its buffers, which cannot be undone within a pass.
  const bool may_cut = estimate_.operations_per_s > 0 &&
                       !std::ranges::contains(steps, GB_STEP_EXTENSION, &planned_step::kind);
  if (!may_cut || (!cuts_ && is_surely_short(estimate_))) {
    cuts_.emplace();
  }
}

void paced_pass::bind(std::vector<placement> places) {
  places_ = std::move(places);
  whole_->bind(places_);
}

std::shared_ptr<paced_pass::recording>& paced_pass::slot_for(std::uint64_t iterations, bool timed) {
  // A batch with a million timestamps is too costly to have twice.
  return kept_[{iterations == 1 || is_cut(), timed || stamped_}];
}

paced_pass::submission paced_pass::record(tile_range tiles, bool timed) {
  const auto commands = std::make_shared<command_list>(backend_, steps_, tiles);
  commands->bind(places_);
  return {commands, backend_.record(commands->commands(), 1, timed || stamped_)};
}

bool paced_pass::prepare(std::uint64_t iterations, bool timed) {
  std::shared_ptr<recording>& kept = slot_for(iterations, timed);
  if (!cuts_ || (kept && (is_cut() || kept->front().batch.recording->iterations == iterations))) {
    return false;
  }
  kept.reset();
  recording made;
  if (is_cut()) {
    std::uint64_t begin = 0;
    for (const std::uint64_t cut : *cuts_) {
      made.push_back(record({std::exchange(begin, cut), cut}, timed));
    }
    made.push_back(record({.begin = begin}, timed));
  } else {
    made.push_back({whole_, backend_.record(whole_->commands(), iterations, timed || stamped_)});
  }
  kept = std::make_shared<recording>(std::move(made));
  return true;
}

run_time paced_pass::run_trial(bool timed) {
  run_time sum{};
  recording stamped;
  cuts_ = run_and_find_cuts(estimate_, [&](tile_range tiles) {
    submission part = record(tiles, timed);
    const run_time taken = backend_.run(part.batch);
    add(sum, taken);
    if (part.commands->timestamp_pairs() > 0) {
      stamped.push_back(std::move(part));
    }
    return taken.host;
  });
  unread_ = std::make_shared<recording>(std::move(stamped));
  return sum;
}

run_time paced_pass::run(std::uint64_t iterations, bool timed) {
  run_time sum{};
  if (!cuts_) {
    sum = run_trial(timed);
    if (--iterations == 0) {
      return sum;
    }
  }
  prepare(iterations, timed);
  const std::shared_ptr<const recording> parts = slot_for(iterations, timed);
  for (std::uint64_t done = 0; done < iterations;
       done += parts->front().batch.recording->iterations) {
    for (const submission& part : *parts) {
      add(sum, backend_.run(part.batch));
    }
  }
  unread_ = stamped_ ? parts : nullptr;
  // The trial also paid for lazy set-up and for its own round trips, and may have been disturbed.
  if (is_cut() && sum.host <= iterations * longest_submission) {
    cuts_->clear();
    kept_.clear();
  }
  return sum;
}

void paced_pass::read_timestamps(std::span<std::uint64_t> timestamps_ns) {
  for (const submission& part : *unread_) {
    if (const std::uint64_t count = 2 * part.commands->timestamp_pairs(); count > 0) {
      backend_.read_timestamps(part.batch, timestamps_ns.first(count));
      timestamps_ns = timestamps_ns.subspan(count);
    }
  }
}

}  // namespace gpubench::measure
