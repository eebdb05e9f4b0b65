// Writing a command's output without ever damaging what was there.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace gpubench::files {

/// Throws bad_input unless `path` could be written now. Call it before the work.
void require_writable(const std::filesystem::path& path);

/// Throws bad_input if writing `output` would destroy `input`.
void require_other_file(const std::filesystem::path& output, const std::filesystem::path& input);

/// Whether `path` is a pipe or a device, which is written in place and has no folder of its own.
bool is_stream(const std::filesystem::path& path);

/// Replaces the file atomically; with no path, writes to standard output. Throws std::system_error.
void write_output(const std::optional<std::filesystem::path>& path, std::string_view content);

/// Writes all of `content`. Throws std::system_error that starts with "cannot write `name`".
void write_all(int descriptor, std::string_view content, const std::string& name);

}  // namespace gpubench::files
