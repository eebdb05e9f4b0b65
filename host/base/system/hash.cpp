#include "base/system/hash.hpp"

#include <fmt/format.h>
#include <gpubench/random.h>

#include <boost/crc.hpp>

#include "base/files/input.hpp"

namespace gpubench::system {
namespace {

using crc64 = boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX, UINT64_MAX, true, true>;

}  // namespace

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
