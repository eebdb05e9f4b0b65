// Recognising code that was built without optimisation. Only the machine code can tell, since a
// plugin may come from any headers and any build system, and its files from different options.
#pragma once

#include "measure/plan.hpp"

namespace gpubench::measure {

/// Whether a function of three pointers or 64-bit integers begins as GCC and Clang make it at -O0:
/// it stores them to its frame in order, then loads one back before any call, which no optimiser
/// would. The tests err towards false.
bool looks_unoptimised_x86_64(const unsigned char* code);
bool looks_unoptimised_aarch64(const unsigned char* code);

/// Whether a step calls such a function on the processor. `isa` names the CPU entry that the
/// backend chose; where it names none, any entry counts.
bool runs_unoptimised_code(const planned_step& step, std::string_view isa = "");

/// Whether a step is a native call whose work is done on the processor.
bool is_cpu_call(const planned_step& step);

}  // namespace gpubench::measure
