/* A kernel: one signature, compile-time constants, and one or more forms of its code. */
#ifndef GPUBENCH_KERNEL_H
#define GPUBENCH_KERNEL_H

#include <gpubench/base.h>

/* Portable text. The backend supplies the prelude and declares the signature; `headers` go before
 * `source`, in order. The host may split a dispatch of these two forms, and of the CPU form. */
#define GB_FORM_ITEM "gpubench.item/1"
#define GB_FORM_GROUP "gpubench.group/1"
/* Compiled functions: `cpu_entries`. */
#define GB_FORM_CPU "gpubench.cpu/1"
/* An API's own source, unchanged; `headers` are what it may #include. Argument i is parameter i of
 * `entry`. In GLSL it is binding i: a storage block for a buffer, a uniform block for a value. */
#define GB_FORM_OPENCL "gpubench.opencl-c/1"
#define GB_FORM_GLSL "gpubench.glsl/1"
#define GB_FORM_CUDA "gpubench.cuda/1"

/* Instruction sets of CPU entries. A backend passes over those that it does not know. */
#define GB_ISA_SCALAR "scalar"   /* built with vectorisation off */
#define GB_ISA_GENERIC "generic" /* runs on any processor of the plugin's architecture */
#define GB_ISA_AVX2 "avx2"       /* with FMA */
#define GB_ISA_AVX512 "avx512"   /* F, BW, DQ and VL */

typedef struct gb_source {
  uint32_t struct_size;
  const char* name; /* for #include and for compiler messages */
  const char* text;
} gb_source;

/* `#define name text` for compiled text; a run-time value for CPU entries. */
typedef struct gb_constant {
  uint32_t struct_size;
  const char* name;
  const char* text;
  int64_t integer; /* the value, where `text` is an integer */
} gb_constant;

typedef uint32_t gb_parameter_kind;
enum {
  GB_PARAMETER_IN = 0,
  GB_PARAMETER_OUT = 1,
  GB_PARAMETER_INOUT = 2,
  GB_PARAMETER_VALUE = 3,
  GB_PARAMETER_SHARED = 4, /* an array in group memory; it takes no argument slot */
};

typedef struct gb_parameter {
  uint32_t struct_size;
  gb_parameter_kind kind;
  const char* name;
  gb_element element; /* GB_I32, GB_U32, GB_F32 or GB_F64 */
  uint32_t lanes;     /* 1, 2 or 4 */
  const char* length; /* of a shared array: an expression in the constants; else NULL */
} gb_parameter;

typedef struct gb_cpu_call {
  uint32_t struct_size;
  uint32_t argument_count;
  void* const* arguments; /* by slot: the start of a buffer range, a value or group memory */
  const uint64_t* argument_bytes;
  const gb_constant* constants;
  uint64_t constant_count;
  uint64_t items[3];      /* of this piece of the dispatch */
  uint64_t first_item[3]; /* where the piece starts in the whole dispatch */
  uint32_t thread;        /* which of the backend's threads is calling */
  uint32_t thread_count;
} gb_cpu_call;

/* Runs items [begin, end) of `call->items`, counted along x, then y, then z. Called on several
 * threads at once with disjoint ranges, cut at multiples of the group's item count. */
typedef void (*gb_cpu_function)(const gb_cpu_call* call, uint64_t begin, uint64_t end);

typedef struct gb_cpu_entry {
  uint32_t struct_size;
  const char* isa;
  gb_cpu_function function;
} gb_cpu_entry;

typedef struct gb_form {
  uint32_t struct_size;
  const char* id;
  const gb_source* source; /* NULL in the CPU form */
  const gb_source* headers;
  uint64_t header_count;
  const char* entry;   /* the function's name in an API's own source; else NULL */
  const char* options; /* for that API's compiler, separated by spaces; may be NULL */
  const gb_cpu_entry* cpu_entries;
  uint64_t cpu_entry_count;
} gb_form;

/* gb_kernel.flags */
enum { GB_KERNEL_FAST_MATH = 1U << 0U };

typedef struct gb_kernel {
  uint32_t struct_size;
  uint32_t flags;
  const char* name;
  const gb_parameter* parameters; /* in slot order; only the portable forms need them */
  uint64_t parameter_count;
  const gb_constant* constants;
  uint64_t constant_count;
  const gb_form* forms; /* the first that the device can run is used */
  uint64_t form_count;
} gb_kernel;

#endif
