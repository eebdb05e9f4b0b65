#include "lib/loader/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench {

library::library(const std::string& file, std::string advice)
    : advice_(std::move(advice)), handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) {
    refuse();
  }
}

void* library::symbol(const char* name) const {
  void* found = optional_symbol(name);
  if (found == nullptr) {
    refuse();
  }
  return found;
}

void* library::optional_symbol(const char* name) const { return dlsym(handle_, name); }

void library::refuse() const { throw unsupported(fmt::format("{}. {}", dlerror(), advice_)); }

}  // namespace gpubench
