/* Versions, statuses and the rules that hold across the whole ABI.
 *
 * - Every struct starts with `struct_size`, which its creator sets to the struct's sizeof. Structs
 *   only grow at the end, from their old sizeof on, and a field past `struct_size` counts as zero.
 * - The stride of an array of structs is its first element's `struct_size`: index with GB_AT.
 * - Text is NUL-terminated UTF-8. A pointer may be NULL only where its comment says so, or when
 *   its count is zero.
 * - The creator frees. A pointer passed to a call is valid until the call returns, unless the
 *   call's comment gives it longer. No exception leaves a call. */
#ifndef GPUBENCH_BASE_H
#define GPUBENCH_BASE_H

#include <stddef.h>
#include <stdint.h>

/* A host runs every plugin of its own major version. A minor version only adds; a plugin that
 * cannot do without an addition must decline a host that is older than it. */
#define GB_ABI_MAJOR 1U
#define GB_ABI_MINOR 0U

/* Address of element `index` in an array of `type` that the other side of the ABI built. */
#define GB_AT(type, array, index) \
  ((const type*)(const void*)((const char*)(array) + (size_t)(index) * (array)->struct_size))

typedef uint32_t gb_status;
enum {
  GB_OK = 0,
  GB_UNSUPPORTED = 1,  /* the device lacks something or the case does not apply; no failure */
  GB_ERROR = 2,        /* this call failed; later calls may succeed */
  GB_DEVICE_LOST = 3,  /* nothing more will work in this process */
  GB_WRONG_RESULT = 4, /* a workload rejects a run's outputs as a whole */
};

/* Takes a call's message. A call that does not return GB_OK says why, with the numbers. */
typedef struct gb_sink {
  uint32_t struct_size;
  void* context;
  /* Copies `text`. Use it only during the call that was given the sink, on that call's thread. */
  void (*write)(void* context, const char* text);
} gb_sink;

typedef uint32_t gb_element;
enum {
  GB_OPAQUE = 0, /* a struct, or anything else of a stated size */
  GB_I8 = 1,
  GB_U8 = 2,
  GB_I16 = 3,
  GB_U16 = 4,
  GB_I32 = 5,
  GB_U32 = 6,
  GB_I64 = 7,
  GB_U64 = 8,
  GB_F16 = 9,
  GB_F32 = 10,
  GB_F64 = 11,
};

#endif
