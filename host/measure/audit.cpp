#include "measure/audit.hpp"

#include <fmt/format.h>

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
  // Late work could pass a check only by ending within it.
  const auto patience = std::clamp<nanoseconds>(backend.now() - ended, 1ms, 20ms);
  if (!other_failure_) {
    test_the_check();
  }
  require_no_late_work(backend, subject_, taken, patience);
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
  device_.backend.announce("trying the check on wrong outputs");
  if (!check_can_fail_) {
    findings.weakness = find_weakness(subject_);
    check_can_fail_ = !findings.weakness;
  }
  if (!subject_.has_other_inputs()) {
    findings.tolerance = find_tolerance(subject_);
  }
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

void audit::check_inputs() const {
  if (is_new()) {
    device_.backend.announce("checking inputs");
    std::ranges::for_each(subject_.buffers(), &guarded_buffer::require_copy_intact);
  }
}

}  // namespace gpubench::measure
