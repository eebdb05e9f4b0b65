// Writing a command's output without ever damaging what was there.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace gpubench::files {

/// Throws bad_input unless `path` could be written now. Call it before the work.
void require_writable(const std::filesystem::path& path);

/// The name that a write to `path` lands on: the end of its chain of symbolic links, which need not
/// exist. Throws std::system_error.
std::filesystem::path link_target(const std::filesystem::path& path);

/// Whether `path` is a pipe, a device or an open descriptor such as /dev/stdout. Those are written
/// in place, and have no folder of their own.
bool is_stream(const std::filesystem::path& path);

/// Replaces the file atomically; with no path, writes to standard output. Throws std::system_error.
void write_output(const std::optional<std::filesystem::path>& path, std::string_view content);

/// Writes all of `content`. Throws std::system_error that starts with "cannot write `name`".
void write_all(int descriptor, std::string_view content, const std::string& name);

}  // namespace gpubench::files
