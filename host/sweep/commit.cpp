#include "sweep/commit.hpp"

#include "base/insertion_ordered_map.hpp"
#include "base/system/git.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::sweep {

namespace fs = std::filesystem;

std::optional<std::string> find_commit(const config::sweep_config& config, const case_list& list) {
  insertion_ordered_map<fs::path, std::monostate> folders;
  if (std::error_code missing; config.file && fs::is_regular_file(*config.file, missing)) {
    folders.index_of(fs::absolute(*config.file).parent_path());
  }
  insertion_ordered_map<std::string_view, std::monostate> plugins;
  for (const sweep_case& each : list.cases) {
    plugins.index_of(each.workload->path);
    plugins.index_of(each.device->backend->path);
  }
  for (const std::string_view plugin : plugins.keys()) {
    if (const fs::path folder = fs::path(plugin).parent_path(); folder != installed_dir()) {
      folders.index_of(folder);
    }
  }
  for (const fs::path& folder : folders.keys()) {
    if (auto commit = system::git_commit(folder)) {
      return commit;
    }
  }
  return std::nullopt;
}

}  // namespace gpubench::sweep
