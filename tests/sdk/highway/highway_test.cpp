// Each CPU entry of a Highway source runs the instruction set that it is named for.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <ostream>

#include "lib/cpu/processor.hpp"
#include "targets.hpp"

namespace gpubench::test {
namespace {

TEST_CASE("each entry that this processor can run uses its own vectors") {
  const std::map<std::string_view, targets::target> expected{{GB_ISA_SCALAR, {"SCALAR", 1}},
#ifdef __aarch64__
                                                             {GB_ISA_GENERIC, {"NEON", 4}},
#endif
                                                             {GB_ISA_AVX2, {"AVX2", 8}},
                                                             {GB_ISA_AVX512, {"AVX3", 16}}};
  const std::vector<gb_cpu_entry> entries = targets::report_entries();
  for (const cpu::instruction_set& set : cpu::runnable_instruction_sets()) {
    const std::string_view isa = set.name;
    INFO(isa);
    const auto entry = std::ranges::find(entries, isa, &gb_cpu_entry::isa);
    REQUIRE(entry != entries.end());
    targets::target ran{};
    void* argument = &ran;
    const gb_cpu_call call{.arguments = &argument};
    entry->function(&call, 0, 1);
    MESSAGE(isa, " ran ", ran.name, " with ", ran.lanes, " lanes");
    // What x86-64's generic entry gets depends on Highway's version and on the compiler.
    if (const auto wanted = expected.find(isa); wanted != expected.end()) {
      CHECK(ran.name.starts_with(wanted->second.name));
      CHECK(ran.lanes == wanted->second.lanes);
    }
  }
}

}  // namespace
}  // namespace gpubench::test
