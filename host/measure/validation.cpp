#include "measure/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure/check_strength.hpp"
#include "measure/elements.hpp"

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

/// By far more than any honest tolerance.
void corrupt(std::byte* element, const planned_buffer& plan, bool with_nan) {
  if (const element_type& type = type_of(plan.element); type.kind == number_kind::floating) {
    const number value = load(type, element);
    const number far = std::isfinite(value) ? -2 * value - std::copysign(1.0L, value) : 0;
    store(type, with_nan && !std::isnan(value) ? NAN : far, element);
  } else {
    std::for_each(element, element + plan.element_bytes,
                  [](std::byte& each) { each ^= std::byte{0xc0}; });
  }
}

void require_corruption_caught(std::size_t buffer, loaded_case& subject) {
  const planned_buffer& plan = subject.plan().buffers[buffer];
  for (const auto& [index, with_nan] : {std::pair{std::uint64_t{0}, false},
                                        {plan.count / 2, false},
                                        {plan.count - 1, false},
                                        {plan.count / 3, true}}) {
    const auto mutate = [&, nan = with_nan](std::byte* element, std::uint64_t /*i*/) {
      corrupt(element, plan, nan);
    };
    if (error_if_accepted(subject, buffer, index, index + 1, mutate)) {
      throw std::runtime_error(fmt::format(
          "the check accepts corrupted output in {}[{}]; compare every element with a reference, "
          "within a tight tolerance that NaN fails",
          plan.name, index));
    }
  }
}

}  // namespace

void validate(calibrated_device& device, const gb_workload* workload,
              const protocol::case_request& request, results::case_result& result) {
  const backend_proxy& backend = device.backend;
  loaded_case subject(device, workload, request, result);
  subject.load_own_inputs();
  require_repeatable_inputs(backend, workload, request, subject);
  backend.announce("running the kernel");
  subject.run(1, false);
  subject.read();
  subject.verify();
  for (std::size_t buffer = 0; buffer < subject.buffers().size(); ++buffer) {
    if (subject.plan().buffers[buffer].is_checked() && subject.workload().has_check()) {
      backend.announce("checking corrupted outputs");
      require_corruption_caught(buffer, subject);
    }
  }
  result.status = results::case_status::ok;
}

}  // namespace gpubench::measure
