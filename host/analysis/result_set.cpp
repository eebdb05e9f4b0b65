#include "analysis/result_set.hpp"

#include <cmath>
#include <utility>

#include "analysis/labels.hpp"
#include "analysis/sources.hpp"

namespace gpubench::analysis {
namespace {

/// The reference comes first, then the rest of the CPU, software devices and GPUs.
auto order_within_problem(const entry& each) {
  const auto& [problem, implementation, place] = each.key;
  const auto kind = std::tuple(!each.device->reference, !each.on_cpu(), each.device->software);
  return std::tuple_cat(std::tie(problem.size, each.source), kind,
                        std::tie(place.device, place.options, implementation, place));
}

bool reads_before(const entry& a, const entry& b) {
  const auto order = a.problem_at_any_size() <=> b.problem_at_any_size();
  return std::is_neq(order) ? std::is_lt(order) : order_within_problem(a) < order_within_problem(b);
}

/// Entries give speed-ups over each other only where this is equal.
auto speedup_scope(const entry& each) {
  return std::tie(each.key.problem, each.key.place.cache, each.source);
}

/// Gives each of them the entries that its speed-ups are over.
void choose_references(const std::vector<entry*>& comparable) {
  const entry* reference = std::ranges::min(comparable, {}, [](const entry* each) {
    return std::tuple(!each->device->reference, each->result->variant != "baseline",
                      each->result->kernel_ns());
  });
  const entry* strictest = std::ranges::min(comparable, {}, [](const entry* each) {
    return each->result->tolerance().value_or(INFINITY);
  });
  for (entry* each : comparable) {
    each->looser_tolerance = has_looser_tolerance(*each->result, *strictest->result);
  }
  for (const phase_kind phase : enumerators<phase_kind>()) {
    const auto cpu_ns = [&](const entry* each) {
      const phase_time* time = each->on_cpu() ? each->time(phase) : nullptr;
      return time != nullptr ? time->median_ns : INFINITY;
    };
    const entry* best = std::ranges::min(comparable, {}, cpu_ns);
    best = std::isinf(cpu_ns(best)) ? nullptr : best;
    for (entry* each : comparable) {
      each->reference = reference->device->reference ? reference : nullptr;
      each->best_cpu_by_phase[static_cast<std::size_t>(phase)] = best;
    }
  }
}

}  // namespace

result_set make_result_set(std::span<const input> inputs) {
  result_set all{.inputs = inputs};
  gather_sources(all);
  // Entries are large, so they are sorted by pointer, and moved once.
  std::vector<entry> gathered = std::exchange(all.entries, {});
  std::vector<std::reference_wrapper<entry>> order(gathered.begin(), gathered.end());
  std::ranges::stable_sort(order, reads_before);
  all.entries.reserve(order.size());
  std::ranges::transform(order, std::back_inserter(all.entries),
                         [](entry& each) { return std::move(each); });
  label_entries(all);
  std::ranges::for_each(group_by(all.entries, &entry::timed, speedup_scope), choose_references);
  all.roofs = place_under_roofs(all.entries);
  return all;
}

}  // namespace gpubench::analysis
