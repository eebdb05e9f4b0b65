/* A backend built from the 1.0 headers alone, which no workload has heard of. It has memory of its
 * own, tight limits that make the host split, and runs scalar CPU entries. */
#include <gpubench/plugin.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32 };

struct gb_program {
  gb_cpu_function function;
};

static const char* const abilities[] = {GB_FORM_CPU};
static const gb_device device = {sizeof(gb_device),
                                 GB_DEVICE_CPU,
                                 "Stranger",
                                 "1",
                                 .abilities = abilities,
                                 .ability_count = 1,
                                 .flags = GB_DEVICE_F64,
                                 .memory_kinds = GB_MEMORY_DEVICE,
                                 .compute_units = 1,
                                 .max_binding_bytes = 1U << 16U,
                                 .binding_alignment_bytes = 256,
                                 .max_buffer_arguments = MOST_ARGUMENTS};

static gb_status decline(const gb_sink* message, const char* reason) {
  message->write(message->context, reason);
  return GB_UNSUPPORTED;
}

static gb_status list_devices(const gb_backend* self, const gb_device_sink* devices,
                              const gb_sink* message) {
  (void)self, (void)message;
  devices->add(devices->context, &device);
  return GB_OK;
}

static gb_status open_device(const gb_backend* self, uint64_t index, const gb_setting* settings,
                             uint64_t setting_count, gb_session** session, const gb_device** opened,
                             const gb_sink* message) {
  (void)self, (void)index, (void)settings, (void)setting_count, (void)message;
  *session = NULL;
  *opened = &device;
  return GB_OK;
}

static void close_device(gb_session* session) { (void)session; }

static gb_status allocate(gb_session* session, const gb_allocation* request, gb_memory** memory,
                          void** address, const gb_sink* message) {
  (void)session, (void)address;
  *memory = aligned_alloc(4096, request->bytes);
  return *memory != NULL ? GB_OK : decline(message, "out of memory");
}

static void release_memory(gb_session* session, gb_memory* memory) {
  (void)session;
  free(memory);
}

static gb_status write_memory(gb_session* session, gb_memory* memory, uint64_t offset_bytes,
                              uint64_t bytes, const void* from, const gb_sink* message) {
  (void)session, (void)message;
  memcpy((char*)memory + offset_bytes, from, bytes);
  return GB_OK;
}

static gb_status read_memory(gb_session* session, gb_memory* memory, uint64_t offset_bytes,
                             uint64_t bytes, void* to, const gb_sink* message) {
  (void)session, (void)message;
  memcpy(to, (const char*)memory + offset_bytes, bytes);
  return GB_OK;
}

static gb_status compile(gb_session* session, const gb_compilation* request, gb_program** program,
                         const gb_sink* message) {
  (void)session;
  for (uint64_t i = 0; i < request->form->cpu_entry_count; ++i) {
    const gb_cpu_entry* entry = GB_AT(gb_cpu_entry, request->form->cpu_entries, i);
    if (strcmp(entry->isa, GB_ISA_SCALAR) == 0) {
      *program = malloc(sizeof(gb_program));
      if (*program == NULL) {
        return decline(message, "out of memory");
      }
      (*program)->function = entry->function;
      return GB_OK;
    }
  }
  return decline(message, "no scalar entry");
}

static void release_program(gb_session* session, gb_program* program) {
  (void)session;
  free(program);
}

/* The host keeps a recording valid for as long as its batch, so it can be the batch. */
static gb_status record(gb_session* session, const gb_recording* recording, gb_batch** batch,
                        const gb_sink* message) {
  (void)session, (void)message;
  *batch = (gb_batch*)(uintptr_t)recording;
  return GB_OK;
}

static void execute(const gb_command* command) {
  void* arguments[MOST_ARGUMENTS] = {NULL};
  uint64_t bytes[MOST_ARGUMENTS] = {0};
  for (uint64_t i = 0; i < command->binding_count; ++i) {
    const gb_binding* binding = GB_AT(gb_binding, command->bindings, i);
    bytes[i] = binding->bytes;
    arguments[i] = binding->kind == GB_ARGUMENT_BUFFER
                       ? (char*)binding->memory + binding->offset_bytes
                       : (void*)(uintptr_t)binding->value;
  }
  if (command->kind == GB_STEP_FILL) {
    for (uint64_t i = 0; i < bytes[0] / 4; ++i) {
      ((uint32_t*)arguments[0])[i] = command->pattern;
    }
  } else if (command->kind == GB_STEP_COPY) {
    memcpy(arguments[0], arguments[1], bytes[0]);
  } else {
    gb_cpu_call call = {sizeof(gb_cpu_call), (uint32_t)command->binding_count, arguments, bytes,
                        .thread_count = 1};
    memcpy(call.items, command->items, sizeof call.items);
    memcpy(call.first_item, command->first_item, sizeof call.first_item);
    command->program->function(&call, 0, call.items[0] * call.items[1] * call.items[2]);
  }
}

static gb_status run(gb_session* session, gb_batch* batch, gb_timing* timing,
                     const gb_sink* message) {
  (void)session, (void)timing, (void)message;
  const gb_recording* recording = (const gb_recording*)batch;
  for (uint64_t iteration = 0; iteration < recording->iterations; ++iteration) {
    for (uint64_t i = 0; i < recording->command_count; ++i) {
      const gb_command* command = GB_AT(gb_command, recording->commands, i);
      for (uint64_t repeat = 0; repeat < command->repeat; ++repeat) {
        execute(command);
      }
    }
  }
  return GB_OK;
}

static void release_batch(gb_session* session, gb_batch* batch) { (void)session, (void)batch; }

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  (void)host_major, (void)host_minor;
  static const gb_backend backend = {sizeof(gb_backend),
                                     "v1_backend",
                                     .list_devices = list_devices,
                                     .open = open_device,
                                     .close = close_device,
                                     .allocate = allocate,
                                     .release_memory = release_memory,
                                     .write = write_memory,
                                     .read = read_memory,
                                     .compile = compile,
                                     .release_program = release_program,
                                     .record = record,
                                     .run = run,
                                     .release_batch = release_batch};
  static const gb_backend* const backends = &backend;
  static const gb_plugin plugin = {
      sizeof(gb_plugin), GB_ABI_MAJOR,          GB_ABI_MINOR,      "v1_backend", "1",
      GB_COMPILER,       .backends = &backends, .backend_count = 1};
  return &plugin;
}
