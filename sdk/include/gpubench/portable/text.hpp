// Compiles portable text as the body of a struct. Each line of the signature becomes a member whose
// initialiser asks a binder for its value, so one pass over the members either binds a call's
// arguments or writes down the signature. Only code that gpubench_add_kernel generates includes it.
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <gpubench/cpp/element.hpp>
#include <gpubench/portable/atomics.hpp>

namespace gpubench::portable {

/// Takes a call's arguments in slot order.
class call_binder {
 public:
  explicit call_binder(const gb_cpu_call* call) : call_(call) {}

  template <class T>
  GB_INLINE T* buffer(gb_parameter_kind /*kind*/, const char* /*name*/) {
    return static_cast<T*>(call_->arguments[slot_++]);
  }
  template <class T>
  GB_INLINE T value(const char* /*name*/) {
    T copy;
    __builtin_memcpy(&copy, call_->arguments[slot_++], sizeof(T));
    return copy;
  }
  int constant(const char* name, int initial, const char* /*text*/) const {
    for (std::uint64_t i = 0; i < call_->constant_count; ++i) {
      const gb_constant* each = GB_AT(gb_constant, call_->constants, i);
      if (__builtin_strcmp(each->name, name) == 0) {
        return static_cast<int>(each->integer);
      }
    }
    return initial;
  }

 private:
  const gb_cpu_call* call_;
  std::uint32_t slot_ = 0;
};

/// Writes down the parameters and the constants with their defaults.
// NOLINTBEGIN(*-avoid-c-arrays): this header stays light, as every kernel compiles it
struct signature_binder {
  static constexpr std::uint64_t capacity = 64;
  gb_parameter parameters[capacity] = {};
  std::uint64_t parameter_count = 0;
  gb_constant constants[capacity] = {};
  std::uint64_t constant_count = 0;

  template <class T>
  constexpr T* buffer(gb_parameter_kind kind, const char* name, const char* length = nullptr) {
    using plain = std::remove_const_t<T>;
    constexpr gb_element element = element_of<decltype(lane<0>(plain{}))>;
    static_assert(find_element(element)->portable_name != nullptr,
                  "portable text has int, gb_uint, float, double and their vectors");
    parameters[parameter_count++] = {sizeof(gb_parameter), kind,  name, element,
                                     lane_count<plain>,    length};
    return nullptr;
  }
  template <class T>
  constexpr T value(const char* name) {
    static_assert(lane_count<T> == 1, "GB_VALUE takes a scalar");
    buffer<T>(GB_PARAMETER_VALUE, name);
    return {};
  }
  constexpr int constant(const char* name, int initial, const char* text) {
    constants[constant_count++] = {sizeof(gb_constant), name, text, initial};
    return initial;
  }
};
// NOLINTEND(*-avoid-c-arrays)

template <template <class> class Text>
constexpr signature_binder signature_of() {
  return Text<signature_binder>{}.gb_binder;
}

/// Runs items [begin, end) of a call, row by row.
template <template <class> class Text>
GB_INLINE void run_items(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const Text<call_binder> text{call_binder(call)};
  const std::uint64_t width = call->items[0];
  const auto first = static_cast<gb_uint>(call->first_item[0]);
  while (begin < end) {
    const std::uint64_t row = begin < width ? 0 : begin / width;
    const std::uint64_t plane = row == 0 ? 0 : row / call->items[1];
    const auto y = static_cast<gb_uint>(call->first_item[1] + row - plane * call->items[1]);
    const auto z = static_cast<gb_uint>(call->first_item[2] + plane);
    const std::uint64_t stop = gb_min(end, (row + 1) * width);
    const auto last = static_cast<gb_uint>(stop - row * width);
    for (auto slot = static_cast<gb_uint>(begin - row * width); slot < last; ++slot) {
      text.gb_run(first + slot, y, z, slot);
    }
    begin = stop;
  }
}

#ifdef GB_COMPILING_GROUP_KERNEL
// Not macros, so that the length of a shared array keeps them as names.
constexpr int GB_GROUP_X = 64;
constexpr int GB_GROUP_Y = 1;
constexpr int GB_GROUP_Z = 1;
#endif

}  // namespace gpubench::portable

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define GB_TEXT_OF(...) #__VA_ARGS__
#define GB_BUFFER(kind, type, name) type* const name = gb_binder.template buffer<type>(kind, #name);
#define GB_IN(type, name) GB_BUFFER(GB_PARAMETER_IN, const type, name)
#define GB_OUT(type, name) GB_BUFFER(GB_PARAMETER_OUT, type, name)
#define GB_INOUT(type, name) GB_BUFFER(GB_PARAMETER_INOUT, type, name)
#define GB_VALUE(type, name) const type name = gb_binder.template value<type>(#name);
#define GB_FUNCTION GB_INLINE static
#define GB_F64(literal) literal
#define GB_UNROLL

#ifdef GB_COMPILING_GROUP_KERNEL
// Group text never runs as C++. It is compiled for its signature, and to find mistakes early.
#define GB_CONSTANT(name, initial)     \
  static constexpr int name = initial; \
  const int gb_constant_##name = gb_binder.constant(#name, initial, GB_TEXT_OF(initial));
#define GB_SHARED(type, name, length) \
  type* const name =                  \
      gb_binder.template buffer<type>(GB_PARAMETER_SHARED, #name, GB_TEXT_OF(length));
#define gb_barrier() static_cast<void>(0)
#define GB_GROUP_KERNEL                                                                   \
  void gb_run(gb_uint gb_item, gb_uint gb_item_y, gb_uint gb_item_z, gb_uint gb_slot,     \
              gb_uint gb_local, gb_uint gb_local_y, gb_uint gb_local_z, gb_uint gb_group, \
              gb_uint gb_group_y, gb_uint gb_group_z) const
#else
#define GB_CONSTANT(name, initial) \
  const int name = gb_binder.constant(#name, initial, GB_TEXT_OF(initial));
#define GB_ITEM_KERNEL                                                                          \
  GB_INLINE void gb_run(gb_uint gb_item, gb_uint gb_item_y, gb_uint gb_item_z, gb_uint gb_slot) \
      const
#endif
// NOLINTEND(bugprone-macro-parentheses)
