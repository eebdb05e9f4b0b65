#include "measure/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/system/hash.hpp"
#include "measure/check_strength.hpp"
#include "measure/escapes.hpp"

namespace gpubench::measure {
namespace {

using namespace std::chrono_literals;

constexpr const char* caching_advice =
    "the step gave the same outputs for two sets of inputs; compute them from the buffers in each "
    "pass, and keep no answer from the plan, from `prepare` or from an earlier pass";

/// The reason, if the outputs are wrong.
std::optional<std::string> failure_of(loaded_case& subject) {
  try {
    subject.verify();
    return std::nullopt;
  } catch (const failure& error) {
    if (error.status() != GB_WRONG_RESULT && !subject.has_other_inputs()) {
      throw;
    }
    return error.what();
  }
}

/// Late work could pass a check only by ending within it.
nanoseconds patience_after(nanoseconds check_time) {
  return std::clamp<nanoseconds>(check_time, 1ms, 20ms);
}

}  // namespace

audit::audit(calibrated_device& device, const gb_workload* workload,
             const protocol::case_request& request, loaded_case& subject)
    : findings(request.audited.value_or(protocol::audit_findings{})),
      device_(device),
      workload_(workload),
      request_(request),
      subject_(subject) {}

std::uint64_t audit::digest(std::byte* (guarded_buffer::*copy)() const) const {
  constexpr std::uint64_t telling_bytes = 4U << 20U;  // data that follows the seed differs sooner
  std::uint64_t all = 0;
  for (const guarded_buffer& each : subject_.buffers()) {
    if (const std::byte* data = (each.*copy)()) {
      all = 31 * all + system::digest({data, std::min(each.plan().bytes, telling_bytes)});
    }
  }
  return all;
}

nanoseconds audit::run_first_pass(bool timed) {
  backend_proxy& backend = device_.backend;
  const bool wants_others = is_new() || findings.timed_on == results::data_state::unseen;
  if (!wants_others || !subject_.load_other_inputs()) {
    subject_.load_own_inputs();
  }
  backend.announce("running the kernel");
  if (subject_.has_other_inputs()) {
    subject_.prepare(1, timed);  // now, so that no set-up sees the inputs that follow
  }
  const nanoseconds taken = subject_.run(1, false).host;
  const nanoseconds ended = backend.now();
  subject_.read();
  if (!is_new()) {
    if (!subject_.has_other_inputs()) {
      subject_.verify();
    }
    return taken;
  }

  other_seed_ = subject_.workload().seed();
  other_inputs_ = digest(&guarded_buffer::initial);
  other_outputs_ = digest(&guarded_buffer::result);
  other_failure_ = failure_of(subject_);
  check_time_ = backend.now() - ended;
  if (!other_failure_) {
    test_the_check();
  }
  // Now, as late work is the likely cause of a wrong result.
  if (subject_.plan().has_native_step() || other_failure_) {
    require_no_late_work(backend, subject_, patience_after(check_time_));
  }
  if (!subject_.has_other_inputs()) {
    if (other_failure_) {
      throw wrong_result(*other_failure_);
    }
    check_inputs();
    subject_.reset();
  }
  return taken;
}

/// A check is weak only if it is so on both sets: a lone sum can be near zero by chance.
void audit::test_the_check() {
  if (request_.spares_the_check) {
    return;
  }
  device_.backend.announce(protocol::trying_the_check);
  if (!check_can_fail_) {
    findings.weakness = find_weakness(subject_);
    check_can_fail_ = !findings.weakness;
  }
  if (!subject_.has_other_inputs()) {
    findings.tolerance = find_tolerance(subject_);
  }
  device_.backend.announce("running the kernel");
}

void audit::check_own_pass() {
  if (!is_new()) {
    return subject_.verify();
  }
  const bool inputs_differ = digest(&guarded_buffer::initial) != other_inputs_;
  const bool ignores_inputs = inputs_differ && digest(&guarded_buffer::result) == other_outputs_;
  if (const auto own_failure = failure_of(subject_)) {
    throw wrong_result(*own_failure + (ignores_inputs && !other_failure_
                                           ? fmt::format(". It seems that {}", caching_advice)
                                           : ""));
  }
  check_inputs();
  if (other_failure_ && ignores_inputs) {
    throw wrong_result(fmt::format("with --seed {}, {}. It seems that {}", other_seed_,
                                   *other_failure_, caching_advice));
  }
  test_the_check();
  if (other_failure_) {
    explain_failure_on_other_inputs();
  }
  findings.input_sets = inputs_differ && !other_failure_ ? 2 : 1;
}

/// A native step may hold values that follow from the seed, where the host cannot see them. It is
/// then right on the other inputs with the other seed's own steps.
void audit::explain_failure_on_other_inputs() {
  std::optional<std::string> reason = other_failure_;
  if (subject_.plan().has_native_step()) {
    protocol::case_request request = request_;
    request.seed = other_seed_;
    results::case_result unused;
    try {
      loaded_case other(device_, workload_, request, unused);
      other.load_own_inputs();
      other.run(1, false);
      other.read();
      reason = failure_of(other);
    } catch (const failure& error) {
      if (error.status() != GB_UNSUPPORTED) {
        throw;
      }
      reason.reset();  // there is no room for both
    }
  }
  if (reason) {
    throw wrong_result(fmt::format("with --seed {}, {}", other_seed_, *reason));
  }
}

void audit::run_further_passes() {
  if (!is_new()) {
    return;
  }
  if (subject_.has_other_inputs()) {
    subject_.load_own_inputs();
  }
  require_no_late_work(device_.backend, subject_, patience_after(check_time_));
  require_each_pass_to_write();
  require_outputs_unread();
  subject_.reset();
}

/// A batch leaves right outputs even if only some of its passes write them. Of two passes in a row,
/// one would then leave the poison, which is quicker to look for than a check is to run.
void audit::require_each_pass_to_write() {
  const auto is_unwritten = [](const guarded_buffer& each) {
    return each.plan().role == GB_ROLE_OUTPUT && each.starts_with_poison();
  };
  const bool has_output =
      std::ranges::contains(subject_.plan().buffers, GB_ROLE_OUTPUT, &planned_buffer::role);
  for (int pass = 0; has_output && pass < 2; ++pass) {
    device_.backend.announce("running the kernel");
    subject_.reset();
    subject_.run(1, false);
    subject_.collect_timestamps();
    if (std::ranges::any_of(subject_.buffers(), is_unwritten)) {
      subject_.read();
      subject_.verify();
    }
  }
}

/// A minimum or a maximum passes over a NaN, so the poison does not show one that starts from what
/// its output held. That takes three more checks, which are spent where they are quick, or where
/// the outputs are few, as a reduction's are.
void audit::require_outputs_unread() {
  constexpr nanoseconds quick_check = 2ms;
  std::uint64_t filled_bytes = 0;
  std::uint64_t output_bytes = 0;
  for (const planned_buffer& each : subject_.plan().buffers) {
    filled_bytes += each.is_filled() ? each.bytes : 0;
    output_bytes += each.role == GB_ROLE_OUTPUT ? each.bytes : 0;
  }
  if (output_bytes == 0 || (check_time_ > quick_check && output_bytes > filled_bytes / 16)) {
    return;
  }
  // The least unsigned integer, and finite numbers near both ends of every floating type's range.
  for (const std::uint32_t word : {0U, 0x7a7a7a7aU, 0xfafafafaU}) {
    device_.backend.announce("running the kernel");
    subject_.reset_to(word);
    subject_.run(1, false);
    subject_.read();
    if (const auto reason = failure_of(subject_)) {
      throw wrong_result(fmt::format(
          "with outputs and scratch set to {:#010x} beforehand, {}. The step reads what they held; "
          "initialise them in it, with a fill or a first kernel",
          word, *reason));
    }
  }
}

void audit::check_inputs() const {
  if (is_new()) {
    device_.backend.announce("checking inputs");
    std::ranges::for_each(subject_.buffers(), &guarded_buffer::require_copy_intact);
  }
}

}  // namespace gpubench::measure
