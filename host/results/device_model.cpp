#include "results/device_model.hpp"

#include <algorithm>
#include <vector>

#include "base/text/names.hpp"

namespace gpubench::results {
namespace {

bool is_version(std::string_view item) {
  const std::size_t after_digits = item.find_first_not_of("0123456789");
  return item.starts_with("LLVM ") || item.starts_with("DRM ") ||
         (after_digits > 0 && after_digits < item.size() && item[after_digits] == '.');
}

}  // namespace

std::string device_model(std::string_view name) {
  const std::size_t open = name.rfind(" (");
  if (open == std::string_view::npos || !name.ends_with(')')) {
    return std::string(name);
  }
  std::vector<std::string> kept;
  for (std::size_t start = open + 2; start < name.size();) {
    const std::size_t end = std::min(name.find(',', start), name.size() - 1);
    if (const std::string_view item = text::trimmed(name.substr(start, end - start));
        !is_version(item)) {
      kept.emplace_back(item);
    }
    start = end + 1;
  }
  return std::string(name.substr(0, open)) + (kept.empty() ? "" : " (" + text::joined(kept) + ')');
}

}  // namespace gpubench::results
