// Holding a stream back while the host fills it, so that the device never waits for the host.
#pragma once

#include "buffer.hpp"
#include "program.hpp"

namespace gpubench::cuda {

class gate {
 public:
  explicit gate(int architecture);

  /// Holds what is queued from now on until `open`, or for some tens of milliseconds. The stream
  /// must be idle.
  void close(CUstream stream);
  void open();

 private:
  void set_open(bool is_open);

  loaded_kernel hold_;
  buffer flag_;
};

}  // namespace gpubench::cuda
