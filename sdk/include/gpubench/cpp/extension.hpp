// Offering extensions from C++.
#pragma once

#include <gpubench/ext/files.h>

#include <gpubench/cpp/boundary.hpp>
#include <string_view>

namespace gpubench {

/// The id and the table must outlive the plugin: use a literal and a static.
struct extension {
  const char* id;
  const void* table;
};

/// Null unless it is offered. Of two with one id, the first counts.
inline const void* find_table(const std::vector<extension>& offered, std::string_view id) {
  const auto found = std::ranges::find(offered, id, &extension::id);
  return found == offered.end() ? nullptr : found->table;
}

/// Owns a list of paths and its GB_EXT_FILES table, which points into it.
class files_bridge {
 public:
  explicit files_bridge(std::vector<std::string> paths) : paths_(std::move(paths)) {
    for (const std::string& each : paths_) {
      pointers_.push_back(each.c_str());
    }
    view_ = sized(gb_ext_files{.paths = pointers_.data(), .path_count = pointers_.size()});
  }
  files_bridge(const files_bridge&) = delete;
  files_bridge& operator=(const files_bridge&) = delete;
  ~files_bridge() = default;

  [[nodiscard]] extension offer() const { return {.id = GB_EXT_FILES, .table = &view_}; }

 private:
  std::vector<std::string> paths_;
  std::vector<const char*> pointers_;
  gb_ext_files view_{};
};

}  // namespace gpubench
