/* The native step: a callback that gets the backend's own handles, to time a library call or an
 * existing launcher. It is a GB_STEP_EXTENSION whose `extension` is a gb_native_step, whose
 * `extension_id` is one of the ids below, and whose arguments are all buffer ranges. */
#ifndef GPUBENCH_EXT_NATIVE_H
#define GPUBENCH_EXT_NATIVE_H

#include <gpubench/base.h>

/*                                                     context     device        queue     buffer */
#define GB_NATIVE_CPU "gpubench.native.cpu/1" /* NULL        NULL          NULL      address */
#define GB_NATIVE_OPENCL                                                                      \
  "gpubench.native.opencl/1"                    /* cl_context  cl_device_id  in-order  cl_mem \
                                                 */
#define GB_NATIVE_CUDA "gpubench.native.cuda/1" /* CUcontext   CUdevice      CUstream  address */

/* The backend owns every handle. The context, device and queue stay valid through the workload's
 * `destroy`; the buffers, only for this call and the work that it adds to the queue. */
typedef struct gb_native_call {
  uint32_t struct_size;
  uint32_t thread_count; /* that a call on the CPU may use */
  void* context;         /* for CUDA, the device's primary context, which is current */
  void* device;
  void* queue;
  void* const* buffers; /* by slot; each handle covers exactly its argument's range */
  const uint64_t* buffer_bytes;
  uint64_t buffer_count;
} gb_native_call;

/* gb_native_step.flags */
enum {
  /* `call` only adds work to the queue, the same each time, and never waits for the device. The
   * backend may then hold the queue back, or record the work once and replay it. */
  GB_NATIVE_ENQUEUE_ONLY = 1U << 0U,
};

/* The workload owns it, as part of its plan. Both functions run on the host's main thread. */
typedef struct gb_native_step {
  uint32_t struct_size;
  uint32_t flags;
  void* context;
  /* May be NULL. Called outside any timing, at least once before `call`: the place to create
   * library handles and workspace, which the workload frees in `destroy`. */
  gb_status (*prepare)(void* context, const gb_native_call* handles, const gb_sink* message);
  /* Does one repeat's work, or adds it to `queue`. */
  gb_status (*call)(void* context, const gb_native_call* handles, const gb_sink* message);
} gb_native_step;

#endif
