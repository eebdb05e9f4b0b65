#include "measure/workload_proxy.hpp"

#include <fmt/format.h>

#include "base/system/machine.hpp"
#include "base/system/parallel.hpp"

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
  }
  total.checked += part.checked;
  total.mismatches += part.mismatches;
  total.max_abs_error = std::max(total.max_abs_error, part.max_abs_error);
  total.sum_rel_error += part.sum_rel_error;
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

gb_verdict workload_proxy::check_buffer(const gb_outcome& outcome, std::size_t buffer) const {
  const planned_buffer& planned = plan_.buffers[buffer];
  const std::uint64_t chunk = chunk_for(planned);
  std::vector<gb_verdict> parts((planned.count - 1) / chunk + 1);
  system::for_each_range(planned.count, chunk, [&](std::uint64_t begin, std::uint64_t end) {
    auto part = sized<gb_verdict>();
    checked_call([&](auto* sink) {
      return table_.check(state_.get(), &outcome, buffer, begin, end, &part, sink);
    });
    if (part.checked != end - begin) {
      throw std::runtime_error(
          fmt::format("the check of buffer '{}' judged {} of the {} elements from index {}",
                      planned.name, part.checked, end - begin, begin));
    }
    parts[begin / chunk] = part;
  });
  gb_verdict total{};
  for (const gb_verdict& part : parts) {
    accumulate(total, part);
  }
  return total;
}

judgement workload_proxy::check(const gb_outcome& outcome) const {
  if (table_.prepare_check != nullptr) {
    checked_call([&](auto* sink) { return table_.prepare_check(state_.get(), &outcome, sink); });
  }
  judgement found;
  gb_verdict total{};
  for (std::size_t buffer = 0; buffer < plan_.buffers.size(); ++buffer) {
    const planned_buffer& planned = plan_.buffers[buffer];
    if (!has_check() || !planned.is_checked()) {
      continue;
    }
    const gb_verdict verdict = check_buffer(outcome, buffer);
    if (verdict.mismatches > 0 && !found.first_mismatch) {
      found.first_mismatch = fmt::format(
          "{}[{}] is {}, expected {}; {} of {} elements are wrong after {} pass{}", planned.name,
          verdict.first_mismatch, verdict.actual, verdict.expected, verdict.mismatches,
          planned.count, outcome.passes, outcome.passes == 1 ? "" : "es");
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
