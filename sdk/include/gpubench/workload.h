/* A workload describes cases, fills their inputs and checks their outputs. */
#ifndef GPUBENCH_WORKLOAD_H
#define GPUBENCH_WORKLOAD_H

#include <gpubench/device.h>
#include <gpubench/plan.h>

typedef struct gb_variant {
  uint32_t struct_size;
  const char* name;
  const char* description;
  /* It applies to devices that list any of these abilities; with none, to every device. */
  const char* const* needs;
  uint64_t need_count;
} gb_variant;

typedef struct gb_case {
  uint32_t struct_size;
  const char* variant;
  uint64_t size;
  uint64_t seed;
  const gb_device* device;
  const gb_setting* settings; /* every parameter, and each tunable that was given a value */
  uint64_t setting_count;
} gb_case;

/* What a run left behind. Both arrays have an entry for each buffer of the plan. */
typedef struct gb_outcome {
  uint32_t struct_size;
  const void* const* initial; /* as filled; NULL for outputs and scratch */
  const void* const* result;  /* after the run; NULL for inputs and scratch */
  uint64_t passes;            /* iterations run since the buffers held `initial` */
  /* Start and end, in nanoseconds, of each repeat of the steps with GB_STEP_TIMESTAMPS. */
  const uint64_t* timestamps_ns;
  uint64_t timestamp_pairs;
  uint64_t submit_ns; /* host time spent submitting all the passes */
  uint64_t query_ns;  /* host time spent reading the timestamps */
} gb_outcome;

/* The host zeroes it, and sets struct_size, before each check. */
typedef struct gb_verdict {
  uint32_t struct_size;
  uint64_t checked; /* must come to the length of the range */
  uint64_t mismatches;
  uint64_t first_mismatch; /* its index in the buffer, and its two values */
  double expected;
  double actual;
  double max_abs_error;
  double sum_rel_error; /* of |error| / |expected|, where expected is not 0 */
  /* Since ABI 1.1. Where the first mismatch is between 64-bit integers, which the doubles above
   * round: each in two's complement, with the sign that its double has. Otherwise both are 0. */
  uint64_t expected_bits;
  uint64_t actual_bits;
} gb_verdict;

typedef struct gb_metric_sink {
  uint32_t struct_size;
  void* context;
  /* Copies `name`. Use it only during `finish`, on its thread. */
  void (*add)(void* context, const char* name, double value);
} gb_metric_sink;

/* gb_workload.flags */
enum {
  GB_WORKLOAD_UNCHECKED = 1U << 0U,   /* it has no check: its results are marked unverified */
  GB_WORKLOAD_CONFORMANCE = 1U << 1U, /* tests backends: `validate` runs it, a sweep only by name */
};

enum { GB_MAX_DEFAULT_SIZES = 64 };

/* Functions run on the host's main thread, one at a time, unless their comment says otherwise. */
typedef struct gb_workload gb_workload;
struct gb_workload {
  uint32_t struct_size;
  uint32_t flags;
  const char* name;
  const char* description;
  const char* size_unit; /* what `size` counts, in the plural */
  uint64_t revision;     /* raise it when times are no longer comparable with earlier ones */
  const uint64_t* default_sizes;
  uint64_t default_size_count;
  const gb_variant* variants; /* with none, there is one named "baseline" */
  uint64_t variant_count;
  const gb_option* parameters;
  uint64_t parameter_count;
  const gb_tunable* tunables;
  uint64_t tunable_count;
  void* context; /* the plugin's own */

  /* May be NULL. Replaces default_sizes for one device: writes up to GB_MAX_DEFAULT_SIZES into the
   * host's array and sets *count. It touches no driver. */
  gb_status (*sizes_for)(const gb_workload* self, const gb_device* device, uint64_t* sizes,
                         uint64_t* count, const gb_sink* message);

  /* Plans a case, or declines it with GB_UNSUPPORTED. The workload owns *state and *plan, which
   * stay valid until destroy; so does `request`, which the host owns. Several states may live at
   * once. Leave large allocations to later calls: the host has yet to see that the plan fits. */
  gb_status (*create)(const gb_workload* self, const gb_case* request, void** state,
                      const gb_plan** plan, const gb_sink* message);

  /* Frees what a successful create made. */
  void (*destroy)(void* state);

  /* Writes elements [begin, end) of an input or in-out buffer; `data` is the host's, and is the
   * address of element 0. Called on many threads at once. One seed must always give the same
   * bytes, however the ranges are cut. */
  gb_status (*fill)(void* state, uint64_t buffer, uint64_t begin, uint64_t end, void* data,
                    const gb_sink* message);

  /* May be NULL. Called before each set of checks, to build what they share. The host owns
   * `outcome`, which stays valid through those checks and the `finish` after them. */
  gb_status (*prepare_check)(void* state, const gb_outcome* outcome, const gb_sink* message);

  /* Judges elements [begin, end) of an output or in-out buffer; mismatches go in the host's
   * `verdict`, and the status is still GB_OK. Called on many threads at once. NULL only with
   * GB_WORKLOAD_UNCHECKED. */
  gb_status (*check)(void* state, const gb_outcome* outcome, uint64_t buffer, uint64_t begin,
                     uint64_t end, gb_verdict* verdict, const gb_sink* message);

  /* May be NULL. Called after each set of checks that passed. Reports metrics, corrects the host's
   * copy of the plan's `work` where only the run can tell, or returns GB_WRONG_RESULT. */
  gb_status (*finish)(void* state, const gb_outcome* outcome, gb_work* work,
                      const gb_metric_sink* metrics, const gb_sink* message);

  /* May be NULL. Returns the static table of an extension such as "vendor.name/1", or NULL. */
  const void* (*extension)(const gb_workload* self, const char* id);
};

#endif
