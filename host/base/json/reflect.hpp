// Converts between JSON trees and structs that list their fields with GB_JSON_FIELDS.
#pragma once

#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/members.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <chrono>
#include <limits>

#include "base/json/types.hpp"
#include "base/json/write.hpp"

namespace gpubench::json {

/// A value of the wrong type or range. `path` grows as the error leaves each level.
struct mismatch : std::runtime_error {
  using runtime_error::runtime_error;
  std::string path;
};

namespace detail {

template <class T>
concept optional_like = requires(T given) { given.has_value(); };
template <class T>
concept map_like = requires { typename T::mapped_type; };
template <class T>
concept duration_like = requires { typename T::period; };
template <class T>
concept text_like = std::is_convertible_v<T, std::string>;
template <class T>
concept list_like = requires(T& list) { std::begin(list); };

template <class T>
inline constexpr bool is_omittable = false;
template <class T>
inline constexpr bool is_omittable<omittable<T>> = true;

template <class T, class Visit>
void for_each_field(T& record, const Visit& visit) {
  using fields =
      boost::describe::describe_members<std::remove_const_t<T>, boost::describe::mod_public>;
  boost::mp11::mp_for_each<fields>([&](auto field) {
    const std::string_view name = field.name;
    visit(name.substr(0, name.size() - name.ends_with('_')), record.*field.pointer);
  });
}

[[noreturn]] inline void refuse(std::string_view wanted, const value& given) {
  throw mismatch("expected " + std::string(wanted) + ", found " + std::string(kind_of(given)));
}

template <class T>
const T& require(const T* found, std::string_view wanted, const value& given) {
  if (found == nullptr) {
    refuse(wanted, given);
  }
  return *found;
}

}  // namespace detail

template <class T>
value to_value(const T& source) {
  if constexpr (std::is_arithmetic_v<T>) {
    return source;
  } else if constexpr (std::is_enum_v<T>) {
    return to_value(name_of(source));
  } else if constexpr (detail::text_like<T>) {
    return boost::json::string(std::string(source));
  } else if constexpr (std::is_same_v<T, raw>) {
    return parse(source.text);
  } else if constexpr (std::is_same_v<T, scalar>) {
    return std::visit([](const auto& held) { return to_value(held); }, source);
  } else if constexpr (detail::duration_like<T>) {
    return source.count();
  } else if constexpr (detail::optional_like<T>) {
    return source ? to_value(*source) : value();
  } else if constexpr (detail::map_like<T>) {
    object fields;
    for (const auto& [key, item] : source) {
      fields.emplace(to_value(key).get_string(), to_value(item));
    }
    return fields;
  } else if constexpr (detail::list_like<T>) {
    array items;
    for (const auto& item : source) {
      items.push_back(to_value(item));
    }
    return items;
  } else {
    object fields;
    detail::for_each_field(source, [&]<class Field>(std::string_view key, const Field& field) {
      if constexpr (detail::is_omittable<Field>) {
        if (!field) {
          return;
        }
      }
      fields.emplace(key, to_value(field));
    });
    return fields;
  }
}

template <class T>
void read_into(const value& given, T& target);

namespace detail {

template <class T, class Place>
void read_at(const Place& place, const value& given, T& target) {
  try {
    read_into(given, target);
  } catch (mismatch& error) {
    if constexpr (std::is_integral_v<Place>) {
      error.path.insert(0, '[' + std::to_string(place) + ']');
    } else {
      error.path.insert(0, '.' + std::string(place));
    }
    throw;
  }
}

/// False for a name that the enum lacks.
template <class T>
bool read_key(const std::string& name, T& key) {
  if constexpr (std::is_enum_v<T>) {
    return boost::describe::enum_from_string(name.c_str(), key);
  } else {
    key = name;
    return true;
  }
}

template <class T>
T read_number(const value& given) {
  if (std::is_floating_point_v<T> && given.is_null()) {
    return std::numeric_limits<T>::quiet_NaN();
  }
  boost::system::error_code code;
  const T number = given.to_number<T>(code);
  if (code) {
    refuse(std::is_floating_point_v<T> ? "a number" : "a whole number in range", given);
  }
  return number;
}

template <class T>
void read_list(const value& given, T& target) {
  const array& items = require(given.if_array(), "a list", given);
  if constexpr (requires { target.resize(0); }) {
    target.resize(items.size());
  } else if (items.size() != std::size(target)) {
    throw mismatch("expected a list of " + std::to_string(std::size(target)));
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    read_at(i, items[i], target[i]);
  }
}

}  // namespace detail

/// A missing key leaves its field as it is, and an unknown key is passed over, so that a format can
/// gain keys. Null reads as NaN into a double. Throws mismatch.
template <class T>
void read_into(const value& given, T& target) {
  using detail::require;
  if constexpr (std::is_same_v<T, bool>) {
    target = require(given.if_bool(), "true or false", given);
  } else if constexpr (std::is_arithmetic_v<T>) {
    target = detail::read_number<T>(given);
  } else if constexpr (std::is_enum_v<T>) {
    const char* name = require(given.if_string(), "text", given).c_str();
    if (!detail::read_key(name, target)) {
      throw mismatch("unknown value '" + std::string(name) + "'");
    }
  } else if constexpr (detail::text_like<T>) {
    target = std::string_view(require(given.if_string(), "text", given));
  } else if constexpr (std::is_same_v<T, raw>) {
    target.text = write(given);
  } else if constexpr (std::is_same_v<T, scalar>) {
    target = given.is_string()  ? scalar(std::string(given.get_string()))
             : given.is_int64() ? scalar(given.get_int64())
                                : scalar(detail::read_number<double>(given));
  } else if constexpr (detail::duration_like<T>) {
    target = T(detail::read_number<typename T::rep>(given));
  } else if constexpr (detail::optional_like<T>) {
    if (given.is_null()) {
      target.reset();
    } else {
      read_into(given, target.emplace());
    }
  } else if constexpr (detail::map_like<T>) {
    for (const auto& field : require(given.if_object(), "an object", given)) {
      if (typename T::key_type key{}; detail::read_key(std::string(field.key()), key)) {
        detail::read_at(field.key(), field.value(), target[key]);
      }
    }
  } else if constexpr (detail::list_like<T>) {
    detail::read_list(given, target);
  } else {
    const object& fields = require(given.if_object(), "an object", given);
    detail::for_each_field(target, [&](std::string_view key, auto& field) {
      if (const value* found = fields.if_contains(key)) {
        detail::read_at(key, *found, field);
      }
    });
  }
}

/// Throws bad_input with the key path.
template <class T>
T from_value(const value& given) {
  T target{};
  try {
    read_into(given, target);
  } catch (const mismatch& error) {
    const std::string path = error.path.substr(error.path.starts_with('.'));
    throw bad_input((path.empty() ? "" : path + ": ") + error.what());
  }
  return target;
}

}  // namespace gpubench::json
