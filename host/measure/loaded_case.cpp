#include "measure/loaded_case.hpp"

#include <utility>

#include "base/system/machine.hpp"

namespace gpubench::measure {
namespace {

using results::memory_mode;

/// Both are NaN as f16, f32 and f64. They share no byte, so an integer that is never written
/// cannot happen to be right in both checks.
constexpr std::uint32_t first_poison = 0x7ff57ff5;
constexpr std::uint32_t later_poison = 0xfffafffa;

std::span<const planned_step> steps_that_fit(const case_plan& plan, memory_mode mode,
                                             const gb_device& device) {
  require_fit(plan.buffers, mode, device, system::available_memory_bytes());
  return plan.steps;
}

}  // namespace

loaded_case::loaded_case(backend_proxy& backend, const gb_workload* workload,
                         const protocol::case_request& request, results::case_result& result)
    : backend_(backend),
      result_(result),
      mode_(request.memory),
      workload_(workload, request, backend.device()),
      commands_(backend, steps_that_fit(workload_.plan(), mode_, backend.device()),
                request.split_eagerly),
      timestamps_ns_(2 * workload_.plan().timestamp_pairs) {
  const case_plan& plan = workload_.plan();
  result.tuning = plan.tuning;
  result.kernels = commands_.kernels();
  result.compile_ns = commands_.compile_time().count();
  if (plan.profile != nullptr) {
    result.profile = plan.profile;
  }
  record_work(plan.work);

  backend.announce("allocating");
  if (mode_ == memory_mode::staged) {
    std::uint64_t bytes = 1;
    for (const planned_buffer& each : plan.buffers) {
      bytes = std::max(bytes, each.role != GB_ROLE_SCRATCH ? each.bytes : 0);
    }
    staging_ = backend.allocate(GB_MEMORY_PINNED, system::round_up(bytes, system::page_bytes));
  }
  std::vector<placement> places;
  for (const planned_buffer& each : plan.buffers) {
    guarded_buffer& buffer = buffers_.emplace_back(backend, each, places.size(), mode_, staging_);
    buffer.poison(first_poison);
    places.push_back(buffer.place());
    initial_data_.push_back(buffer.initial());
    result_data_.push_back(buffer.result());
  }
  commands_.bind(places);

  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (plan.buffers[i].is_filled()) {
      backend.announce("filling inputs");
      buffers_[i].load([&](std::byte* data) { workload_.fill(i, data); });
    }
  }
}

void loaded_case::record_work(const gb_work& work) {
  const element_type& arithmetic =
      type_of(work.arithmetic != GB_OPAQUE ? work.arithmetic : element_of<float>);
  results::work_record record{work.items, work.bytes, work.flops, arithmetic.name,
                              commands_.launches()};
  for (const planned_buffer& each : workload_.plan().buffers) {
    const std::uint64_t moved_bytes = mode_ == memory_mode::host ? 0 : each.bytes;
    record.footprint_bytes += each.bytes;
    record.write_bytes += each.is_filled() ? moved_bytes : 0;
    record.read_bytes += each.is_checked() ? moved_bytes : 0;
  }
  result_.work = record;
}

std::uint64_t loaded_case::longest_batch() const {
  return timestamps_ns_.empty() ? std::max<std::uint64_t>(workload_.plan().max_passes - 1, 1) : 1;
}

void loaded_case::restore() {
  for (guarded_buffer& buffer : buffers_) {
    if (buffer.plan().role == GB_ROLE_INOUT) {
      buffer.restore();
    }
  }
  passes_ = passes_read_ = 0;
}

void loaded_case::make_room_to_write() {
  if (mode_ == memory_mode::host) {
    make_room(1);
    if (passes_read_ != passes_) {
      read();
    }
  }
}

void loaded_case::make_room(std::uint64_t iterations) {
  const std::uint64_t max_passes = workload_.plan().max_passes;
  if (passes_ + iterations > max_passes) {
    restore();
    if (iterations < max_passes && timestamps_ns_.empty()) {
      run(1, false);
    }
  }
}

void loaded_case::reset() {
  for (guarded_buffer& buffer : buffers_) {
    if (!buffer.plan().is_filled()) {
      buffer.poison(later_poison);
    }
  }
  restore();
}

void loaded_case::discard_first_pass() {
  const case_plan& plan = workload_.plan();
  if (plan.max_passes > 1 && timestamps_ns_.empty() &&
      std::ranges::count(plan.buffers, GB_ROLE_OUTPUT, &planned_buffer::role) > 0) {
    run(1, false);
    for (guarded_buffer& buffer : buffers_) {
      if (buffer.plan().role == GB_ROLE_OUTPUT) {
        buffer.poison_on_device(later_poison);
      }
    }
  }
}

const recorded_batch& loaded_case::batch_for(std::uint64_t iterations, bool timed) {
  // A batch with a million timestamps is too costly to have twice.
  timed |= !timestamps_ns_.empty();
  std::optional<recorded_batch>& kept = timed ? timed_ : untimed_;
  if (!kept || kept->recording->iterations != iterations) {
    kept.reset();
    kept = backend_.record(commands_.commands(), iterations, timed);
  }
  return *kept;
}

void loaded_case::prepare(std::uint64_t iterations, bool timed) { batch_for(iterations, timed); }

run_time loaded_case::run(std::uint64_t iterations, bool timed) {
  const recorded_batch& batch = batch_for(iterations, timed);
  const run_time taken = backend_.run(batch);
  passes_ += iterations;
  submit_time_ = taken.submit;
  uncollected_ = timestamps_ns_.empty() ? nullptr : &batch;
  return taken;
}

void loaded_case::collect_timestamps() {
  if (const recorded_batch* batch = std::exchange(uncollected_, nullptr)) {
    const nanoseconds start = backend_.now();
    backend_.read_timestamps(*batch, timestamps_ns_);
    query_time_ = backend_.now() - start;
  }
}

void loaded_case::write() {
  for (guarded_buffer& buffer : buffers_) {
    if (buffer.plan().is_filled()) {
      buffer.upload();
    }
  }
  // In place, the application's data is what the last pass left; otherwise it is as filled.
  passes_ = mode_ == memory_mode::host ? passes_ : 0;
}

void loaded_case::read() {
  for (guarded_buffer& buffer : buffers_) {
    if (buffer.plan().is_checked()) {
      buffer.download();
    }
  }
  passes_read_ = passes_;
}

const gb_outcome& loaded_case::outcome() {
  collect_timestamps();
  return outcome_ = sized(gb_outcome{0, initial_data_.data(), result_data_.data(), passes_,
                                     timestamps_ns_.data(), timestamps_ns_.size() / 2,
                                     static_cast<std::uint64_t>(submit_time_.count()),
                                     static_cast<std::uint64_t>(query_time_.count())});
}

void loaded_case::verify() {
  backend_.announce("checking outputs");
  const gb_outcome& left = outcome();
  for (const guarded_buffer& buffer : buffers_) {
    buffer.require_intact();
  }
  const judgement found = workload_.check(left);
  result_.verification = found.verification;
  if (found.first_mismatch) {
    const bool piles_up = was_right_ && std::ranges::count(workload_.plan().buffers, GB_ROLE_INOUT,
                                                           &planned_buffer::role) > 0;
    throw wrong_result(*found.first_mismatch +
                       (piles_up
                            ? ". One pass was right; passes pile up in in-out buffers, so the "
                              "check must count them, and max_passes must keep the data in range"
                            : ""));
  }
  was_right_ = true;
  record_work(workload_.finish(left, result_.metrics));
}

}  // namespace gpubench::measure
