/* Supplies the 1.0 workload as a component, with the older lists left empty. */
#include <gpubench/plugin.h>

#define gpubench_plugin listing_plugin
#include "v1/workload.c" /* NOLINT(bugprone-suspicious-include) */
#undef gpubench_plugin

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  static gb_component component = {sizeof(gb_component), GB_COMPONENT_WORKLOAD, "v1_workload"};
  static const gb_plugin plugin = {
      sizeof(gb_plugin),        GB_ABI_MAJOR,        GB_ABI_MINOR, "components", "1", GB_COMPILER,
      .components = &component, .component_count = 1};
  component.table = listing_plugin(host_major, host_minor)->workloads[0];
  return &plugin;
}
