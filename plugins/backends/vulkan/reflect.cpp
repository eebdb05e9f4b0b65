// Reads a module's group size, blocks and group memory, which Vulkan leaves callers to get right.
#include <map>

#include "spirv.hpp"

namespace gpubench::vulkan {
namespace {

// Numbers from the SPIR-V specification; glslang's versions install them under different names.
enum opcode : std::uint32_t {
  op_execution_mode = 16,
  op_capability = 17,
  op_type_bool = 20,
  op_type_int = 21,
  op_type_float = 22,
  op_type_vector = 23,
  op_type_matrix = 24,
  op_type_array = 28,
  op_type_struct = 30,
  op_type_pointer = 32,
  op_constant = 43,
  op_spec_constant = 50,
  op_variable = 59,
  op_decorate = 71,
};
enum storage_class : std::uint32_t {
  uniform_constant = 0,
  uniform = 2,
  workgroup = 4,
  push_constant = 9,
  storage_buffer = 12,
};
constexpr std::uint32_t capability_float64 = 10;
constexpr std::uint32_t mode_local_size = 17;
constexpr std::uint32_t decoration_binding = 33;
constexpr std::uint32_t decoration_descriptor_set = 34;
constexpr std::size_t header_words = 5;

using operands = std::span<const std::uint32_t>;

class reader {
 public:
  explicit reader(spirv_module& found) : found_(found) {}

  void read(std::uint32_t code, operands in) {
    switch (code) {
      case op_capability:
        found_.uses_f64 |= in[0] == capability_float64;
        break;
      case op_execution_mode:
        if (in[1] == mode_local_size) {
          found_.interface.group = {in[2], in[3], in[4]};
        }
        break;
      case op_decorate:
        if (in[1] == decoration_binding) {
          bindings_[in[0]] = in[2];
        } else if (in[1] == decoration_descriptor_set && in[2] != 0) {
          refuse("descriptor sets other than 0");
        }
        break;
      case op_constant:
      case op_spec_constant:
        values_[in[1]] = in[2];
        break;
      case op_variable:
        read_variable(in[0], in[1], in[2]);
        break;
      default:
        read_type(code, in);
    }
  }

 private:
  void read_type(std::uint32_t code, operands in) {
    if (code == op_type_bool) {
      bytes_[in[0]] = 4;
    } else if (code == op_type_int || code == op_type_float) {
      bytes_[in[0]] = in[1] / 8;
    } else if (code == op_type_vector || code == op_type_matrix) {
      bytes_[in[0]] = bytes_[in[1]] * in[2];
    } else if (code == op_type_array) {
      bytes_[in[0]] = bytes_[in[1]] * values_[in[2]];
    } else if (code == op_type_pointer) {
      bytes_[in[0]] = bytes_[in[2]];
    } else if (code == op_type_struct) {
      for (const std::uint32_t member : in.subspan(1)) {
        bytes_[in[0]] += bytes_[member];
      }
    }
  }

  void read_variable(std::uint32_t type, std::uint32_t id, std::uint32_t storage) {
    if (storage == workgroup) {
      found_.group_memory_bytes += bytes_[type];
    } else if (storage == uniform || storage == storage_buffer) {
      found_.interface.blocks.push_back({bindings_[id], storage == uniform});
    } else if (storage == push_constant || storage == uniform_constant) {
      refuse(storage == push_constant ? "push constants" : "images and samplers");
    }
  }

  [[noreturn]] static void refuse(const std::string& what) {
    throw unsupported(what + " cannot be bound: make argument i a storage or uniform block at " +
                      "binding i of set 0");
  }

  spirv_module& found_;
  std::map<std::uint32_t, std::uint64_t> bytes_;  ///< of a type, or of what a pointer points to
  std::map<std::uint32_t, std::uint32_t> values_;
  std::map<std::uint32_t, std::uint32_t> bindings_;
};

}  // namespace

void reflect(spirv_module& compiled) {
  reader instructions(compiled);
  for (operands rest = operands(compiled.words).subspan(header_words); !rest.empty();) {
    const std::uint32_t length = rest[0] >> 16U;
    instructions.read(rest[0] & 0xffffU, rest.subspan(1, length - 1));
    rest = rest.subspan(length);
  }
}

}  // namespace gpubench::vulkan
