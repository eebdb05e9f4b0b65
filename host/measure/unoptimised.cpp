#include "measure/unoptimised.hpp"

#include <gpubench/ext/native.h>

#include <algorithm>
#include <cstring>
#include <gpubench/cpp/boundary.hpp>

namespace gpubench::measure {
namespace {

using namespace std::string_view_literals;

/// A place in a function's frame.
struct stack_slot {
  std::uint32_t base_register;
  std::int32_t offset_bytes;
  bool operator==(const stack_slot&) const = default;
};
using argument_slots = std::array<stack_slot, 3>;

template <class T>
T read(const unsigned char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

namespace x86_64 {

/// The length of an instruction that only sets up a frame; 0 for any other.
std::size_t frame_setup_bytes(const unsigned char* code) {
  struct encoding {
    std::string_view start;
    std::size_t operand_bytes = 0;
  };
  static constexpr std::array<encoding, 22> known{{
      {"\xf3\x0f\x1e\xfa"},         // endbr64
      {"\x55"},                     // push rbp
      {"\x53"},                     // push rbx
      {"\x41\x52"},                 // push r10
      {"\x41\x54"},                 // push r12
      {"\x41\x55"},                 // push r13
      {"\x41\x56"},                 // push r14
      {"\x41\x57"},                 // push r15
      {"\x48\x89\xe5"},             // mov rbp, rsp
      {"\x48\x89\xe3"},             // mov rbx, rsp
      {"\x48\x83\xec", 1},          // sub rsp, n
      {"\x48\x81\xec", 4},          // sub rsp, n
      {"\x48\x83\xc4\x80"},         // add rsp, -128
      {"\x48\x83\xe4", 1},          // and rsp, n
      {"\x48\x81\xe4", 4},          // and rsp, n
      {"\x4c\x8d\x54\x24\x08"},     // lea r10, [rsp + 8]
      {"\x41\xff\x72\xf8"},         // push [r10 - 8]
      {"\x48\x83\x0c\x24\x00"sv},   // or [rsp], 0: a stack probe
      {"\x48\xc7\x04\x24", 4},      // mov [rsp], 0: likewise
      {"\x64\x48\x8b\x04\x25", 4},  // mov rax, fs:[n]: the stack protector's canary
      {"\x48\x89\x45\xf8"},         // mov [rbp - 8], rax: likewise
      {"\x48\x89\x84\x24", 4},      // mov [rsp + n], rax: likewise
  }};
  const auto* found = std::ranges::find_if(known, [&](const encoding& each) {
    return std::ranges::all_of(each.start, [at = code](char byte) mutable {
      return *at++ == static_cast<unsigned char>(byte);
    });
  });
  return found == known.end() ? 0 : found->start.size() + found->operand_bytes;
}

/// A 64-bit instruction whose operand is a slot.
struct frame_access {
  unsigned opcode;
  unsigned other_register;
  stack_slot slot;
  std::size_t bytes;
};

std::optional<frame_access> decode(const unsigned char* code) {
  constexpr unsigned rbx = 3;  // the base of an aligned frame of variable size
  constexpr unsigned rsp = 4;
  constexpr unsigned rbp = 5;
  if ((code[0] & 0xfbU) != 0x48) {  // REX.W, with or without REX.R
    return std::nullopt;
  }
  const unsigned mode = code[2] >> 6U;
  const unsigned base = code[2] & 7U;
  const bool on_stack = base == rsp ? code[3] == 0x24 : (base == rbp || base == rbx) && mode != 0;
  if (mode == 3 || !on_stack) {
    return std::nullopt;
  }
  const std::size_t head_bytes = base == rsp ? 4 : 3;
  const std::int32_t offset_bytes = mode == 2   ? read<std::int32_t>(code + head_bytes)
                                    : mode == 1 ? std::int32_t{read<std::int8_t>(code + head_bytes)}
                                                : 0;
  return frame_access{.opcode = code[1],
                      .other_register = (code[0] & 4U) * 2 + (code[2] >> 3U & 7U),
                      .slot = {base, offset_bytes},
                      .bytes = head_bytes + (mode == 2 ? 4 : mode)};
}

constexpr unsigned store = 0x89;
constexpr unsigned load = 0x8b;
constexpr unsigned take_address = 0x8d;

bool is_call(const unsigned char* code) {
  const bool indirect = code[0] == 0xff && (code[1] == 0x15 || (code[1] & 0xf8U) == 0xd0);
  const bool is_offset = (code[-1] & 0xc7U) == 0x45;  // as in [rbp - 24]
  return indirect || (code[0] == 0xe8 && !is_offset);
}

/// An optimiser too keeps an argument in the frame, across a call or once its address is taken.
/// Instructions other than accesses to the frame are passed over byte by byte.
bool is_loaded_first(const unsigned char* code, stack_slot slot) {
  constexpr std::size_t window_bytes = 96;
  for (std::size_t at = 0; at < window_bytes && !is_call(code + at);) {
    const auto access = decode(code + at);
    const bool is_move = access && (access->opcode == store || access->opcode == load ||
                                    access->opcode == take_address);
    if (is_move && access->slot == slot) {
      return access->opcode == load;
    }
    at += is_move ? access->bytes : 1;
  }
  return false;
}

}  // namespace x86_64

namespace aarch64 {

constexpr std::size_t instruction_bytes = 4;

bool is_branch(std::uint32_t word) {
  const bool hint = word >> 12U == 0xd5032;  // such as bti and paciasp
  return (word >> 26U & 7U) == 5 && !hint;
}

enum class direction : std::uint32_t { store, load };

/// The slot that a 64-bit register is moved to or from.
std::optional<stack_slot> slot_of(std::uint32_t word, direction way) {
  constexpr std::uint32_t frame_pointer = 29;
  constexpr std::uint32_t stack_pointer = 31;
  const std::uint32_t base = word >> 5U & 31U;
  if ((base != frame_pointer && base != stack_pointer) ||
      (word >> 22U & 3U) != static_cast<std::uint32_t>(way)) {
    return std::nullopt;
  }
  if (word >> 24U == 0xf9) {  // str and ldr
    return stack_slot{base, static_cast<std::int32_t>(word >> 10U & 0xfffU) * 8};
  }
  if ((word & 0xff200c00U) == 0xf8000000U) {  // stur and ldur
    return stack_slot{base, static_cast<std::int32_t>(word << 11U) >> 23};
  }
  return std::nullopt;
}

}  // namespace aarch64

template <class Function>
bool looks_unoptimised(Function* function) {
  [[maybe_unused]] const auto* code = reinterpret_cast<const unsigned char*>(function);
#if defined(__x86_64__)
  return code != nullptr && looks_unoptimised_x86_64(code);
#elif defined(__aarch64__)
  return code != nullptr && looks_unoptimised_aarch64(code);
#else
  return false;
#endif
}

}  // namespace

bool looks_unoptimised_x86_64(const unsigned char* code) {
  while (const std::size_t bytes = x86_64::frame_setup_bytes(code)) {
    code += bytes;
  }
  constexpr std::array<unsigned, 3> argument_registers{7, 6, 2};  // rdi, rsi, rdx
  argument_slots slots{};
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto access = x86_64::decode(code);
    if (!access || access->opcode != x86_64::store ||
        access->other_register != argument_registers[i]) {
      return false;
    }
    slots[i] = access->slot;
    code += access->bytes;
  }
  return std::ranges::any_of(slots,
                             [&](stack_slot slot) { return x86_64::is_loaded_first(code, slot); });
}

bool looks_unoptimised_aarch64(const unsigned char* code) {
  constexpr std::size_t window_instructions = 40;
  argument_slots slots{};
  std::size_t stored = 0;
  for (std::size_t i = 0; i < window_instructions; ++i) {
    const auto word = read<std::uint32_t>(code + i * aarch64::instruction_bytes);
    if (aarch64::is_branch(word)) {
      return false;
    }
    if (stored < slots.size()) {
      const auto slot = aarch64::slot_of(word, aarch64::direction::store);
      if (slot && (word & 31U) == stored) {  // x0, x1, x2
        slots[stored++] = *slot;
      }
    } else if (const auto slot = aarch64::slot_of(word, aarch64::direction::load);
               slot && std::ranges::contains(slots, *slot)) {
      return true;
    }
  }
  return false;
}

bool is_cpu_call(const planned_step& step) {
  return step.kind == GB_STEP_EXTENSION && std::string_view(step.extension_id) == GB_NATIVE_CPU;
}

bool runs_unoptimised_code(const planned_step& step, std::string_view isa) {
  if (is_cpu_call(step)) {
    return looks_unoptimised(adopt(static_cast<const gb_native_step*>(step.extension)).call);
  }
  const auto entries = adopt(step.form.cpu_entries, step.form.cpu_entry_count);
  const auto is_unoptimised = [](const gb_cpu_entry& each) {
    return looks_unoptimised(each.function);
  };
  const auto chosen = std::ranges::find(entries, isa, &gb_cpu_entry::isa);
  return chosen != entries.end() ? is_unoptimised(*chosen)
                                 : std::ranges::any_of(entries, is_unoptimised);
}

}  // namespace gpubench::measure
