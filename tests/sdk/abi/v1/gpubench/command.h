/* What the host asks a backend to run: a plan's steps, checked against the device's limits, split
 * to fit them, and bound to the backend's own objects. */
#ifndef GPUBENCH_COMMAND_H
#define GPUBENCH_COMMAND_H

#include <gpubench/plan.h>

/* Opaque to the host; each backend decides what they point to. */
typedef struct gb_memory gb_memory;
typedef struct gb_program gb_program;

typedef struct gb_binding {
  uint32_t struct_size;
  gb_argument_kind kind;
  gb_memory* memory; /* for a buffer */
  uint64_t offset_bytes;
  uint64_t bytes;    /* never 0 */
  const void* value; /* for a value */
} gb_binding;

/* Fields mean what they do in gb_step, with the defaults filled in. */
typedef struct gb_command {
  uint32_t struct_size;
  gb_step_kind kind;
  uint64_t repeat; /* at least 1 */
  uint32_t flags;
  uint32_t pattern;
  const gb_binding* bindings;
  uint64_t binding_count;
  gb_program* program;
  uint64_t items[3];      /* each from 1 to 2^31 */
  uint64_t first_item[3]; /* where this piece starts in its step; a multiple of the group size */
  uint32_t group[3];      /* all 0, or none 0; as the program was compiled for */
  const char* extension_id;
  const void* extension;
} gb_command;

/* gb_recording.flags */
enum { GB_RECORD_TIMED = 1U << 0U /* measure gb_timing.device_ns */ };

/* `commands`, in order, `iterations` times. There may be no commands: that times the clock. */
typedef struct gb_recording {
  uint32_t struct_size;
  uint32_t flags;
  const gb_command* commands;
  uint64_t command_count;
  uint64_t iterations; /* at least 1 */
} gb_recording;

/* The host zeroes it, and sets struct_size, before each run. */
typedef struct gb_timing {
  uint32_t struct_size;
  /* From the start of the first command to the end of the last, by the device's clock. Where the
   * API allows, the device starts only once it will not have to wait for the host. */
  uint64_t device_ns;
  uint64_t submit_ns; /* host time spent issuing the commands, when any asks for timestamps */
} gb_timing;

#endif
