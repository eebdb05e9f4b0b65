// The processor as a device.
#pragma once

#include <gpubench/cpp/session.hpp>

namespace gpubench::cpu {

struct instruction_set {
  const char* name;  ///< a GB_ISA_ name
  std::uint32_t simd_bytes;
};

constexpr instruction_set scalar_only{GB_ISA_SCALAR, 0};

/// Those that this processor can run, widest first.
std::vector<instruction_set> runnable_instruction_sets();

device_description describe_processor(std::uint32_t threads, instruction_set widest);

}  // namespace gpubench::cpu
