/* What a host tells a plugin of itself. Since ABI 1.1. */
#ifndef GPUBENCH_HOST_H
#define GPUBENCH_HOST_H

#include <gpubench/base.h>

/* Each plugin gets its own. The host owns it and all that it points to, for the life of the
 * process. */
typedef struct gb_host gb_host;
struct gb_host {
  uint32_t struct_size;
  uint32_t abi_major; /* GB_ABI_MAJOR and GB_ABI_MINOR, as the host was built */
  uint32_t abi_minor;
  const char* version;     /* the product's, as "major.minor.patch" */
  const char* plugin_path; /* of this plugin's file: absolute, with symbolic links left as found */
  void* context;           /* the host's own */

  /* Returns the table of an extension that the host offers, or NULL. Call it on the main thread. */
  const void* (*extension)(const gb_host* self, const char* id);
};

#endif
