// Compiling kernels with NVRTC, which needs neither a GPU nor its driver.
#pragma once

#include <gpubench/cpp/session.hpp>

namespace gpubench::cuda {

/// Threads in a block whose size the step leaves open: enough to fill a multiprocessor.
constexpr std::uint32_t default_block_items = 256;

struct binary {
  std::vector<char> cubin;  ///< not PTX, which a driver older than the compiler refuses
  std::string entry;        ///< as mangled
};

/// Such as "13.0". Like all here, it throws `unsupported`, with advice, where NVRTC is missing.
std::string compiler_version();

/// An architecture is a compute capability times ten: 90 for an H100.
bool compiler_supports(int architecture);

/// Throws with the compiler's log.
binary compile(const compilation& request, int architecture);

/// For a kernel of the backend's own.
binary compile(const gb_source& source, const char* entry, int architecture);

}  // namespace gpubench::cuda
