#include "library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench::cuda {

library::library(const std::string& file, std::string advice)
    : advice_(std::move(advice)), handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) {
    refuse();
  }
}

void* library::symbol(const char* name) const {
  void* found = dlsym(handle_, name);
  if (found == nullptr) {
    refuse();
  }
  return found;
}

void library::refuse() const { throw unsupported(fmt::format("{}. {}", dlerror(), advice_)); }

}  // namespace gpubench::cuda
