// Field types with a JSON form of their own. A struct gets one by listing its fields with
// GB_JSON_FIELDS; see reflect.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "base/enums.hpp"

/// Put it after the struct, in its namespace. A trailing `_` is not part of the key.
#define GB_JSON_FIELDS(type, ...) BOOST_DESCRIBE_STRUCT(type, (), (__VA_ARGS__))

namespace gpubench::json {

/// An empty std::optional is written as null; an empty one of these has no key at all.
template <class T>
struct omittable : std::optional<T> {
  using std::optional<T>::optional;
};

/// Any JSON value, kept as its text.
struct raw {
  std::string text = "null";
  bool operator==(const raw&) const = default;
};

/// The value of a parameter or an option.
using scalar = std::variant<std::int64_t, double, std::string>;

/// A whole real as an integer, which is how it reads back from a file, so that the two are equal.
scalar to_scalar(double real);

/// As it stands in ids and tables: a number in its shortest exact form, text as it is.
std::string to_text(const scalar& value);

}  // namespace gpubench::json
