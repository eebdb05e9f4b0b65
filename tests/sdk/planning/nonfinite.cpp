// The rules for NaN and infinity, as a program that is built with each compiler's fast maths. It
// prints the rules that are broken.
#include <array>
#include <bit>
#include <cstdio>
#include <gpubench/cpp/verdict.hpp>

namespace {

namespace gb = gpubench;

constexpr std::uint32_t nan = 0x7fc00000;
constexpr std::uint32_t other_nan = 0xffc12345;
constexpr std::uint32_t infinity = 0x7f800000;
constexpr std::uint32_t minus_infinity = 0xff800000;
constexpr std::uint32_t one = 0x3f800000;
constexpr std::uint32_t two = 0x40000000;
constexpr std::uint32_t minus_zero = 0x80000000;

struct rule {
  std::uint32_t actual;
  std::uint32_t reference;
  std::uint32_t tolerance;
  bool compare_passes;
  bool judge_passes;  ///< under a rule that passes anything
};

constexpr std::array<rule, 14> rules{{
    {one, one, 0, true, true},
    {one, two, one, true, true},
    {minus_zero, 0, 0, true, true},
    {one, two, 0, false, true},
    {one, two, nan, false, true},
    {nan, one, one, false, false},
    {nan, one, infinity, false, false},
    {nan, infinity, 0, false, false},
    {nan, nan, 0, true, true},
    {other_nan, nan, nan, true, true},
    {one, nan, infinity, false, true},
    {infinity, infinity, 0, true, true},
    {infinity, minus_infinity, infinity, false, true},
    {infinity, one, infinity, false, true},
}};

/// `read` gives the floats: as constants, which a compiler may fold, or as data.
template <std::size_t Index, class Read>
bool holds(Read read) {
  constexpr rule given = rules[Index];
  const float actual = read(given.actual);
  gb::verdict compared;
  gb::verdict judged;
  gb::verdict indirect;
  compared.compare(0, actual, gb::within(read(given.reference), read(given.tolerance)));
  judged.judge(0, actual, read(given.reference), /*passed=*/true);
  indirect.judge_indirectly(0, actual, /*passed=*/true);
  const bool held = (compared.view().mismatches == 0) == given.compare_passes &&
                    (judged.view().mismatches == 0) == given.judge_passes &&
                    (indirect.view().mismatches == 0) == ((given.actual & nan) != nan);
  if (!held) {
    std::printf("rule %zu is broken\n", Index);
  }
  return held;
}

template <std::size_t... Index>
bool all_hold(std::index_sequence<Index...> /*rules*/) {
  const auto as_constant = [](std::uint32_t bits) { return std::bit_cast<float>(bits); };
  const auto as_data = [](std::uint32_t bits) {
    const volatile std::uint32_t stored = bits;
    return std::bit_cast<float>(+stored);
  };
  return ((holds<Index>(as_constant) && holds<Index>(as_data)) && ...);
}

}  // namespace

int main() { return all_hold(std::make_index_sequence<rules.size()>()) ? 0 : 1; }
