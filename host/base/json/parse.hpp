// JSON text to a tree, with exact doubles, no repeated keys, and errors that give the place.
#pragma once

#include <boost/json/value.hpp>
#include <string_view>

#include "base/error.hpp"

namespace gpubench::json {

using boost::json::array;
using boost::json::object;
using boost::json::value;

enum class dialect {
  strict,
  typed_by_hand,  ///< also comments and trailing commas
};

constexpr std::size_t max_depth = 32;

/// Accepts a byte-order mark. Throws bad_input: "line 3, column 3: ...".
value parse(std::string_view text, dialect rules = dialect::strict,
            boost::json::storage_ptr storage = {});

/// "a list", "a number" and so on, for messages.
std::string_view kind_of(const value& given);

}  // namespace gpubench::json
