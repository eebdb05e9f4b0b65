/* The one symbol that a plugin exports. Including this header gives the whole C ABI. */
#ifndef GPUBENCH_PLUGIN_H
#define GPUBENCH_PLUGIN_H

#include <gpubench/backend.h>
#include <gpubench/workload.h>

/* The first three fields stay where they are in every major version. */
typedef struct gb_plugin {
  uint32_t struct_size;
  uint32_t abi_major; /* GB_ABI_MAJOR and GB_ABI_MINOR, as the plugin was built */
  uint32_t abi_minor;
  const char* name;
  const char* version;
  const char* compiler; /* GB_COMPILER */
  const gb_backend* const* backends;
  uint64_t backend_count;
  const gb_workload* const* workloads;
  uint64_t workload_count;
} gb_plugin;

#ifdef __clang__
#define GB_COMPILER "clang " __clang_version__
#else
#define GB_COMPILER "gcc " __VERSION__
#endif

#define GB_ENTRY_NAME "gpubench_plugin"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the host's ABI version and returns the plugin's descriptor, or NULL if it cannot serve that
 * host. The plugin owns the descriptor and all that it points to, for the life of the process: a
 * plugin is never unloaded. Called on the main thread. It touches no driver. */
__attribute__((visibility("default"))) const gb_plugin* gpubench_plugin(uint32_t host_major,
                                                                        uint32_t host_minor);

#ifdef __cplusplus
}
#endif

#endif
