// Names: matching those that users type, and listing them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/enums.hpp"

namespace gpubench::text {

std::string_view trimmed(std::string_view text);

/// Lower case, with `_` for `-`: equal for all spellings of one name.
std::string folded(std::string_view name);

bool same_name(std::string_view a, std::string_view b);

/// The index of `typed` among `names`, in any spelling.
std::optional<std::size_t> find_name(std::string_view typed, const std::vector<std::string>& names);

/// "unknown workload 'vectoradd'; did you mean 'vector_add'?", or a list where none is near.
std::string unknown_name(std::string_view what, std::string_view typed,
                         const std::vector<std::string>& names);

/// The index of `typed` among `names`; throws bad_input with unknown_name's message.
std::size_t choose(std::string_view what, std::string_view typed,
                   const std::vector<std::string>& names);

template <class Enum>
Enum choose(std::string_view what, std::string_view typed) {
  std::vector<std::string> names;
  for (const Enum each : enumerators<Enum>()) {
    names.push_back(name_of(each));
  }
  return enumerators<Enum>().at(choose(what, typed, names));
}

/// Passes over empty parts.
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// "a, b, c and 7 more"
std::string some_of(std::vector<std::string> names);

/// "1 case", "2 cases"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace gpubench::text
