#include "sweep/discovery.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

#include "base/system/hash.hpp"
#include "base/text/terminal.hpp"
#include "sweep/expand.hpp"
#include "sweep/worker_client.hpp"

namespace gpubench::sweep {
namespace {

listings list_devices(const selection& entries) {
  std::vector<const protocol::backend_info*> backends;
  for (const chosen_backend& entry : entries.backends) {
    if (!std::ranges::contains(backends, entry.backend)) {
      backends.push_back(entry.backend);
    }
  }
  std::vector<protocol::device_listing> found = find_devices(backends, *entries.measure.timeout);
  listings by_backend;
  for (std::size_t i = 0; i < backends.size(); ++i) {
    // Without devices, the advice is for those who named the backend, or run `list`. With some, it
    // tells of others that are hidden, which nobody would suspect.
    if (!found[i].devices.empty() && !found[i].advice.empty()) {
      text::notice(fmt::format("{}: {}", backends[i]->name, found[i].advice));
    }
    const bool is_named = std::ranges::any_of(entries.backends, [&](const chosen_backend& each) {
      return each.backend == backends[i] && each.named;
    });
    if (found[i].failed && !is_named) {
      text::notice(fmt::format("{} is left out: {}", backends[i]->name, found[i].advice));
    }
    by_backend[backends[i]] = std::move(found[i]);
  }
  return by_backend;
}

}  // namespace

plugin_index find_plugins(const config::sweep_config& config, const config::overrides& given) {
  return index_plugins(search_path(plugin_dirs(config, given)),
                       *sweep_measure(config, given).timeout);
}

case_list list_cases(const config::sweep_config& config, const config::overrides& given,
                     const plugin_index& plugins) {
  const selection entries = select_entries(config, given, plugins);
  std::optional<worker_client> asked;
  const auto sizes_for = [&](const protocol::workload_info& workload, const device_entry& device) {
    try {
      if (!asked) {
        asked.emplace(*entries.measure.timeout);
      }
      return asked->call(protocol::sizes_request{workload.path, workload.name, device.info});
    } catch (const std::runtime_error& error) {
      asked.reset();
      const auto* failed = dynamic_cast<const failure*>(&error);
      if (failed == nullptr || failed->status() != GB_UNSUPPORTED) {
        throw;
      }
      return std::vector<std::uint64_t>{};
    }
  };
  case_list list = expand(entries, list_devices(entries), sizes_for);
  for (sweep_case& each : list.cases) {
    for (const auto& [name, path] : each.input_files) {
      std::string& hash = list.input_hashes[path];
      each.key.problem.input_hashes[name] = hash = hash.empty() ? system::hash_file(path) : hash;
    }
  }
  return list;
}

}  // namespace gpubench::sweep
