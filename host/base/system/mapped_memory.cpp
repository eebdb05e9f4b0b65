#include "base/system/mapped_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <gpubench/cpp/boundary.hpp>

#include "base/text/units.hpp"

namespace gpubench::system {
namespace {

constexpr std::uint64_t fence_bytes = 16 * page_bytes;

/// Huge pages make set-up several times quicker, and spare the kernels misses in the TLB. They also
/// fix where data falls in the caches, which otherwise differs from process to process.
std::uint64_t unit_for(std::uint64_t bytes) {
  constexpr std::uint64_t huge_page_bytes = 2U << 20U;
  return bytes >= huge_page_bytes / 8 ? huge_page_bytes : fence_bytes;
}

}  // namespace

std::uint64_t mapped_memory::usable_bytes(std::uint64_t bytes) {
  return round_up(bytes, unit_for(bytes));
}

mapped_memory::mapped_memory(std::uint64_t bytes) {
  const std::uint64_t unit = unit_for(bytes);
  const std::uint64_t usable = usable_bytes(bytes);
  const std::uint64_t mapped = usable + unit + 2 * fence_bytes;
  void* start = mmap(nullptr, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start != MAP_FAILED) {
    mapping_.reset(start, [mapped](void* mapping) { munmap(mapping, mapped); });
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    data_ = static_cast<std::byte*>(start) + (round_up(address + fence_bytes, unit) - address);
  }
  if (start == MAP_FAILED || mprotect(data_, usable, PROT_READ | PROT_WRITE) != 0) {
    throw unsupported(fmt::format("the system refused {} of host memory: {}",
                                  text::bytes(static_cast<double>(bytes)), std::strerror(errno)));
  }
  madvise(data_, usable, MADV_HUGEPAGE);
}

}  // namespace gpubench::system
