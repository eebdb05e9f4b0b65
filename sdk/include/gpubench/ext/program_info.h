/* A backend's extension: what became of a kernel when it was compiled. Since ABI 1.1. */
#ifndef GPUBENCH_EXT_PROGRAM_INFO_H
#define GPUBENCH_EXT_PROGRAM_INFO_H

#include <gpubench/backend.h>

#define GB_EXT_PROGRAM_INFO "gpubench.program_info/1"

/* The host zeroes it, and sets struct_size, before each call. Without the extension it stays so. */
typedef struct gb_program_info {
  uint32_t struct_size;
  uint32_t ignored_flags; /* those of gb_kernel.flags that the backend did not act on */
} gb_program_info;

typedef struct gb_ext_program_info {
  uint32_t struct_size;
  /* Fills the host's `info`, as far as its struct_size reaches. Called on the main thread, outside
   * any timing, at any time before `program` is released. */
  gb_status (*describe)(gb_session* session, gb_program* program, gb_program_info* info,
                        const gb_sink* message);
} gb_ext_program_info;

#endif
