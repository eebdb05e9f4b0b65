// Reading and writing one element of a numeric type, and the poison that marks unwritten ones.
#pragma once

#include <cstddef>
#include <gpubench/cpp/element.hpp>

namespace gpubench::measure {

/// Both are NaN as f16, f32 and f64. They share no byte, so an integer that is never written
/// cannot happen to be right in both checks.
constexpr std::uint32_t first_poison = 0x7ff57ff5;
constexpr std::uint32_t later_poison = 0xfffafffa;

/// It holds every value of every element type exactly.
using number = long double;

number load(const element_type& type, const std::byte* element);
/// An integer must be in range.
void store(const element_type& type, number value, std::byte* element);

/// The index of the first of `count` floating elements that holds a poison, or `count`. An integer
/// may rightly have any bits.
std::uint64_t find_poison(const element_type& type, const std::byte* elements, std::uint64_t count);

}  // namespace gpubench::measure
