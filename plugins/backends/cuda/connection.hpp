// An open device: what its batches share.
#pragma once

#include "gate.hpp"

namespace gpubench::cuda {

/// A device's primary context, which libraries such as cuBLAS use too, made current.
class primary_context {
 public:
  explicit primary_context(CUdevice device) : device_(device) {
    check(driver().cuDevicePrimaryCtxRetain(&handle_, device), "opening the device");
    check(driver().cuCtxSetCurrent(handle_), "selecting the device");
  }
  primary_context(const primary_context&) = delete;
  primary_context& operator=(const primary_context&) = delete;
  ~primary_context() { driver().cuDevicePrimaryCtxRelease(device_); }

  [[nodiscard]] CUcontext get() const { return handle_; }

 private:
  CUdevice device_;
  CUcontext handle_ = nullptr;
};

struct connection {
  CUdevice device;
  int architecture;
  primary_context context{device};
  /// It synchronises with the default stream, so a native call that strays there is still timed.
  owned<CUstream> stream = create("creating a stream", driver().cuStreamDestroy,
                                  driver().cuStreamCreate, CU_STREAM_DEFAULT);
  gate stream_gate{architecture};
  /// One run's timestamps are read before the next run, so all batches use these.
  std::vector<owned<CUevent>> events = {};
};

}  // namespace gpubench::cuda
