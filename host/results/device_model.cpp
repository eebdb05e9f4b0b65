#include "results/device_model.hpp"

#include <algorithm>
#include <vector>

#include "base/text/names.hpp"

namespace gpubench::results {
namespace {

bool is_software(std::string_view item) {
  const std::size_t after_digits = item.find_first_not_of("0123456789");
  return item == "radeonsi" || item == "ACO" || item.starts_with("LLVM ") ||
         item.starts_with("DRM ") ||
         (after_digits > 0 && after_digits < item.size() && item[after_digits] == '.');
}

}  // namespace

device_name_parts split_device_name(std::string_view name) {
  const std::size_t open = name.rfind(" (");
  if (open == std::string_view::npos || !name.ends_with(')')) {
    return {.model = std::string(name)};
  }
  const std::size_t close = name.find(')', open);  // not the last if a host GPU's name is quoted
  std::vector<std::string> hardware;
  std::vector<std::string> software;
  for (std::size_t start = open + 2; start <= close;) {
    const std::size_t end = std::min(name.find(',', start), close);
    const std::string_view item = text::trimmed(name.substr(start, end - start));
    (is_software(item) ? software : hardware).emplace_back(item);
    start = end + 1;
  }
  if (software.empty()) {
    return {.model = std::string(name)};
  }
  std::string model(name.substr(0, open));
  model += hardware.empty() ? "" : " (" + text::joined(hardware) + ')';
  return {.model = model.append(name.substr(close + 1)), .software = text::joined(software)};
}

}  // namespace gpubench::results
