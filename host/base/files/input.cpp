#include "base/files/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>

#include "base/error.hpp"
#include "base/files/descriptor.hpp"
#include "base/text/units.hpp"

namespace gpubench::files {

std::string input_name(const std::filesystem::path& path) {
  return path == standard_stream ? "standard input" : path.string();
}

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
  const descriptor file(path == standard_stream ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1U << 16U> block{};
  for (ssize_t count = -1; count != 0;) {
    count = file.is_open() ? read(file.get(), block.data(), block.size()) : -1;
    if (count > 0) {
      take({block.data(), static_cast<std::size_t>(count)});
    } else if (count < 0 && (errno != EINTR || !file.is_open())) {
      const char* cause = std::strerror(errno);
      throw bad_input(fmt::format("{}: cannot read it: {}", input_name(path), cause));
    }
  }
}

std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) {
    if (bytes.append(block).size() > max_bytes) {
      throw bad_input(fmt::format("{}: larger than the limit of {}", input_name(path),
                                  text::bytes(static_cast<double>(max_bytes))));
    }
  });
  return bytes;
}

std::string read_text(const std::filesystem::path& path, std::uint64_t max_bytes) {
  std::string bytes = read_file(path, max_bytes);
  const bool big_endian = bytes.starts_with("\xfe\xff");
  if (!big_endian && !bytes.starts_with("\xff\xfe")) {
    return bytes;
  }
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto byte = [&](bool second) {
      return static_cast<unsigned char>(bytes[second ? i + 1 : i]);
    };
    units += static_cast<char16_t>(byte(!big_endian) << 8U | byte(big_endian));
  }
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    throw bad_input(input_name(path) + ": its UTF-16 text is damaged; save it again");
  }
}

}  // namespace gpubench::files
