#include "measure/workload_proxy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/system/machine.hpp"
#include "base/system/parallel.hpp"
#include "measure/elements.hpp"

namespace gpubench::measure {
namespace {

/// Ranges are small enough to share out when one element is costly to check, and large enough that
/// threads do not fault on the same huge page.
std::uint64_t chunk_for(const planned_buffer& buffer) {
  constexpr std::uint64_t ranges_per_core = 8;
  return std::clamp<std::uint64_t>(
      std::bit_ceil(buffer.count / (ranges_per_core * system::usable_cores())), 1U << 12U,
      1U << 20U);
}

void accumulate(gb_verdict& total, const gb_verdict& part) {
  if (total.mismatches == 0) {
    total.first_mismatch = part.first_mismatch;
    total.expected = part.expected;
    total.actual = part.actual;
    total.expected_bits = part.expected_bits;
    total.actual_bits = part.actual_bits;
  }
  total.checked += part.checked;
  total.mismatches += part.mismatches;
  total.max_abs_error = std::max(total.max_abs_error, part.max_abs_error);
  total.sum_rel_error += part.sum_rel_error;
}

/// `bits` is the exact value of a 64-bit integer, or 0.
std::string shown(double value, std::uint64_t bits) {
  if (bits != 0) {
    return value < 0 ? std::to_string(static_cast<std::int64_t>(bits)) : std::to_string(bits);
  }
  return std::isnan(value) ? "nan" : fmt::to_string(value);
}

bool refuses_expected_nan(const gb_verdict& verdict) {
  return verdict.mismatches > 0 && std::isnan(verdict.expected) && std::isnan(verdict.actual);
}

const std::byte* element_at(const gb_outcome& outcome, std::size_t buffer,
                            const planned_buffer& planned, std::uint64_t index) {
  return static_cast<const std::byte*>(outcome.result[buffer]) + index * planned.element_bytes;
}

/// Also for integers, once one is known to be wrong.
bool holds_poison(const std::byte* element, const planned_buffer& planned, std::uint64_t index) {
  return std::ranges::any_of(std::array{first_poison, later_poison}, [&](std::uint32_t word) {
    const auto bytes = std::bit_cast<std::array<std::byte, 4>>(word);
    std::uint64_t offset = index * planned.element_bytes;
    return planned.element_bytes > 1 &&
           std::all_of(element, element + planned.element_bytes,
                       [&](std::byte each) { return each == bytes[offset++ % 4]; });
  });
}

}  // namespace

workload_proxy::workload_proxy(const gb_workload* workload, const protocol::case_request& request,
                               const gb_device& device)
    : table_(adopt(workload)),
      variant_(request.variant),
      settings_(request.params),
      request_(sized(gb_case{0, variant_.c_str(), request.size, request.seed, &device,
                             settings_.data(), settings_.size()})) {
  void* state = nullptr;
  const gb_plan* plan = nullptr;
  checked_call([&](auto* sink) { return table_.create(workload, &request_, &state, &plan, sink); });
  state_ = {state, table_.destroy};
  plan_ = read_plan(plan, device);
  if (has_check() && std::ranges::none_of(plan_.buffers, &planned_buffer::is_checked)) {
    throw std::invalid_argument("the plan is invalid: it has no output or in-out buffer to check");
  }
}

void workload_proxy::fill(std::size_t buffer, std::byte* data,
                          std::optional<std::uint64_t> chunk) const {
  const planned_buffer& planned = plan_.buffers[buffer];
  system::for_each_range(
      planned.count, chunk.value_or(chunk_for(planned)), [&](auto begin, auto end) {
        checked_call(
            [&](auto* sink) { return table_.fill(state_.get(), buffer, begin, end, data, sink); });
      });
}

gb_verdict workload_proxy::check_range(const gb_outcome& outcome, std::size_t buffer,
                                       std::uint64_t begin, std::uint64_t end) const {
  const planned_buffer& planned = plan_.buffers[buffer];
  const auto ask = [&](std::uint64_t from, std::uint64_t to) {
    auto part = sized<gb_verdict>();
    checked_call([&](auto* sink) {
      return table_.check(state_.get(), &outcome, buffer, from, to, &part, sink);
    });
    if (part.checked != to - from) {
      throw std::runtime_error(
          fmt::format("the check of buffer '{}' judged {} of the {} elements from index {}",
                      planned.name, part.checked, to - from, from));
    }
    return part;
  };
  gb_verdict verdict = ask(begin, end);
  if (refuses_expected_nan(verdict)) {
    // The headers of 1.0 refuse every NaN, and name only the first of a range.
    verdict = {};
    for (std::uint64_t i = begin; i < end; ++i) {
      const gb_verdict one = ask(i, i + 1);
      accumulate(verdict, refuses_expected_nan(one) ? gb_verdict{.checked = 1} : one);
    }
  }
  const std::uint64_t poisoned =
      begin + find_poison(type_of(planned.element), element_at(outcome, buffer, planned, begin),
                          end - begin);
  if (poisoned < end && (verdict.mismatches == 0 || poisoned < verdict.first_mismatch)) {
    const gb_verdict alone = ask(poisoned, poisoned + 1);
    verdict.first_mismatch = poisoned;
    verdict.mismatches = std::max<std::uint64_t>(verdict.mismatches, 1);
    verdict.actual = NAN;
    verdict.expected = alone.mismatches > 0 ? alone.expected : NAN;
  }
  return verdict;
}

gb_verdict workload_proxy::check_buffer(const gb_outcome& outcome, std::size_t buffer) const {
  const planned_buffer& planned = plan_.buffers[buffer];
  const std::uint64_t chunk = chunk_for(planned);
  std::vector<gb_verdict> parts((planned.count - 1) / chunk + 1);
  system::for_each_range(planned.count, chunk, [&](std::uint64_t begin, std::uint64_t end) {
    parts[begin / chunk] = check_range(outcome, buffer, begin, end);
  });
  gb_verdict total{};
  for (const gb_verdict& part : parts) {
    accumulate(total, part);
  }
  return total;
}

void workload_proxy::prepare_check(const gb_outcome& outcome) const {
  if (table_.prepare_check != nullptr) {
    checked_call([&](auto* sink) { return table_.prepare_check(state_.get(), &outcome, sink); });
  }
}

judgement workload_proxy::check(const gb_outcome& outcome) const {
  prepare_check(outcome);
  judgement found{.max_abs_errors = std::vector<double>(plan_.buffers.size())};
  gb_verdict total{};
  for (std::size_t buffer = 0; buffer < plan_.buffers.size(); ++buffer) {
    const planned_buffer& planned = plan_.buffers[buffer];
    if (!has_check() || !planned.is_checked()) {
      continue;
    }
    const gb_verdict verdict = check_buffer(outcome, buffer);
    found.max_abs_errors[buffer] = verdict.max_abs_error;
    if (verdict.mismatches > 0 && !found.first_mismatch) {
      const std::uint64_t index = std::min(verdict.first_mismatch, planned.count - 1);
      found.is_unwritten =
          holds_poison(element_at(outcome, buffer, planned, index), planned, index);
      // A check that lets the poison pass neither counts it nor says what was expected.
      const bool only_host_saw_it = found.is_unwritten && std::isnan(verdict.expected);
      found.first_mismatch =
          (only_host_saw_it
               ? fmt::format("{}[{}] holds the poison", planned.name, verdict.first_mismatch)
               : fmt::format("{}[{}] is {}, expected {}; {} of {} elements are wrong", planned.name,
                             verdict.first_mismatch, shown(verdict.actual, verdict.actual_bits),
                             shown(verdict.expected, verdict.expected_bits), verdict.mismatches,
                             planned.count)) +
          " after " + std::to_string(outcome.passes) + (outcome.passes == 1 ? " pass" : " passes");
    }
    accumulate(total, verdict);
  }
  found.verification = {
      total.checked, total.mismatches, total.max_abs_error,
      total.sum_rel_error / static_cast<double>(std::max<std::uint64_t>(total.checked, 1))};
  return found;
}

gb_work workload_proxy::finish(const gb_outcome& outcome,
                               std::map<std::string, double>& metrics) const {
  gb_work work = plan_.work;
  if (table_.finish != nullptr) {
    const auto add = [](void* context, const char* name, double value) {
      (*static_cast<std::map<std::string, double>*>(context))[name] = value;
    };
    const auto collector = sized(gb_metric_sink{0, &metrics, add});
    checked_call(
        [&](auto* sink) { return table_.finish(state_.get(), &outcome, &work, &collector, sink); });
  }
  return work;
}

}  // namespace gpubench::measure
