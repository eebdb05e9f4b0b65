// Turns a function written with Highway into a kernel's CPU entries, among which the backend picks.
// Include it first in a file given to gpubench_add_highway_source, which is then read once for each
// instruction set:
//
//   #include <gpubench/cpp/highway.hpp>
//
//   HWY_BEFORE_NAMESPACE();
//   namespace blur::HWY_NAMESPACE {
//   namespace hn = hwy::HWY_NAMESPACE;
//   void rows(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) { ... }
//   }
//   HWY_AFTER_NAMESPACE();
//
//   #if HWY_ONCE
//   namespace blur {
//   GB_HIGHWAY_ENTRIES(rows)  // defines std::vector<gb_cpu_entry> rows_entries()
//   }
//   #endif
//
// The function must work with any number of lanes from 1. Give its lambdas HWY_ATTR.
// There is no include guard around Highway's headers, as each instruction set needs them afresh.

#ifndef GB_HIGHWAY_ENTRIES

#include <gpubench/cpp/kernel.hpp>

#ifdef GB_COMPILING_SCALAR_ENTRY

#define HWY_COMPILE_ONLY_SCALAR
// The generic entry may be built for Highway's scalar target too, but with vectorisation on.
#define N_SCALAR N_UNVECTORISED
#define GB_HIGHWAY_ENTRIES(name) \
  gb_cpu_function name##_unvectorised() { return &N_UNVECTORISED::name; }

#else

// Only the instruction sets that have a GB_ISA_ name.
#ifdef __x86_64__
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_EMU128 | HWY_AVX2 | HWY_AVX3))
#else
#define HWY_COMPILE_ONLY_STATIC
// For dispatch at run time, Highway 1.0.3 marks all of NEON as needing the AES instructions. Some
// processors lack those, and GCC cannot inline marked functions into an implicit constructor.
#include <hwy/detect_targets.h>
#undef HWY_HAVE_RUNTIME_DISPATCH
#define HWY_HAVE_RUNTIME_DISPATCH 0
#endif

#define GB_HIGHWAY_ENTRIES(name)                                                                 \
  gb_cpu_function name##_unvectorised();                                                         \
  std::vector<gb_cpu_entry> name##_entries() {                                                   \
    std::vector entries{gpubench::cpu_entry(GB_ISA_SCALAR, name##_unvectorised()),               \
                        gpubench::cpu_entry(GB_ISA_GENERIC, &HWY_STATIC_DISPATCH(name)),         \
                        gpubench::cpu_entry(GB_ISA_AVX2, HWY_CHOOSE_AVX2(name)),                 \
                        gpubench::cpu_entry(GB_ISA_AVX512, HWY_CHOOSE_AVX3(name))};              \
    std::erase_if(entries, [](const gb_cpu_entry& entry) { return entry.function == nullptr; }); \
    return entries;                                                                              \
  }

#endif
#endif

// foreach_target.h must come before highway.h.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpubench::HWY_NAMESPACE {

/// Sets target[i] for i in [begin, end). `compute(tag, i)` gives the vector that starts at i.
template <class T, class Compute>
HWY_INLINE void map_elements(T* target, std::uint64_t begin, std::uint64_t end, Compute compute) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<T> whole;
  const std::uint64_t lanes = hn::Lanes(whole);
  std::uint64_t i = begin;
  // Four vectors are computed before the first store, which a compiler must assume to alias them.
  for (; lanes > 1 && i + 4 * lanes <= end; i += 4 * lanes) {
    const auto first = compute(whole, i);
    const auto second = compute(whole, i + lanes);
    const auto third = compute(whole, i + 2 * lanes);
    const auto fourth = compute(whole, i + 3 * lanes);
    hn::StoreU(first, whole, target + i);
    hn::StoreU(second, whole, target + i + lanes);
    hn::StoreU(third, whole, target + i + 2 * lanes);
    hn::StoreU(fourth, whole, target + i + 3 * lanes);
  }
  for (; i + lanes <= end; i += lanes) {
    hn::StoreU(compute(whole, i), whole, target + i);
  }
  const hn::CappedTag<T, 1> single;
  for (; i < end; ++i) {
    hn::StoreU(compute(single, i), single, target + i);
  }
}

}  // namespace gpubench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
