/* An extension of a workload, or of a whole plugin: the files that it reads of its own accord, such
 * as kernel text or tables. The host treats them as part of the plugin's file: results record their
 * hashes, and a sweep does not go on once one has changed. Since ABI 1.1. */
#ifndef GPUBENCH_EXT_FILES_H
#define GPUBENCH_EXT_FILES_H

#include <gpubench/base.h>

#define GB_EXT_FILES "gpubench.files/1"

/* The same in every process. Files that a user chooses are GB_OPTION_FILE parameters instead. */
typedef struct gb_ext_files {
  uint32_t struct_size;
  const char* const* paths; /* each absolute, or relative to the folder of gb_host.plugin_path */
  uint64_t path_count;
} gb_ext_files;

#endif
