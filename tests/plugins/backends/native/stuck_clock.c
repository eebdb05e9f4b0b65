/* Preloaded, it stands for an OpenCL driver whose timestamps are constants. */
#include <stddef.h>
#include <stdint.h>

int clGetEventProfilingInfo(void* event, unsigned name, size_t size, void* value, size_t* used) {
  (void)event;
  if (value != NULL && size >= sizeof(uint64_t)) {
    *(uint64_t*)value = name;
  }
  if (used != NULL) {
    *used = sizeof(uint64_t);
  }
  return 0;
}
