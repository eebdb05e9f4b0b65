/* A backend's extension: waiting for work that a native step put on queues of its own. Since ABI
 * 1.1. Without it, the host notices such work only by what it writes. */
#ifndef GPUBENCH_EXT_DEVICE_IDLE_H
#define GPUBENCH_EXT_DEVICE_IDLE_H

#include <gpubench/backend.h>

#define GB_EXT_DEVICE_IDLE "gpubench.device_idle/1"

typedef struct gb_ext_device_idle {
  uint32_t struct_size;
  /* Returns when no queue of this process has work on the device: at once, if that is so already.
   * Called on the main thread, between batches. */
  gb_status (*wait)(gb_session* session, const gb_sink* message);
} gb_ext_device_idle;

#endif
