/* The one symbol that a plugin exports. Including this header gives the C ABI, less ext/. */
#ifndef GPUBENCH_PLUGIN_H
#define GPUBENCH_PLUGIN_H

#include <gpubench/backend.h>
#include <gpubench/host.h>
#include <gpubench/workload.h>

/* Kinds of component. Later versions add more; a host passes over those that it does not know. */
#define GB_COMPONENT_BACKEND "gpubench.backend/1"   /* gb_backend */
#define GB_COMPONENT_WORKLOAD "gpubench.workload/1" /* gb_workload */

/* One thing that a plugin supplies. Since ABI 1.1. */
typedef struct gb_component {
  uint32_t struct_size;
  const char* kind;
  const char* name;  /* unique within its kind; where the table has a name too, the same */
  const void* table; /* the struct that its kind stands for */
} gb_component;

/* The first three fields stay where they are in every major version. */
typedef struct gb_plugin gb_plugin;
struct gb_plugin {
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

  /* The rest is since ABI 1.1, and a host of ABI 1.0 reads none of it. */

  /* Components of any kind, besides those in the two lists above. */
  const gb_component* components;
  uint64_t component_count;
  void* context; /* the plugin's own */

  /* May be NULL. Called once in each process that loads the plugin, on the main thread, before the
   * host reads the lists or asks for an extension. It may fill in the lists, the same in every
   * process; after it the descriptor does not change. Any status but GB_OK declines the host, which
   * then shows the message and calls nothing more. It touches no driver. */
  gb_status (*init)(const gb_plugin* self, const gb_host* host, const gb_sink* message);

  /* May be NULL. Returns the table of an extension, or NULL. Called on the main thread. */
  const void* (*extension)(const gb_plugin* self, const char* id);
};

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
