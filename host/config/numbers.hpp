// Numbers as people type them. Each function throws bad_input that gives the cause.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gpubench::config {

constexpr std::uint64_t max_cases = 1'000'000;

/// "4096", "4096.0", "1e6", "64Ki", "1.5M": k, M, G and T count in thousands, Ki to Ti in 1024s.
std::uint64_t parse_count(std::string_view typed);

/// A count of at least 1.
std::uint64_t parse_size(std::string_view typed);

/// A count that may be negative.
std::int64_t parse_integer(std::string_view typed);

/// A finite number.
double parse_real(std::string_view typed);

/// `from`, then times `factor`, rounded, for as long as that is within `to`. A step that misses
/// `to` only because the factor was rounded is `to`.
std::vector<std::uint64_t> size_range(std::uint64_t from, std::uint64_t to, double factor);

}  // namespace gpubench::config
