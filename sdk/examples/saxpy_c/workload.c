/* A workload in plain C, on the bare ABI. */
#include <float.h>
#include <gpubench/plugin.h>
#include <gpubench/random.h>
#include <gpubench/verdict.h>
#include <math.h>
#include <stdlib.h>

#include "saxpy.kernel.h"

enum { X, Y, RESULT, BUFFER_COUNT };
static const float a = 2.5F;

/* The plan, and all that it points to, lives until destroy. */
typedef struct state {
  uint64_t seed;
  gb_buffer buffers[BUFFER_COUNT];
  gb_argument arguments[1 + BUFFER_COUNT];
  gb_step step;
  gb_work work;
  gb_plan plan;
} state;

static gb_status create(const gb_workload* self, const gb_case* request, void** created,
                        const gb_plan** plan, const gb_sink* message) {
  (void)self;
  state* s = calloc(1, sizeof(state));
  if (s == NULL) {
    message->write(message->context, "out of memory");
    return GB_ERROR;
  }
  const uint64_t n = request->size;
  const char* const names[BUFFER_COUNT] = {"x", "y", "result"};
  s->seed = request->seed;

  /* Arguments are in the order of the kernel's signature. */
  s->arguments[0] =
      (gb_argument){sizeof(gb_argument), GB_ARGUMENT_VALUE, .bytes = sizeof a, .value = &a};
  for (uint64_t i = 0; i < BUFFER_COUNT; ++i) {
    const gb_role role = i == RESULT ? GB_ROLE_OUTPUT : GB_ROLE_INPUT;
    s->buffers[i] = (gb_buffer){sizeof(gb_buffer), role, names[i], GB_F32, sizeof(float), n};
    s->arguments[1 + i] = (gb_argument){sizeof(gb_argument), GB_ARGUMENT_BUFFER, .buffer = i,
                                        .bytes_per_item = sizeof(float)};
  }
  s->step = (gb_step){sizeof(gb_step),           GB_STEP_DISPATCH,
                      .arguments = s->arguments, .argument_count = 1 + BUFFER_COUNT,
                      .kernel = saxpy_kernel(),  .items = {n}};
  s->work = (gb_work){sizeof(gb_work), GB_F32, .items = (double)n, .bytes = 12.0 * (double)n,
                      .flops = 2.0 * (double)n};
  s->plan = (gb_plan){sizeof(gb_plan), s->buffers, BUFFER_COUNT, &s->step, 1, .work = &s->work};
  *created = s;
  *plan = &s->plan;
  return GB_OK;
}

/* Any element follows from the seed and its index, so the host can fill ranges on all cores. */
static gb_status fill(void* created, uint64_t buffer, uint64_t begin, uint64_t end, void* data,
                      const gb_sink* message) {
  (void)message;
  const state* s = created;
  for (uint64_t i = begin; i < end; ++i) {
    ((float*)data)[i] = (float)(2 * gb_random_unit(gb_random_bits(s->seed, buffer, i)) - 1);
  }
  return GB_OK;
}

/* Every element is checked against a reference in higher precision. Each of the two operations may
 * round by a share of its operands, so the tolerance holds for inputs of any size. */
static gb_status check(void* created, const gb_outcome* outcome, uint64_t buffer, uint64_t begin,
                       uint64_t end, gb_verdict* verdict, const gb_sink* message) {
  (void)created;
  (void)message;
  const float* x = outcome->initial[X];
  const float* y = outcome->initial[Y];
  const float* result = outcome->result[buffer];
  for (uint64_t i = begin; i < end; ++i) {
    const double product = (double)a * x[i];
    gb_compare(verdict, i, result[i], product + y[i],
               2 * FLT_EPSILON * (fabs(product) + fabsf(y[i])));
  }
  return GB_OK;
}

static const uint64_t sizes[] = {1000, 1000000};

static const gb_workload workload = {
    .struct_size = sizeof(gb_workload),
    .name = "saxpy_c",
    .description = "result = a * x + y",
    .size_unit = "elements",
    .revision = 1,
    .default_sizes = sizes,
    .default_size_count = sizeof sizes / sizeof *sizes,
    .create = create,
    .destroy = free,
    .fill = fill,
    .check = check,
};

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  (void)host_major;
  (void)host_minor;
  static const gb_workload* const workloads[] = {&workload};
  static const gb_plugin plugin = {
      .struct_size = sizeof(gb_plugin),
      .abi_major = GB_ABI_MAJOR,
      .abi_minor = GB_ABI_MINOR,
      .name = GB_PLUGIN_NAME,
      .version = GB_PLUGIN_VERSION,
      .compiler = GB_COMPILER,
      .workloads = workloads,
      .workload_count = 1,
  };
  return &plugin;
}
