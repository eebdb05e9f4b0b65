/* What a backend says of a device: all that the host and workloads know of it. */
#ifndef GPUBENCH_DEVICE_H
#define GPUBENCH_DEVICE_H

#include <gpubench/base.h>

typedef uint32_t gb_device_kind;
enum {
  GB_DEVICE_CPU = 0, /* the host's processor, through whatever API */
  GB_DEVICE_GPU = 1,
  GB_DEVICE_ACCELERATOR = 2,
};

/* gb_device.flags */
enum {
  GB_DEVICE_INTEGRATED = 1U << 0U, /* a GPU whose memory is the host's */
  GB_DEVICE_SOFTWARE = 1U << 1U,   /* a GPU API that runs on the processor */
  GB_DEVICE_F64 = 1U << 2U,
  GB_DEVICE_CLOCK = 1U << 3U,      /* timed batches report device_ns */
  GB_DEVICE_LOOSE_SINE = 1U << 4U, /* f32 gb_sin and gb_cos promise only 2^-11 */
  GB_DEVICE_REFERENCE = 1U << 5U,  /* one thread without SIMD: speed-ups are stated over it */
  /* With GB_DEVICE_F64: the driver computes doubles in integer code, so their rate is no peak. */
  GB_DEVICE_EMULATED_F64 = 1U << 6U,
};

/* Kinds of allocation; gb_device.memory_kinds is a set of them. */
typedef uint32_t gb_memory_kind;
enum {
  GB_MEMORY_DEVICE = 1U << 0U,   /* reached by write, read and copy */
  GB_MEMORY_PINNED = 1U << 1U,   /* host memory that copy moves to and from device memory */
  GB_MEMORY_MAPPABLE = 1U << 2U, /* kernels use it; the host reaches it by map */
  GB_MEMORY_WRAPPED = 1U << 3U,  /* the caller's memory, which kernels use in place */
};

/* A limit of 0 means that there is none, or that it is not known. */
typedef struct gb_device {
  uint32_t struct_size;
  gb_device_kind kind;
  const char* name;
  const char* driver;
  const char* uuid; /* lower-case 8-4-4-4-12 hex digits, or NULL */
  const char* pci;  /* lower-case "0000:3b:00.0", or NULL */

  /* Ids of the kernel forms (kernel.h) and extension steps (ext/) that it runs. */
  const char* const* abilities;
  uint64_t ability_count;
  uint32_t flags;
  uint32_t memory_kinds;

  uint32_t compute_units; /* multiprocessors, or threads on a processor */
  uint32_t simd_bytes;    /* vector width on a processor; 0 for scalar code and on a GPU */
  uint64_t memory_bytes;
  uint64_t free_memory_bytes;
  uint64_t cache_bytes; /* last level, as the driver states it: often far too low */

  uint64_t max_buffer_bytes;
  uint64_t max_binding_bytes; /* the range that one argument may cover */
  uint64_t binding_alignment_bytes;
  uint64_t max_group_memory_bytes;
  uint64_t max_groups[3];
  uint64_t max_loop_iterations; /* of all loops in one invocation together */
  uint32_t max_group[3];
  uint32_t max_group_items;
  uint32_t default_group_items; /* the fewest items along x that a group size of 0 stands for */
  uint32_t max_buffer_arguments;
} gb_device;

#endif
