// Reading a file, with errors that name it.
#pragma once

#include <filesystem>
#include <functional>
#include <limits>

namespace gpubench::files {

/// As a file's name, it stands for standard input, or standard output.
constexpr const char* standard_stream = "-";

/// How messages name an input.
std::string input_name(const std::filesystem::path& path);

/// Hands a file's bytes to `take`, block by block. Throws bad_input if it cannot be read.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

/// A file's bytes. Throws bad_input if it cannot be read, or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path,
                      std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max());

/// As read_file, for a file of text: one with UTF-16's byte-order mark comes back as UTF-8.
std::string read_text(const std::filesystem::path& path,
                      std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max());

}  // namespace gpubench::files
