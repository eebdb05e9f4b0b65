/* A workload built from the 1.0 headers alone: counts[i] += 3, as text and as a CPU function. */
#include <gpubench/plugin.h>
#include <gpubench/random.h>
#include <stdlib.h>

static void add_three(const gb_cpu_call* call, uint64_t begin, uint64_t end) {
  for (uint64_t i = begin; i < end; ++i) {
    ((uint32_t*)call->arguments[0])[i] += 3;
  }
}

static const gb_source text = {sizeof(gb_source), "add_three.gbk",
                               "GB_INOUT(gb_uint, counts)\n"
                               "GB_ITEM_KERNEL { counts[gb_slot] += 3u; }\n"};
static const gb_cpu_entry entry = {sizeof(gb_cpu_entry), GB_ISA_SCALAR, add_three};
static const gb_form forms[] = {
    {sizeof(gb_form), GB_FORM_ITEM, .source = &text},
    {sizeof(gb_form), GB_FORM_CPU, .cpu_entries = &entry, .cpu_entry_count = 1}};
static const gb_parameter parameter = {
    sizeof(gb_parameter), GB_PARAMETER_INOUT, "counts", GB_U32, 1, NULL};
static const gb_kernel kernel = {
    sizeof(gb_kernel), 0, "add_three", &parameter, 1, NULL, 0, forms, 2};
static const gb_argument argument = {sizeof(gb_argument), GB_ARGUMENT_BUFFER, .bytes_per_item = 4};

typedef struct state {
  uint64_t seed;
  gb_buffer buffer;
  gb_step step;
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
  s->seed = request->seed;
  s->buffer = (gb_buffer){sizeof(gb_buffer), GB_ROLE_INOUT, "counts", GB_U32, 4, request->size};
  s->step = (gb_step){sizeof(gb_step),     GB_STEP_DISPATCH,  .arguments = &argument,
                      .argument_count = 1, .kernel = &kernel, .items = {request->size}};
  s->plan = (gb_plan){sizeof(gb_plan), &s->buffer, 1, &s->step, 1};
  *created = s;
  *plan = &s->plan;
  return GB_OK;
}

static gb_status fill(void* created, uint64_t buffer, uint64_t begin, uint64_t end, void* data,
                      const gb_sink* message) {
  (void)message;
  for (uint64_t i = begin; i < end; ++i) {
    ((uint32_t*)data)[i] = (uint32_t)gb_random_bits(((const state*)created)->seed, buffer, i);
  }
  return GB_OK;
}

static gb_status check(void* created, const gb_outcome* outcome, uint64_t buffer, uint64_t begin,
                       uint64_t end, gb_verdict* verdict, const gb_sink* message) {
  (void)created;
  (void)message;
  for (uint64_t i = begin; i < end; ++i, ++verdict->checked) {
    const uint32_t expected =
        ((const uint32_t*)outcome->initial[buffer])[i] + 3 * (uint32_t)outcome->passes;
    verdict->mismatches += ((const uint32_t*)outcome->result[buffer])[i] != expected;
  }
  return GB_OK;
}

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  (void)host_major;
  (void)host_minor;
  static const uint64_t size = 1001;
  static const gb_workload workload = {
      sizeof(gb_workload), .name = "v1_workload", .default_sizes = &size, .default_size_count = 1,
      .create = create,    .destroy = free,       .fill = fill,           .check = check};
  static const gb_workload* const workloads = &workload;
  static const gb_plugin plugin = {
      sizeof(gb_plugin),       GB_ABI_MAJOR,       GB_ABI_MINOR, "v1_workload", "1", GB_COMPILER,
      .workloads = &workloads, .workload_count = 1};
  return &plugin;
}
