// A library that is loaded at run time, so that a plugin loads without it.
#pragma once

#include <string>

namespace gpubench {

/// It is never unloaded. Throws `unsupported`, ending in `advice`, for whatever is missing.
class library {
 public:
  library(const std::string& file, std::string advice);

  [[nodiscard]] void* symbol(const char* name) const;
  /// Null if the library lacks it.
  [[nodiscard]] void* optional_symbol(const char* name) const;

 private:
  [[noreturn]] void refuse() const;

  std::string advice_;
  void* handle_;
};

}  // namespace gpubench

/// In a struct with a `library from`: a member that is the function of this name. NVIDIA's headers
/// rename functions to their latest versions, so the name is expanded before it becomes text.
#define GB_IMPORT(name) GB_IMPORT_EXACTLY(name)
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define GB_IMPORT_EXACTLY(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(from.symbol(#name))
// NOLINTEND(bugprone-macro-parentheses)
