#include "sweep/cases.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/text/terminal.hpp"

namespace gpubench::sweep {
namespace {

bool has_case_for(const case_list& list, const expectation& expected) {
  return std::ranges::any_of(list.cases, [&](const sweep_case& each) {
    return expected.is_met_by(each.workload->name, each.device->id);
  });
}

}  // namespace

protocol::case_request sweep_case::request() const {
  protocol::case_request asked{.plugin_path = workload->path,
                               .workload = workload->name,
                               .variant = key.implementation.variant,
                               .size = key.problem.size,
                               .seed = seed,
                               .params = key.settings(),
                               .memory = key.place.memory,
                               .cache = key.place.cache,
                               .how = how};
  for (const auto& [name, path] : input_files) {
    asked.params[name] = path;
  }
  return asked;
}

bool report_unmet(const case_list& list, const std::function<bool(const expectation&)>& is_met) {
  bool all_met = true;
  for (const expectation& each : list.expected) {
    if (!has_case_for(list, each) || (is_met && !is_met(each))) {
      all_met = false;
      const bool explained = each.met_by.empty() && !each.otherwise.empty();
      text::notice(fmt::format("{} gets no measurement{}", each.what,
                               explained ? ": " + each.otherwise : ""));
    }
  }
  if (list.cases.empty() && !list.shard) {
    text::notice(
        "no case matches: no chosen variant applies to a chosen device; see `gpubench-host list`");
    return false;
  }
  return all_met;
}

void keep_shard(case_list& list, results::shard_part shard) {
  const auto has_case = [&](const expectation& expected) { return has_case_for(list, expected); };
  // What has no case in the whole sweep is missed by every shard.
  std::vector<expectation> missed = list.expected;
  std::erase_if(missed, has_case);
  std::erase_if(list.cases, [&](const sweep_case& each) {
    return each.key.shard_hash() % shard.count != shard.index;
  });
  std::erase_if(list.expected, std::not_fn(has_case));
  list.expected.insert(list.expected.end(), missed.begin(), missed.end());
  list.shard = shard;
}

results::device_record record_of(const device_entry& device, const std::string& machine) {
  const gb_device& limits = device.info.limits;
  return {.id = device.id,
          .machine = machine,
          .backend = device.backend->name,
          .name = device.info.name,
          .kind = static_cast<results::device_kind>(
              std::min<gb_device_kind>(limits.kind, GB_DEVICE_ACCELERATOR)),
          .integrated = (limits.flags & GB_DEVICE_INTEGRATED) != 0,
          .software = (limits.flags & GB_DEVICE_SOFTWARE) != 0,
          .reference = (limits.flags & GB_DEVICE_REFERENCE) != 0,
          .driver = device.info.driver,
          .uuid = device.info.uuid,
          .pci = device.info.pci,
          .compute_units = limits.compute_units,
          .memory_bytes = limits.memory_bytes,
          .cache_bytes = limits.cache_bytes,
          .emulated_f64 = (limits.flags & GB_DEVICE_EMULATED_F64) != 0};
}

void identify(results::case_result& result, const sweep_case& subject) {
  const auto& [problem, implementation, place] = subject.key;
  result.case_ = subject.key.name();
  result.id = subject.key.id();
  result.workload = problem.workload;
  result.revision = problem.revision;
  result.size = problem.size;
  result.params = subject.request().params;
  result.input_hashes = problem.input_hashes;
  result.variant = implementation.variant;
  const auto tunables = std::views::keys(implementation.tunables);
  result.tunables.emplace(tunables.begin(), tunables.end());
  result.machine = place.machine;
  result.backend = place.backend;
  result.device = place.device;
  result.options = place.options;
  result.memory = place.memory;
  result.cache = place.cache;
  std::erase_if(result.tuning,
                [&](const auto& tunable) { return result.params.contains(tunable.first); });
}

}  // namespace gpubench::sweep
