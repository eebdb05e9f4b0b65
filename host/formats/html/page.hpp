// One HTML file from a page's data and scripts. The page builds itself from the data, by
// textContent alone, so no user's text is ever parsed as markup.
#pragma once

#include <vector>

#include "base/json/parse.hpp"

namespace gpubench::formats {

/// `scripts` follow view.js and charts.js, in one module.
std::string pack_page(json::object data, std::vector<std::string> scripts);

}  // namespace gpubench::formats
