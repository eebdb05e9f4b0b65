#include "measure/escapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/text/units.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;

/// An ordinary number: arithmetic in place would leave a NaN as it is.
constexpr std::uint32_t marker = 0x3e9d5b17;
/// Work that is queued quicker than it is done piles up, so it shows after a batch this long.
constexpr nanoseconds telling_batch = 2ms;
/// Asking an idle device takes microseconds.
constexpr nanoseconds longest_idle_wait = 100us;

constexpr const char* advice =
    "so its time would leave work out; put all work on the queue or stream that the step is given, "
    "or wait for other queues, streams and threads before it returns";

/// Only code that runs on the processor can start a thread or use another queue.
bool runs_host_code(const case_plan& plan) {
  return plan.has_native_step() || std::ranges::any_of(plan.steps, [](const planned_step& each) {
           return each.kind == GB_STEP_DISPATCH && std::string_view(each.form.id) == GB_FORM_CPU;
         });
}

/// One long wait may be a context switch.
void require_idle(backend_proxy& backend, loaded_case& subject, std::uint64_t iterations) {
  nanoseconds least = nanoseconds::max();
  for (int attempt = 0; attempt < 5; ++attempt) {
    subject.make_room(iterations);
    subject.run(iterations, false);
    subject.collect_timestamps();
    least = std::min(least, backend.wait_until_idle());
    if (least <= longest_idle_wait) {
      return;
    }
  }
  throw wrong_result(fmt::format("the device was busy for {} more when the step had ended, {}",
                                 text::duration(least.count()), advice));
}

std::vector<step> marking_steps(const case_plan& plan) {
  std::vector<step> steps;
  for (std::uint64_t i = 0; i < plan.buffers.size(); ++i) {
    if (const planned_buffer& each = plan.buffers[i]; each.is_checked() && each.bytes >= 4) {
      steps.push_back({{.kind = GB_STEP_FILL, .pattern = marker},
                       {buffer_range{.buffer = i, .bytes = each.bytes / 4 * 4}}});
    }
  }
  return steps;
}

void require_marked(const guarded_buffer& buffer) {
  const std::span words(reinterpret_cast<const std::uint32_t*>(buffer.result()),
                        buffer.plan().is_checked() ? buffer.plan().bytes / 4 : 0);
  if (std::ranges::any_of(words, [](std::uint32_t word) { return word != marker; })) {
    throw wrong_result(fmt::format("'{}' was still being written when the step had ended, {}",
                                   buffer.plan().name, advice));
  }
}

}  // namespace

void require_no_late_work(backend_proxy& backend, loaded_case& subject, nanoseconds patience) {
  if (!runs_host_code(subject.plan())) {
    return;
  }
  backend.announce("watching for work after the step's end");
  const bool is_native = subject.plan().has_native_step();
  probe mark(backend, subject.places());
  mark.set_steps(marking_steps(subject.plan()));
  for (std::uint64_t iterations = 1;;
       iterations = std::min(4 * iterations, subject.longest_batch())) {
    subject.prepare(iterations, false);
    subject.reset();
    if (is_native && backend.can_wait_until_idle()) {
      require_idle(backend, subject, iterations);
      subject.reset();
    }
    const nanoseconds taken = subject.run(iterations, false).host;
    mark.run();
    subject.collect_timestamps();
    std::this_thread::sleep_for(patience);
    subject.read();
    std::ranges::for_each(subject.buffers(), require_marked);
    // A lone kernel that fills the device can hold the marks back until it has ended.
    const bool is_telling = taken > (iterations == 1 ? 25 : 1) * telling_batch;
    if (!is_native || is_telling || iterations == subject.longest_batch()) {
      return;
    }
  }
}

void require_possible(const results::work_record& work, nanoseconds pass_time) {
  // Ten times the best of any device: all its on-chip memories together, and its matrix units.
  constexpr double most_bytes_per_s = 1e15;
  const bool is_narrow = work.arithmetic.ends_with("8") || work.arithmetic.ends_with("16");
  const double most_flops_per_s = is_narrow ? 2e17 : 2e16;
  constexpr nanoseconds one_cycle{0.15};
  const double per_second = 1 / seconds(pass_time).count();
  if (pass_time < one_cycle) {
    throw wrong_result(fmt::format("a pass took {}, less than any work does, {}",
                                   text::duration(pass_time.count()), advice));
  }
  const bool moves_too_much = work.bytes * per_second > most_bytes_per_s;
  if (moves_too_much || work.flops * per_second > most_flops_per_s) {
    throw wrong_result(fmt::format(
        "{} is over ten times what any device can do; declare the work of one pass, and see that "
        "the step does it on the queue that it is given",
        moves_too_much ? text::rate(work.bytes * per_second, "B/s")
                       : text::rate(work.flops * per_second, "FLOP/s")));
  }
}

}  // namespace gpubench::measure
