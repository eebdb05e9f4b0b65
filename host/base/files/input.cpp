#include "base/files/input.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "base/text/units.hpp"

namespace gpubench::files {

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
  std::ifstream in(path, std::ios::binary);
  std::array<char, 1U << 16U> block{};
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    take({block.data(), static_cast<std::size_t>(in.gcount())});
  }
  if (!in.eof()) {
    throw bad_input(fmt::format("{}: cannot read it: {}", path.string(), std::strerror(errno)));
  }
}

std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) {
    if (bytes.append(block).size() > max_bytes) {
      throw bad_input(fmt::format("{}: larger than the limit of {}", path.string(),
                                  text::bytes(static_cast<double>(max_bytes))));
    }
  });
  return bytes;
}

}  // namespace gpubench::files
