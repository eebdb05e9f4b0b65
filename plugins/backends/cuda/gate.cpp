#include "gate.hpp"

#include <atomic>

#include "hold.cu.h"

namespace gpubench::cuda {

gate::gate(int architecture)
    : hold_(compile(hold_cu, "hold", architecture)),
      flag_({.kind = GB_MEMORY_MAPPABLE, .bytes = sizeof(unsigned)}) {}

void gate::close(CUstream stream) {
  set_open(false);
  CUdeviceptr flag = flag_.device_address();
  void* parameter = &flag;
  check(driver().cuLaunchKernel(hold_.function, 1, 1, 1, 1, 1, 1, 0, stream, &parameter, nullptr),
        "holding the stream");
}

void gate::open() { set_open(true); }

void gate::set_open(bool is_open) {
  std::atomic_ref(*reinterpret_cast<unsigned*>(flag_.host_address())).store(is_open ? 1 : 0);
}

}  // namespace gpubench::cuda
