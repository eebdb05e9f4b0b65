// Serves every shipped workload, planned as for a GPU: many choose other kernels for a processor.
#include <dlfcn.h>
#include <gpubench/plugin.h>

#include <filesystem>
#include <map>
#include <span>
#include <vector>

namespace {

std::map<const gb_workload*, gb_workload> served_for;  ///< by the original

gb_status create(const gb_workload* self, const gb_case* request, void** state,
                 const gb_plan** planned, const gb_sink* message) {
  static gb_device device;
  static gb_case changed;
  device = *request->device;
  device.kind = GB_DEVICE_GPU;
  device.flags &= ~GB_DEVICE_SOFTWARE;
  device.simd_bytes = 0;
  changed = *request;
  changed.device = &device;
  for (const auto& [original, served] : served_for) {
    if (&served == self) {
      return original->create(original, &changed, state, planned, message);
    }
  }
  return GB_ERROR;
}

}  // namespace

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  static std::vector<const gb_workload*> workloads;
  static gb_plugin plugin;
  workloads.clear();
  for (const auto& folder : std::filesystem::directory_iterator(WORKLOAD_SOURCES)) {
    const std::string file = PLUGIN_DIR "/" + folder.path().filename().string() + ".so";
    void* library = dlopen(file.c_str(), RTLD_NOW);
    if (library == nullptr) {
      return nullptr;
    }
    const auto entry = reinterpret_cast<decltype(&gpubench_plugin)>(dlsym(library, GB_ENTRY_NAME));
    plugin = *entry(host_major, host_minor);
    for (const gb_workload* original : std::span(plugin.workloads, plugin.workload_count)) {
      gb_workload& served = served_for[original] = *original;
      served.create = create;
      served.sizes_for = nullptr;
      workloads.push_back(&served);
    }
  }
  plugin.name = GB_PLUGIN_NAME;
  plugin.workloads = workloads.data();
  plugin.workload_count = workloads.size();
  return &plugin;
}
