// The values and names of an enum that BOOST_DEFINE_ENUM_CLASS defined.
#pragma once

#include <array>
#include <boost/describe.hpp>
#include <string>

namespace gpubench {

template <class Enum>
constexpr auto enumerators() {
  return []<template <class...> class List, class... Each>(List<Each...>) {
    return std::array{Each::value...};
  }(boost::describe::describe_enumerators<Enum>());
}

template <class Enum>
std::string name_of(Enum value) {
  return boost::describe::enum_to_string(value, "");
}

}  // namespace gpubench
