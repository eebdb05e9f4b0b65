#include "measure/loaded_case.hpp"

#include <utility>

#include "base/system/machine.hpp"
#include "results/flags.hpp"

namespace gpubench::measure {
namespace {

using results::memory_mode;

std::span<const planned_step> steps_that_fit(const case_plan& plan, memory_mode mode,
                                             const gb_device& device) {
  require_fit(plan.buffers, mode, device, system::available_memory_bytes());
  return plan.steps;
}

}  // namespace

loaded_case::loaded_case(calibrated_device& device, const gb_workload* workload,
                         const protocol::case_request& request, results::case_result& result)
    : device_(device),
      backend_(device.backend),
      table_(workload),
      request_(request),
      result_(result),
      own_(workload, request, backend_.device()),
      pass_(backend_, steps_that_fit(own_.plan(), request.memory, backend_.device()),
            {.work = own_.plan().work,
             .cuts = request.audited ? request.audited->cuts : std::nullopt,
             .split_eagerly = request.split_eagerly}),
      timestamps_ns_(2 * own_.plan().timestamp_pairs) {
  const case_plan& plan = own_.plan();
  result.tuning = plan.tuning;
  result.kernels = pass_.whole().kernels();
  if (std::ranges::any_of(result.kernels, &results::kernel_record::unoptimised)) {
    results::set_flag(result, results::flag::unoptimised);
  }
  result.compile_ns = pass_.whole().compile_time().count();
  if (plan.profile != nullptr) {
    result.profile = plan.profile;
  }
  record_work(plan.work);

  backend_.announce("allocating");
  if (request_.memory == memory_mode::staged) {
    std::uint64_t bytes = 1;
    for (const planned_buffer& each : plan.buffers) {
      bytes = std::max(bytes, each.role != GB_ROLE_SCRATCH ? each.bytes : 0);
    }
    staging_ = backend_.allocate(GB_MEMORY_PINNED, system::round_up(bytes, system::page_bytes));
  }
  for (const planned_buffer& each : plan.buffers) {
    guarded_buffer& buffer =
        buffers_.emplace_back(backend_, each, buffers_.size(), request.memory, staging_);
    buffer.poison(first_poison);
    initial_data_.push_back(buffer.initial());
    result_data_.push_back(buffer.result());
  }
  pass_.bind(places());
}

std::vector<placement> loaded_case::places() const {
  std::vector<placement> all(buffers_.size());
  std::ranges::transform(buffers_, all.begin(), &guarded_buffer::place);
  return all;
}

void loaded_case::load_inputs() {
  if (std::exchange(is_loaded_, true)) {
    poison_outputs(poison_);
  }
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (buffers_[i].plan().is_filled()) {
      backend_.announce("filling inputs");
      buffers_[i].load([&](std::byte* data) { workload().fill(i, data); });
    }
  }
  passes_ = passes_read_ = 0;
  was_right_ = false;
}

void loaded_case::load_own_inputs() {
  if (is_loaded_ && !has_other_inputs_) {
    return reset();
  }
  has_other_inputs_ = false;
  load_inputs();
}

bool loaded_case::load_other_inputs() {
  if (std::ranges::none_of(plan().buffers, &planned_buffer::is_filled)) {
    return false;
  }
  protocol::case_request other = request_;
  other.seed = (request_.seed + ++device_.seeds_drawn) % INT64_MAX;
  std::unique_ptr<workload_proxy> made;
  try {
    made = std::make_unique<workload_proxy>(table_, other, backend_.device());
  } catch (const failure&) {
    return false;  // the workload takes only some seeds
  }
  if (!made->plan().is_like(plan())) {
    if (!has_other_inputs_) {
      other_ = std::move(made);
    }
    return false;
  }
  other_ = std::move(made);
  has_other_inputs_ = true;
  load_inputs();
  return true;
}

void loaded_case::record_work(const gb_work& work) {
  const element_type& arithmetic =
      type_of(work.arithmetic != GB_OPAQUE ? work.arithmetic : element_of<float>);
  results::work_record record{work.items, work.bytes, work.flops, arithmetic.name,
                              pass_.whole().launches()};
  for (const planned_buffer& each : plan().buffers) {
    const std::uint64_t moved_bytes = request_.memory == memory_mode::host ? 0 : each.bytes;
    record.footprint_bytes += each.bytes;
    record.write_bytes += each.is_filled() ? moved_bytes : 0;
    record.read_bytes += each.is_checked() ? moved_bytes : 0;
  }
  result_.work = record;
  if ((backend_.device().flags & GB_DEVICE_EMULATED_F64) != 0 &&
      (work.arithmetic == GB_F64 ||
       std::ranges::contains(plan().buffers, GB_F64, &gb_buffer::element))) {
    results::set_flag(result_, results::flag::emulated_f64);
  }
}

std::uint64_t loaded_case::longest_batch() const {
  constexpr std::uint64_t most_iterations = 1U << 20U;  // a backend may record each
  return timestamps_ns_.empty()
             ? std::clamp<std::uint64_t>(plan().max_passes - 1, 1, most_iterations)
             : 1;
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
  if (request_.memory == memory_mode::host) {
    make_room(1);
    if (passes_read_ != passes_) {
      read();
    }
  }
}

void loaded_case::make_room(std::uint64_t iterations) {
  const std::uint64_t max_passes = plan().max_passes;
  if (passes_ + iterations > max_passes) {
    restore();
    if (iterations < max_passes && timestamps_ns_.empty()) {
      run(1, false);
    }
  }
}

void loaded_case::poison_outputs(std::uint32_t word) {
  for (guarded_buffer& buffer : buffers_) {
    if (!buffer.plan().is_filled()) {
      buffer.poison_on_device(word);
    }
  }
}

void loaded_case::reset() { reset_to(poison_); }

void loaded_case::reset_to(std::uint32_t word) {
  poison_outputs(word);
  restore();
}

void loaded_case::warm_caches() {
  if (probe::can_run_on(backend_.device())) {
    if (!toucher_) {
      toucher_.emplace(backend_, places()).set_touch(0);
    }
    toucher_->run();
  }
}

void loaded_case::run_for_check(std::uint64_t iterations, bool timed) {
  const bool discards_first =
      plan().max_passes > 1 && timestamps_ns_.empty() &&
      std::ranges::contains(plan().buffers, GB_ROLE_OUTPUT, &planned_buffer::role);
  prepare(1, false);
  prepare(iterations, timed);
  reset();
  if (discards_first) {
    run(1, false);
    for (guarded_buffer& buffer : buffers_) {
      if (buffer.plan().role == GB_ROLE_OUTPUT) {
        buffer.poison(poison_);
      }
    }
  }
  run(iterations, timed);
}

void loaded_case::prepare(std::uint64_t iterations, bool timed) {
  if (pass_.prepare(iterations, timed) && plan().has_native_step()) {
    backend_.wait_until_idle();
    reset();
  }
}

run_time loaded_case::run(std::uint64_t iterations, bool timed) {
  prepare(iterations, timed);
  const run_time taken = pass_.run(iterations, timed);
  passes_ += iterations;
  submit_time_ = taken.submit;
  has_uncollected_timestamps_ = !timestamps_ns_.empty();
  return taken;
}

void loaded_case::collect_timestamps() {
  if (std::exchange(has_uncollected_timestamps_, false)) {
    const nanoseconds start = backend_.now();
    pass_.read_timestamps(timestamps_ns_);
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
  passes_ = request_.memory == memory_mode::host ? passes_ : 0;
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
  const judgement found = workload().check(left);
  result_.verification = found.verification;
  max_abs_errors_ = found.max_abs_errors;
  poison_ = poison_ == first_poison ? later_poison : first_poison;
  if (found.first_mismatch) {
    const bool piles_up =
        was_right_ && passes_ > 1 &&
        std::ranges::contains(plan().buffers, GB_ROLE_INOUT, &planned_buffer::role);
    const char* cause =
        found.is_unwritten && plan().has_native_step()
            ? ". That element was never written: a native step must do all its work in each "
              "`call`, "
              "on the queue that it is given, and what `prepare` writes is discarded"
        : found.is_unwritten ? ". That element was never written, or was made from unwritten data; "
                               "each pass must write all of an output"
        : piles_up
            ? ". One pass was right; passes pile up in in-out buffers, so the check must count "
              "them, and max_passes must keep the data in range"
            : "";
    throw wrong_result(*found.first_mismatch + cause);
  }
  was_right_ = true;
  std::map<std::string, double> unused;
  const gb_work done = workload().finish(left, has_other_inputs_ ? unused : result_.metrics);
  if (!has_other_inputs_) {
    record_work(done);
  }
}

void loaded_case::drop_timestamp_metrics() {
  if (timestamps_ns_.empty()) {
    return;
  }
  // They are the ones that change when the timestamps do. Their order is kept.
  std::uint64_t shift = 0;
  for (std::uint64_t& each : timestamps_ns_) {
    each = 2 * each + ++shift;
  }
  std::map<std::string, double> otherwise;
  try {
    static_cast<void>(own_.check(outcome()));
    own_.finish(outcome(), otherwise);
  } catch (const failure&) {
    otherwise.clear();  // so none is known to be free of them
  }
  std::erase_if(result_.metrics,
                [&](const auto& metric) { return !std::ranges::contains(otherwise, metric); });
}

}  // namespace gpubench::measure
