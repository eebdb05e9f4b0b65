/* A plan: one iteration of a case, as data. */
#ifndef GPUBENCH_PLAN_H
#define GPUBENCH_PLAN_H

#include <gpubench/kernel.h>
#include <gpubench/option.h>

typedef uint32_t gb_role;
enum {
  GB_ROLE_INPUT = 0,   /* filled and uploaded; no step may write it */
  GB_ROLE_OUTPUT = 1,  /* poisoned, downloaded and checked; each pass writes all of it */
  GB_ROLE_INOUT = 2,   /* filled, uploaded, downloaded and checked; restored when stale */
  GB_ROLE_SCRATCH = 3, /* poisoned; stays on the device */
};

typedef struct gb_buffer {
  uint32_t struct_size;
  gb_role role;
  const char* name;
  gb_element element;
  uint32_t element_bytes;
  uint64_t count; /* at least 1 */
} gb_buffer;

typedef uint32_t gb_argument_kind;
enum {
  GB_ARGUMENT_BUFFER = 0,
  GB_ARGUMENT_VALUE = 1,        /* a scalar or a struct: `bytes` bytes at `value` */
  GB_ARGUMENT_GROUP_MEMORY = 2, /* `bytes` bytes for each group */
};

/* An argument's place in its array is its slot. */
typedef struct gb_argument {
  uint32_t struct_size;
  gb_argument_kind kind;
  uint64_t buffer;       /* index into gb_plan.buffers */
  uint64_t offset_bytes; /* for a kernel, a multiple of the device's binding alignment */
  uint64_t bytes;        /* of a buffer range, 0 means up to the buffer's end */
  /* 0: any item may touch the whole range. Otherwise the dispatch has one dimension, and each group
   * touches only its own items' bytes, so a piece of the dispatch needs only its part of the range.
   */
  uint64_t bytes_per_item;
  const void* value;
} gb_argument;

typedef uint32_t gb_step_kind;
enum {
  GB_STEP_DISPATCH = 0,
  GB_STEP_FILL = 1,      /* argument 0, in whole 32-bit words, with `pattern` */
  GB_STEP_COPY = 2,      /* to argument 0 from argument 1: equally long, not overlapping */
  GB_STEP_EXTENSION = 3, /* defined by `extension_id`, which the device must list */
};

/* gb_step.flags and gb_command.flags */
enum { GB_STEP_TIMESTAMPS = 1U << 0U /* keep the start and the end of every repeat */ };

/* Each step, and each repeat of it, sees all that was written before it. */
typedef struct gb_step {
  uint32_t struct_size;
  gb_step_kind kind;
  uint64_t repeat; /* 0 counts as 1 */
  uint32_t flags;
  uint32_t pattern;
  const gb_argument* arguments;
  uint64_t argument_count;
  const gb_kernel* kernel;
  /* Invocations along each axis; 0 counts as 1 in y and z. Item kernels and CPU entries run exactly
   * these. The other forms run whole groups, and test their own bounds. */
  uint64_t items[3];
  uint32_t group[3]; /* all 0 lets the driver choose; else 0 counts as 1 */
  const char* extension_id;
  const void* extension;
} gb_step;

/* The useful work of one iteration, from which rates are stated. */
typedef struct gb_work {
  uint32_t struct_size;
  gb_element arithmetic; /* the type that `flops` are done in; GB_OPAQUE counts as GB_F32 */
  double items;
  double bytes;
  double flops;
} gb_work;

/* What a case says of the device itself. The first three are the roofline's ceilings. */
#define GB_PROFILE_BANDWIDTH "bandwidth"             /* bytes per second */
#define GB_PROFILE_COMPUTE "compute"                 /* flops per second */
#define GB_PROFILE_LAUNCH "launch"                   /* time of one launch */
#define GB_PROFILE_LOCAL_BANDWIDTH "local_bandwidth" /* bytes per second */
#define GB_PROFILE_LATENCY "latency"                 /* time per item, by footprint */
#define GB_PROFILE_TRANSFER "transfer"               /* bytes per second of write and of read */
#define GB_PROFILE_ITEM_RATE "item_rate"             /* items per second; no ceiling */
#define GB_PROFILE_FLOP_RATE "flop_rate"             /* flops per second; no ceiling */

typedef struct gb_plan {
  uint32_t struct_size;
  const gb_buffer* buffers;
  uint64_t buffer_count;
  const gb_step* steps;
  uint64_t step_count;
  const gb_work* work;
  uint64_t max_passes;      /* that may run before in-out data is stale; 0 for any number */
  const gb_setting* tuning; /* the tunables that shaped this plan, with the values in force */
  uint64_t tuning_count;
  const char* profile; /* a GB_PROFILE_ name, or NULL */
} gb_plan;

#endif
