#include "sweep/plugin_index.hpp"

#include <fmt/format.h>
#include <gpubench/plugin.h>

#include <algorithm>
#include <deque>
#include <set>
#include <sstream>

#include "base/system/machine.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "sweep/worker_client.hpp"

namespace gpubench::sweep {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Loading touches no driver, so it is quick or it is stuck: 10 s, for the default time-out.
seconds load_timeout(seconds timeout) { return std::clamp<seconds>(10s, timeout / 12, timeout); }

std::vector<fs::path> plugin_files(const std::vector<fs::path>& places) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const fs::path& place : places) {
    std::set<fs::path> found;
    std::error_code unreadable;
    if (fs::is_regular_file(place, unreadable)) {
      found.insert(place);
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(place, unreadable)) {
      if (entry.path().extension() == ".so" && !entry.path().filename().string().starts_with('.') &&
          !entry.is_directory(unreadable)) {
        found.insert(entry.path());
      }
    }
    for (const fs::path& file : found) {
      if (seen.insert(fs::weakly_canonical(file, unreadable)).second) {
        files.push_back(fs::absolute(file).lexically_normal());
      }
    }
  }
  return files;
}

template <class Info>
void add_new(const plugin_index& so_far, std::vector<Info>& known, std::vector<Info>& found,
             const char* what) {
  for (Info& each : found) {
    if (const auto earlier = text::find_name(each.name, protocol::names_of(known))) {
      text::notice(fmt::format("{} '{}' comes from {}, not from {}", what, each.name,
                               known[*earlier].path, each.path));
    } else if (so_far.was_rejected(each.name)) {
      // Or the user would take this one's times for those of their own build.
      text::notice(
          fmt::format("{} '{}' is not taken from {} in its place", what, each.name, each.path));
    } else {
      known.push_back(std::move(each));
    }
  }
}

}  // namespace

bool plugin_index::was_rejected(std::string_view name) const {
  return std::ranges::any_of(rejected,
                             [&](const rejected_plugin& each) {
                               return text::same_name(fs::path(each.path).stem().string(), name);
                             }) ||
         std::ranges::any_of(skipped, [&](const protocol::skipped_component& each) {
           return (each.kind == GB_COMPONENT_BACKEND || each.kind == GB_COMPONENT_WORKLOAD) &&
                  text::same_name(each.name, name);
         });
}

fs::path installed_dir() { return system::install_prefix() / GPUBENCH_PLUGIN_DIR; }

std::vector<fs::path> search_path(std::vector<fs::path> first) {
  std::istringstream listed(system::environment("GPUBENCH_PLUGIN_PATH").value_or(""));
  for (std::string folder; std::getline(listed, folder, ':');) {
    if (!folder.empty()) {
      first.emplace_back(folder);
    }
  }
  first.push_back(installed_dir());
  return first;
}

plugin_index index_plugins(const std::vector<fs::path>& places, seconds timeout) {
  plugin_index found;
  std::optional<worker_client> worker;
  for (const fs::path& file : plugin_files(places)) {
    try {
      if (!worker) {
        worker.emplace(load_timeout(timeout));
      }
      protocol::plugin_info plugin = worker->call(protocol::describe_request{file});
      found.plugins[file] = plugin.record;
      for (protocol::workload_info& workload : plugin.workloads) {
        workload.installed = file.parent_path() == installed_dir();
        workload.files = plugin.files;
      }
      for (protocol::backend_info& backend : plugin.backends) {
        backend.files = plugin.files;
      }
      for (const protocol::skipped_component& each : plugin.skipped) {
        found.skipped.push_back(each);
        text::notice(fmt::format("skipping '{}' in {}: {}", each.name, each.path, each.reason));
      }
      add_new(found, found.backends, plugin.backends, "backend");
      add_new(found, found.workloads, plugin.workloads, "workload");
    } catch (const std::runtime_error& error) {
      worker.reset();
      found.rejected.push_back({file, error.what()});
      text::notice(fmt::format("skipping plugin {}: {}", file.string(), error.what()));
    }
  }
  std::ranges::sort(found.backends, {}, &protocol::backend_info::name);
  std::ranges::sort(found.workloads, {}, &protocol::workload_info::name);
  return found;
}

std::vector<protocol::device_listing> find_devices(
    std::span<const protocol::backend_info* const> backends, seconds timeout) {
  // A worker for each, as two drivers in one process can abort it.
  std::deque<worker_client> workers;
  for (const protocol::backend_info* backend : backends) {
    workers.emplace_back(timeout).send(protocol::list_request{backend->path, backend->name});
  }
  std::vector<protocol::device_listing> listings;
  for (worker_client& worker : workers) {
    try {
      listings.push_back(worker.receive<protocol::list_request>());
    } catch (const std::runtime_error& error) {
      listings.push_back({.advice = error.what(), .failed = true});
    }
    worker.dismiss();
  }
  return listings;
}

}  // namespace gpubench::sweep
