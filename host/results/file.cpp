#include "results/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>
#include <cmath>
#include <set>

#include "base/files/input.hpp"
#include "base/json/reflect.hpp"
#include "results/partial.hpp"

namespace gpubench::results {
namespace {

void require_schema(const json::value& tree) {
  const json::value* schema = tree.is_object() ? tree.get_object().if_contains("schema") : nullptr;
  const std::string_view id =
      schema != nullptr && schema->is_string() ? std::string_view(schema->get_string()) : "";
  if (!id.starts_with("gpubench.results/")) {
    throw bad_input(
        fmt::format(R"(not a gpubench results file: it lacks "schema": "{}")", schema_id));
  }
  if (id != schema_id) {
    throw bad_input(
        fmt::format("its schema {} is newer than {}, which this version reads; upgrade gpubench",
                    id, schema_id));
  }
  for (const char* key : {"run", "devices", "results"}) {
    if (!tree.get_object().contains(key)) {
      throw bad_input(fmt::format("the key '{}' is missing", key));
    }
  }
}

void require_consistent(const document& content) {
  std::set<std::pair<std::string_view, std::string_view>> devices;
  for (const device_record& device : content.devices) {
    devices.emplace(device.machine, device.id);
  }
  for (std::size_t i = 0; i < content.results.size(); ++i) {
    const case_result& result = content.results[i];
    try {
      if (!devices.contains({result.machine, result.device})) {
        throw bad_input("its device is not among the file's devices");
      }
      results::require_consistent(result);
    } catch (const bad_input& error) {
      throw bad_input(fmt::format("results[{}]: {}", i, error.what()));
    }
  }
}

/// Version 1.0 did not say which of `params` are tunables. Every case of a workload has each of its
/// parameters, so a name that one lacks is a tunable.
void infer_tunables(std::vector<case_result>& results) {
  std::map<std::pair<std::string_view, std::uint64_t>, setting_map> in_every_case;
  for (const case_result& each : results) {
    std::erase_if(
        in_every_case.try_emplace({each.workload, each.revision}, each.params).first->second,
        [&](const auto& param) { return !each.params.contains(param.first); });
  }
  for (case_result& each : results) {
    if (!each.tunables) {
      each.tunables.emplace();
      for (const auto& [name, value] : each.params) {
        if (!in_every_case[{each.workload, each.revision}].contains(name)) {
          each.tunables->push_back(name);
        }
      }
    }
  }
}

document read_document(std::string_view text) {
  if (is_partial(text)) {
    partial_run run = read_partial(text);
    run.header.head.run.complete = false;
    return std::move(run.rounds).finish(std::move(run.header.head));
  }
  boost::json::monotonic_resource storage;
  const json::value tree = json::parse(text, json::dialect::strict, &storage);
  require_schema(tree);
  return json::from_value<document>(tree);
}

}  // namespace

void require_consistent(const case_result& result) {
  if (result.id.empty() || result.case_.empty() || result.workload.empty()) {
    throw bad_input("it lacks its id, case or workload");
  }
  if (was_timed(result.status) ? result.kernel_time() == nullptr : result.time.has_value()) {
    throw bad_input("a result has a kernel time exactly when its status is ok or unverified");
  }
  if (result.time) {
    const auto is_time = [](double ns) { return std::isfinite(ns) && ns >= 0; };
    for (const auto& [name, phase] : *result.time) {
      if (!is_time(phase.median_ns) || !std::ranges::all_of(phase.rounds_ns, is_time)) {
        throw bad_input("a time is negative or not a number");
      }
    }
  }
}

std::string to_text(const document& content) {
  return json::write(json::to_value(content), 2) + '\n';
}

document from_text(std::string_view text) {
  document content = read_document(text);
  require_consistent(content);
  infer_tunables(content.results);
  return content;
}

document load(const std::filesystem::path& path) {
  const std::string text = files::read_text(path);
  try {
    return from_text(text);
  } catch (const bad_input& error) {
    throw bad_input(fmt::format("{}: {}", files::input_name(path), error.what()));
  }
}

}  // namespace gpubench::results
