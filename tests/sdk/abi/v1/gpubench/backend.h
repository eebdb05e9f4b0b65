/* A backend executes: it lists devices, moves memory, compiles kernels and runs commands. */
#ifndef GPUBENCH_BACKEND_H
#define GPUBENCH_BACKEND_H

#include <gpubench/command.h>
#include <gpubench/device.h>

/* Opaque to the host; each backend decides what they point to. */
typedef struct gb_session gb_session;
typedef struct gb_batch gb_batch;

typedef struct gb_device_sink {
  uint32_t struct_size;
  void* context;
  /* Copies `device`. Use it only during `list_devices`, on its thread. */
  void (*add)(void* context, const gb_device* device);
} gb_device_sink;

typedef struct gb_allocation {
  uint32_t struct_size;
  gb_memory_kind kind; /* one that the device lists */
  uint64_t bytes;      /* a multiple of 4096 */
  void* wrapped;       /* for GB_MEMORY_WRAPPED: page-aligned, and outlives the allocation */
} gb_allocation;

typedef struct gb_compilation {
  uint32_t struct_size;
  const gb_kernel* kernel;
  const gb_form* form; /* the one of its forms that the host chose */
  uint32_t group[3];   /* all 0, or none 0 */
} gb_compilation;

typedef uint32_t gb_access;
enum {
  GB_MAP_READ = 0,
  GB_MAP_WRITE = 1, /* the host will write every byte of the range */
};

/* All functions run on the host's main thread, one at a time, and return when their work is
 * complete and visible to later calls. What a call creates, the backend owns until the host
 * releases it: batches first, then programs and memory, then the session. A backend may leave NULL
 * the functions that none of its devices' memory kinds need. */
typedef struct gb_backend gb_backend;
struct gb_backend {
  uint32_t struct_size;
  const char* name;
  const char* description;
  const gb_option* options;
  uint64_t option_count;
  void* context; /* the plugin's own */

  /* Reports the devices, in an order that is the same in every process. The message, with any
   * status, tells the user what is missing and how to get it. */
  gb_status (*list_devices)(const gb_backend* self, const gb_device_sink* devices,
                            const gb_sink* message);

  /* Opens the device at `index` of that order, with a setting for every option. *device describes
   * it under those settings and lives as long as the session. One session is open at a time. */
  gb_status (*open)(const gb_backend* self, uint64_t index, const gb_setting* settings,
                    uint64_t setting_count, gb_session** session, const gb_device** device,
                    const gb_sink* message);
  /* Frees the session. A process may exit without it. */
  void (*close)(gb_session* session);

  /* Allocates, or returns GB_UNSUPPORTED for lack of memory. For pinned memory, *address is where
   * the host may read and write it between calls, until it is released. */
  gb_status (*allocate)(gb_session* session, const gb_allocation* request, gb_memory** memory,
                        void** address, const gb_sink* message);
  /* Frees memory that is not mapped. */
  void (*release_memory)(gb_session* session, gb_memory* memory);

  /* The API's own transfer from the host's ordinary memory to device memory, at any alignment. */
  gb_status (*write)(gb_session* session, gb_memory* memory, uint64_t offset_bytes, uint64_t bytes,
                     const void* from, const gb_sink* message);
  /* The same, from device memory to the host's. */
  gb_status (*read)(gb_session* session, gb_memory* memory, uint64_t offset_bytes, uint64_t bytes,
                    void* to, const gb_sink* message);
  /* Between pinned and device memory, in either direction. */
  gb_status (*copy)(gb_session* session, gb_memory* to, uint64_t to_offset_bytes, gb_memory* from,
                    uint64_t from_offset_bytes, uint64_t bytes, const gb_sink* message);
  /* Lends the host one range of mappable or wrapped memory until unmap. For wrapped memory,
   * *address is the range's own. */
  gb_status (*map)(gb_session* session, gb_memory* memory, uint64_t offset_bytes, uint64_t bytes,
                   gb_access access, void** address, const gb_sink* message);
  /* Hands the mapped range back to the device. */
  gb_status (*unmap)(gb_session* session, gb_memory* memory, const gb_sink* message);

  /* Compiles, copying what it keeps of `request`. On failure the message holds the compiler's log.
   * On success it may hold a word or two for the results, such as the instruction set. A kernel
   * that needs more registers or group memory than the device has is GB_UNSUPPORTED. */
  gb_status (*compile)(gb_session* session, const gb_compilation* request, gb_program** program,
                       const gb_sink* message);
  /* Frees a program. */
  void (*release_program)(gb_session* session, gb_program* program);

  /* Does ahead of time all that `run` need not, and runs nothing. The host keeps `recording`, and
   * all that it points to, valid until the batch is released. */
  gb_status (*record)(gb_session* session, const gb_recording* recording, gb_batch** batch,
                      const gb_sink* message);
  /* Submits the batch and waits for it. The host times this call, and may repeat it. */
  gb_status (*run)(gb_session* session, gb_batch* batch, gb_timing* timing, const gb_sink* message);
  /* Called once after each run of a batch with GB_STEP_TIMESTAMPS, which has one iteration. Writes
   * a start and an end for each of the `pairs` flagged repeats, in order, into the host's array.
   * May be NULL, which makes such cases unsupported. */
  gb_status (*read_timestamps)(gb_session* session, gb_batch* batch, uint64_t* timestamps_ns,
                               uint64_t pairs, const gb_sink* message);
  /* Frees a batch. */
  void (*release_batch)(gb_session* session, gb_batch* batch);

  /* May be NULL. Returns the static table of an extension such as "vendor.name/1", or NULL. */
  const void* (*extension)(const gb_backend* self, const char* id);
};

#endif
