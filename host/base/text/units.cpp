#include "base/text/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace gpubench::text {
namespace {

std::string scaled(double value, double step, std::span<const char* const> units,
                   std::string_view suffix = "") {
  if (!std::isfinite(value)) {
    return "-";
  }
  std::size_t unit = 0;
  for (; std::abs(value) >= 999.5 && unit + 1 < units.size(); ++unit) {
    value /= step;
  }
  return fmt::format("{} {}{}", significant(value), units[unit], suffix);
}

}  // namespace

std::string significant(double value) {
  if (!std::isfinite(value)) {
    return "-";
  }
  if (value == 0) {
    return "0";
  }
  constexpr double rounds_up = 1000 / 999.5;
  const int digits = static_cast<int>(std::floor(std::log10(std::abs(value) * rounds_up))) + 1;
  return fmt::format("{:.{}f}", value, std::clamp(3 - digits, 0, 12));
}

std::string duration(double nanoseconds) { return scaled(nanoseconds, 1000, duration_units); }

std::string rate(double per_second, std::string_view unit) {
  return scaled(per_second, 1000, rate_prefixes, unit);
}

std::string bytes(double count) {
  if (count < 1000) {
    return fmt::format("{:.0f} B", count);
  }
  return scaled(count, 1024, std::array{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
}

std::string size(std::uint64_t count) {
  constexpr std::array<std::pair<std::uint64_t, const char*>, 6> suffixes{{{1U << 30U, "Gi"},
                                                                           {1'000'000'000, "G"},
                                                                           {1U << 20U, "Mi"},
                                                                           {1'000'000, "M"},
                                                                           {1000, "k"},
                                                                           {1U << 10U, "Ki"}}};
  for (const auto& [factor, suffix] : suffixes) {
    if (count != 0 && count % factor == 0) {
      return fmt::format("{}{}", count / factor, suffix);
    }
  }
  return std::to_string(count);
}

}  // namespace gpubench::text
