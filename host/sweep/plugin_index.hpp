// The plugins in some folders, and their devices, found by asking workers.
#pragma once

#include <filesystem>
#include <span>

#include "protocol/case_request.hpp"
#include "protocol/descriptions.hpp"

namespace gpubench::sweep {

struct rejected_plugin {
  std::string path;
  std::string reason;
};
GB_JSON_FIELDS(rejected_plugin, path, reason)

struct plugin_index {
  std::vector<protocol::backend_info> backends;
  std::vector<protocol::workload_info> workloads;
  std::map<std::string, results::plugin_record> plugins;  ///< by path, without their hashes
  std::vector<rejected_plugin> rejected;
  std::vector<protocol::skipped_component> skipped;

  /// Whether a file, a backend or a workload of this name was turned away, and so may be what the
  /// user means by it.
  [[nodiscard]] bool was_rejected(std::string_view name) const;
};

/// The folder of the plugins that are installed with the executable.
std::filesystem::path installed_dir();

/// `first`, then GPUBENCH_PLUGIN_PATH, then the folder installed with the executable.
std::vector<std::filesystem::path> search_path(std::vector<std::filesystem::path> first);

/// Each place is a folder of .so files, or one file. The first of two backends or workloads with
/// one name wins. That, and all that is rejected or skipped, gets a notice.
plugin_index index_plugins(const std::vector<std::filesystem::path>& places, seconds timeout);

/// One listing for each backend, found all at once. A backend that fails has the cause as advice.
std::vector<protocol::device_listing> find_devices(
    std::span<const protocol::backend_info* const> backends, seconds timeout);

}  // namespace gpubench::sweep
