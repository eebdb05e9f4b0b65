// Hashes. They notice change, not forgery.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace gpubench::system {

/// Quick, on all cores, and good only within one process.
std::uint64_t digest(std::span<const std::byte> data);

/// This and hash_file are the same on every machine and in every release.
std::uint64_t hash_text(std::string_view text);

/// "crc64:" and the CRC-64/XZ of the content. Throws bad_input if it cannot be read.
std::string hash_file(const std::filesystem::path& path);

}  // namespace gpubench::system
