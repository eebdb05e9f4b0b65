// Numbers as people read them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gpubench::text {

/// Each is 1000 times the one before.
inline constexpr std::array duration_units{"ns", "µs", "ms", "s"};
inline constexpr std::array rate_prefixes{"", "k", "M", "G", "T", "P"};

/// Three significant digits, never in exponent form: "0.0123", "4.50", "1230".
std::string significant(double value);

/// "6.66 µs"
std::string duration(double nanoseconds);

/// "4.24 TB/s" for the unit "B/s": powers of 1000.
std::string rate(double per_second, std::string_view unit);

/// "128 MiB": powers of 1024.
std::string bytes(double count);

/// Exact, and as a config takes it back: "16Mi", "50M", "65537".
std::string size(std::uint64_t count);

}  // namespace gpubench::text
