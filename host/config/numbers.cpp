#include "config/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "base/text/names.hpp"

namespace gpubench::config {
namespace {

constexpr std::uint64_t largest = INT64_MAX;
constexpr std::string_view not_a_count = "is not a number such as 4096, 1e6, 10k or 64Ki";

[[noreturn]] void refuse(std::string_view typed, std::string_view cause) {
  throw bad_input(fmt::format("'{}' {}", typed.substr(0, 80), cause));
}

/// It is what is left of "1,024" once that has been taken for a list.
void refuse_leading_zero(std::string_view typed, std::string_view digits) {
  if (digits.size() > 1 && digits[0] == '0' &&
      std::isdigit(static_cast<unsigned char>(digits[1])) != 0) {
    refuse(typed, "starts with a zero; write numbers without thousands separators");
  }
}

/// How far from a range's end its last step may land, as a ratio, and be meant for that end.
double end_tolerance(double factor) {
  // 2 and 1.5 are meant exactly, while 3.16 or 1.414 stands for a root that has no exact spelling.
  if (std::round(factor * 10) / 10 == factor) {
    return 1;
  }
  // 2.15, for the cube root of 10, is 2% off after three decades. A quarter of a step keeps the
  // steps of a fine range apart.
  return std::min(1.02, std::pow(factor, 0.25));
}

std::uint64_t multiplier(std::string_view typed, const std::string& suffix) {
  constexpr std::string_view prefixes = "kmgt";
  const std::size_t power = suffix.empty() ? 0 : prefixes.find(suffix[0]) + 1;
  const std::string_view rest = std::string_view(suffix).substr(power != 0 ? 1 : 0);
  if (rest == "b" || (power != 0 && rest == "ib")) {
    refuse(typed, "looks like bytes, and this counts items; leave out the B");
  }
  if (!rest.empty() && (power == 0 || rest != "i")) {
    refuse(typed, not_a_count);
  }
  std::uint64_t value = 1;
  for (std::size_t i = 0; i < power; ++i) {
    value *= rest.empty() ? 1000 : 1024;
  }
  return value;
}

}  // namespace

std::uint64_t parse_count(std::string_view typed) {
  const std::string_view digits = text::trimmed(typed);
  if (digits.starts_with('-')) {
    refuse(typed, "is negative");
  }
  refuse_leading_zero(typed, digits);
  if (digits.ends_with(".000") && digits.size() <= sizeof "999.000" - 1) {
    refuse(typed, "is ambiguous; write numbers without thousands separators");
  }
  // Its 64-bit significand holds every count exactly.
  long double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error == std::errc::invalid_argument || !std::isfinite(number)) {
    refuse(typed, not_a_count);
  }
  const std::uint64_t scale = multiplier(typed, text::folded(digits.substr(end - digits.data())));
  number *= scale;
  if (error != std::errc{} || number > largest) {
    refuse(typed, fmt::format("is out of range; the largest is {}", largest));
  }
  const long double rounding =
      scale == 1 ? 0 : number * std::numeric_limits<long double>::epsilon();
  if (std::abs(number - std::round(number)) > rounding) {
    refuse(typed, "is not a whole number");
  }
  return static_cast<std::uint64_t>(std::round(number));
}

std::uint64_t parse_size(std::string_view typed) {
  const std::uint64_t size = parse_count(typed);
  if (size == 0) {
    refuse(typed, "is no size; the smallest is 1");
  }
  return size;
}

std::int64_t parse_integer(std::string_view typed) {
  const std::string_view digits = text::trimmed(typed);
  const bool negative = digits.starts_with('-');
  const auto magnitude = static_cast<std::int64_t>(parse_count(digits.substr(negative ? 1 : 0)));
  return negative ? -magnitude : magnitude;
}

double parse_real(std::string_view typed) {
  const std::string_view digits = text::trimmed(typed);
  refuse_leading_zero(typed, digits);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(number)) {
    refuse(typed, "is not a plain number such as 0.25 or 1e6");
  }
  return number;
}

std::vector<std::uint64_t> size_range(std::uint64_t from, std::uint64_t to, double factor) {
  if (factor <= 1) {
    throw bad_input(fmt::format("the factor must exceed 1, and is {}", factor));
  }
  if (to < from) {
    throw bad_input(fmt::format("the range ends at {}, before it starts at {}", to, from));
  }
  if (const double steps =
          std::log(static_cast<double>(to) / static_cast<double>(from)) / std::log(factor);
      steps >= max_cases) {
    throw bad_input(
        fmt::format("the range has {:.0f} steps, and the limit is {} cases; raise the factor",
                    steps, max_cases));
  }
  std::vector<std::uint64_t> sizes;
  const double tolerance = end_tolerance(factor);
  // NOLINTBEGIN(bugprone-float-loop-counter): the tolerance allows for its rounding
  for (long double size = from;
       std::round(size) <= to || size <= to * static_cast<long double>(tolerance); size *= factor) {
    // NOLINTEND(bugprone-float-loop-counter)
    const bool at_end = !sizes.empty() && size * tolerance >= to;
    const auto rounded = at_end ? to : static_cast<std::uint64_t>(std::round(size));
    if (sizes.empty() || rounded != sizes.back()) {
      sizes.push_back(rounded);
    }
  }
  return sizes;
}

}  // namespace gpubench::config
