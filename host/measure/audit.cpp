#include "measure/audit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "measure/loaded_case.hpp"

namespace gpubench::measure {
namespace {

void require_repeatable_inputs(const backend_proxy& backend, const gb_workload* workload,
                               const protocol::case_request& request, const loaded_case& subject) {
  const workload_proxy second(workload, request, backend.device());
  for (std::size_t i = 0; i < subject.buffers().size(); ++i) {
    const guarded_buffer& buffer = subject.buffers()[i];
    const planned_buffer& plan = buffer.plan();
    if (second.plan().buffers.size() <= i || second.plan().buffers[i].bytes != plan.bytes) {
      throw std::runtime_error("two plans for one case have different buffers");
    }
    if (!plan.is_filled()) {
      continue;
    }
    std::vector<std::byte> again(plan.bytes, std::byte{0xa5});
    second.fill(i, again.data(), plan.count / 7 + 1);
    if (const auto differs = std::mismatch(again.begin(), again.end(), buffer.initial()).first;
        differs != again.end()) {
      throw std::runtime_error(fmt::format(
          "input {}[{}] changes under one seed; fill every byte from the seed and the index alone",
          plan.name, (differs - again.begin()) / plan.element_bytes));
    }
  }
}

template <class Real>
void corrupt_real(std::byte* element, bool with_nan) {
  Real value;
  std::memcpy(&value, element, sizeof value);
  const Real far = std::abs(value) < Real{1e30F} ? -2 * value - std::copysign(Real{1}, value) : 0;
  value = with_nan ? std::numeric_limits<Real>::quiet_NaN() : far;
  std::memcpy(element, &value, sizeof value);
}

/// By far more than any honest tolerance.
void corrupt(std::byte* element, const planned_buffer& plan, bool with_nan) {
  if (plan.element == GB_F32) {
    corrupt_real<float>(element, with_nan);
  } else if (plan.element == GB_F64) {
    corrupt_real<double>(element, with_nan);
  } else {
    std::for_each(element, element + plan.element_bytes,
                  [](std::byte& each) { each ^= std::byte{0xc0}; });
  }
}

bool accepts(loaded_case& subject) {
  try {
    std::map<std::string, double> metrics;
    if (subject.workload().check(subject.outcome()).first_mismatch) {
      return false;
    }
    subject.workload().finish(subject.outcome(), metrics);
    return true;
  } catch (const failure& error) {
    if (error.status() != GB_WRONG_RESULT) {
      throw;
    }
    return false;
  }
}

void require_corruption_caught(const guarded_buffer& buffer, loaded_case& subject) {
  const planned_buffer& plan = buffer.plan();
  for (const auto& [index, with_nan] : {std::pair{std::uint64_t{0}, false},
                                        {plan.count / 2, false},
                                        {plan.count - 1, false},
                                        {plan.count / 3, true}}) {
    std::byte* element = buffer.result() + index * plan.element_bytes;
    const std::vector<std::byte> original(element, element + plan.element_bytes);
    corrupt(element, plan, with_nan);
    if (accepts(subject)) {
      throw std::runtime_error(fmt::format(
          "the check accepts corrupted output in {}[{}]; compare every element with a reference, "
          "within a tight tolerance that NaN fails",
          plan.name, index));
    }
    std::ranges::copy(original, element);
  }
}

}  // namespace

void audit(backend_proxy& backend, const gb_workload* workload,
           const protocol::case_request& request, results::case_result& result) {
  loaded_case subject(backend, workload, request, result);
  require_repeatable_inputs(backend, workload, request, subject);
  backend.announce("running the kernel");
  subject.run(1, false);
  subject.read();
  subject.verify();
  for (const guarded_buffer& buffer : subject.buffers()) {
    if (buffer.plan().is_checked() && subject.workload().has_check()) {
      backend.announce("checking corrupted outputs");
      require_corruption_caught(buffer, subject);
    }
  }
  result.status = results::case_status::ok;
}

}  // namespace gpubench::measure
