#include "base/system/hash.hpp"

#include <fmt/format.h>
#include <gpubench/random.h>

#include <atomic>
#include <boost/crc.hpp>

#include "base/files/input.hpp"
#include "base/system/parallel.hpp"

namespace gpubench::system {
namespace {

using crc64 = boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX, UINT64_MAX, true, true>;

}  // namespace

std::uint64_t digest(std::span<const std::byte> data) {
  constexpr std::uint64_t bytes_per_thread = 4U << 20U;
  std::atomic<std::uint64_t> sum = 0;
  for_each_range(data.size(), bytes_per_thread, [&](std::uint64_t begin, std::uint64_t end) {
    const std::string_view part(reinterpret_cast<const char*>(&data[begin]), end - begin);
    sum += std::hash<std::string_view>()(part) * (2 * begin + 1);
  });
  return sum;
}

std::uint64_t hash_text(std::string_view text) {
  crc64 sum;
  sum.process_bytes(text.data(), text.size());
  return gb_random_mix(sum.checksum());
}

std::string hash_file(const std::filesystem::path& path) {
  crc64 sum;
  files::read_blocks(
      path, [&](std::string_view block) { sum.process_bytes(block.data(), block.size()); });
  return fmt::format("crc64:{:016x}", sum.checksum());
}

}  // namespace gpubench::system
