// A Vulkan driver that makes lavapipe look like a phone's GPU: Vulkan 1.1, groups of 128, no
// doubles, and memory that the host sees only through a cache which it must flush and invalidate.
#include <dlfcn.h>
#include <glad/vulkan.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace {

struct allocation {
  std::uint64_t bytes = 0;
  std::byte* memory = nullptr;
  std::vector<std::byte> cache;
};

std::map<VkDeviceMemory, allocation> allocations;

/// The function of lavapipe's that `Own` stands in for.
template <auto Own>
decltype(Own) real = nullptr;

template <class Function>
Function lavapipe(const char* name) {
  static void* const library = dlopen("libvulkan_lvp.so", RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(library, name));
}

void lower(VkPhysicalDeviceProperties& properties) {
  properties.apiVersion = VK_API_VERSION_1_1;
  properties.limits.maxComputeWorkGroupInvocations = 128;
  properties.limits.maxComputeWorkGroupSize[0] = 128;
  properties.limits.maxComputeWorkGroupSize[1] = 128;
  properties.limits.maxComputeWorkGroupSize[2] = 64;
}

void lower(VkPhysicalDeviceFeatures& features) { features.shaderFloat64 = VK_FALSE; }

void lower(VkPhysicalDeviceMemoryProperties& memory) {
  for (VkMemoryType& each : memory.memoryTypes) {
    each.propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  }
}

void lower(VkPhysicalDeviceProperties2& all) { lower(all.properties); }
void lower(VkPhysicalDeviceFeatures2& all) { lower(all.features); }
void lower(VkPhysicalDeviceMemoryProperties2& all) { lower(all.memoryProperties); }

template <class Answer>
void query(VkPhysicalDevice device, Answer* answer) {
  real<&query<Answer>>(device, answer);
  lower(*answer);
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
  const VkResult result = real<&allocate>(device, info, callbacks, memory);
  allocations[*memory] = {.bytes = info->allocationSize};
  return result;
}

/// The backend maps only whole allocations.
VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
             VkMemoryMapFlags flags, void** address) {
  const VkResult result = real<&map>(device, memory, offset, size, flags, address);
  allocation& mapped = allocations.at(memory);
  mapped.memory = static_cast<std::byte*>(*address);
  mapped.cache.resize(mapped.bytes);
  *address = mapped.cache.data();
  return result;
}

template <bool Flush>
VkResult synchronise(VkDevice /*device*/, std::uint32_t count, const VkMappedMemoryRange* ranges) {
  for (const VkMappedMemoryRange& range : std::span(ranges, count)) {
    allocation& mapped = allocations.at(range.memory);
    std::byte* cached = &mapped.cache.at(range.offset);
    std::byte* stored = mapped.memory + range.offset;
    std::memcpy(Flush ? stored : cached, Flush ? cached : stored, range.size);
  }
  return VK_SUCCESS;
}

template <auto Own>
PFN_vkVoidFunction stand_in(PFN_vkVoidFunction found) {
  real<Own> = reinterpret_cast<decltype(Own)>(found);
  return reinterpret_cast<PFN_vkVoidFunction>(Own);
}

PFN_vkVoidFunction intercept(std::string_view name, PFN_vkVoidFunction found);

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  return intercept(name, real<&device_function>(device, name));
}

PFN_vkVoidFunction intercept(std::string_view name, PFN_vkVoidFunction found) {
  static const std::map<std::string_view, PFN_vkVoidFunction (*)(PFN_vkVoidFunction)> own{
      {"vkGetPhysicalDeviceProperties", stand_in<&query<VkPhysicalDeviceProperties>>},
      {"vkGetPhysicalDeviceProperties2", stand_in<&query<VkPhysicalDeviceProperties2>>},
      {"vkGetPhysicalDeviceFeatures", stand_in<&query<VkPhysicalDeviceFeatures>>},
      {"vkGetPhysicalDeviceFeatures2", stand_in<&query<VkPhysicalDeviceFeatures2>>},
      {"vkGetPhysicalDeviceMemoryProperties", stand_in<&query<VkPhysicalDeviceMemoryProperties>>},
      {"vkGetPhysicalDeviceMemoryProperties2", stand_in<&query<VkPhysicalDeviceMemoryProperties2>>},
      {"vkGetDeviceProcAddr", stand_in<&device_function>},
      {"vkAllocateMemory", stand_in<&allocate>},
      {"vkMapMemory", stand_in<&map>},
      {"vkFlushMappedMemoryRanges", stand_in<&synchronise<true>>},
      {"vkInvalidateMappedMemoryRanges", stand_in<&synchronise<false>>}};
  return found != nullptr && own.contains(name) ? own.at(name)(found) : found;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the loader looks for these names
extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
  return lavapipe<VkResult (*)(std::uint32_t*)>("vk_icdNegotiateLoaderICDInterfaceVersion")(
      version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  return intercept(
      name, lavapipe<PFN_vkGetInstanceProcAddr>("vk_icdGetInstanceProcAddr")(instance, name));
}
// NOLINTEND(readability-identifier-naming)
