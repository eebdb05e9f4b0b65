// Settings as typed, checked against their declarations, as the axes of a sweep.
#pragma once

#include "config/config.hpp"
#include "protocol/descriptions.hpp"

namespace gpubench::config {

/// Each setting's values, by its declared name.
using axes = std::map<std::string, std::vector<json::scalar>>;

/// An axis for every option, with its default unless it is given, and for each tunable that is
/// given. `optional` overrides `required`, and may hold names that are not declared here.
/// Throws bad_input.
axes read_axes(const std::vector<protocol::option_info>& options,
               const std::vector<protocol::tunable_info>& tunables,
               const std::vector<typed_setting>& required,
               const std::vector<typed_setting>& optional, const std::string& what);

/// A double, which cannot wrap around.
double combination_count(const axes& given);

std::vector<results::setting_map> combinations(const axes& given);

}  // namespace gpubench::config
