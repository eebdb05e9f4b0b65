// The Vulkan C API with results as exceptions and handles that free themselves.
#pragma once

#include <glad/vulkan.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gpubench::vulkan {

/// Throws `device_lost`, `unsupported` for lack of memory, or else a plain error.
void check(VkResult result, std::string_view doing);

template <class Handle>
struct destroyer {
  VkDevice device = nullptr;
  void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*) = nullptr;
  void operator()(Handle handle) const { destroy(device, handle, nullptr); }
};

/// An object of a device, which must outlive it.
template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, destroyer<Handle>>;

/// Calls a vkCreate or vkAllocate function, and pairs its result with `destroy`.
template <class Handle, class Info>
owned<Handle> create(VkDevice device,
                     VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                     void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                     const std::type_identity_t<Info>& info, std::string_view doing) {
  Handle handle = nullptr;
  check(make(device, &info, nullptr, &handle), doing);
  return {handle, {device, destroy}};
}

/// The array from a function that is called once for the count and once for the content.
template <class T, class Function, class... Leading>
std::vector<T> enumerate(Function function, Leading... leading) {
  std::uint32_t count = 0;
  function(leading..., &count, nullptr);
  std::vector<T> found(count);
  function(leading..., &count, found.data());
  found.resize(count);
  return found;
}

template <class Range>
std::uint32_t count_of(const Range& range) {
  return static_cast<std::uint32_t>(range.size());
}

}  // namespace gpubench::vulkan
