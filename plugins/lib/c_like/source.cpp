#include "lib/c_like/source.hpp"

#include <fmt/format.h>

#include <charconv>

#include "frame.inc.h"
#include "lib/kernel_text/defines.hpp"
#include "lib/kernel_text/source_map.hpp"

namespace gpubench::c_like {
namespace {

constexpr std::string_view file_mark = "#line 1 \"";

std::string type_name(const gb_parameter& parameter, std::uint32_t lanes) {
  const std::string scalar = portable_name_of(parameter.element);
  if (lanes > 1) {
    return fmt::format("gb_{}{}", scalar, lanes);
  }
  return parameter.element == GB_U32 ? "gb_uint" : scalar;
}

/// The macros through which frame.inc declares the signature.
std::string signature(const std::vector<gb_parameter>& parameters) {
  std::string declared;
  std::string passed;
  std::string shared;
  std::string wide_types;
  for (const gb_parameter& each : parameters) {
    const std::string type = type_name(each, each.lanes);
    if (each.kind == GB_PARAMETER_SHARED) {
      shared += fmt::format(" gb_each({}, {}, {})", type, each.name, each.length);
      continue;
    }
    passed += fmt::format(" {},", each.name);
    if (each.kind == GB_PARAMETER_VALUE) {
      declared += fmt::format(" const {} {},", type, each.name);
      continue;
    }
    declared += fmt::format(" GB_POINTER({}{}) {},", each.kind == GB_PARAMETER_IN ? "const " : "",
                            type, each.name);
    wide_types += fmt::format("#define gb_four_of_{} {}\n", each.name, type_name(each, 4));
  }
  return fmt::format(
      "#define GB_PARAMETERS{}\n#define GB_ARGUMENTS{}\n#define GB_ARRAYS(gb_each){}\n{}", declared,
      passed, shared, wide_types);
}

/// NVIDIA's OpenCL compiler writes "<kernel>:12:5: error".
std::optional<log_place> find_place(std::string_view message) {
  constexpr std::string_view unnamed = "<kernel>:";
  const std::size_t start = message.find(unnamed);
  if (start == std::string_view::npos) {
    return std::nullopt;
  }
  std::size_t line = 0;
  const char* place = message.data() + start;
  const char* end =
      std::from_chars(place + unnamed.size(), message.data() + message.size(), line).ptr;
  return log_place{.offset = start, .length = static_cast<std::size_t>(end - place), .line = line};
}

}  // namespace

form_kind kind_of(const compilation& request) {
  const std::string_view id = request.form.id;
  return id == GB_FORM_ITEM    ? form_kind::item
         : id == GB_FORM_GROUP ? form_kind::group
                               : form_kind::own;
}

std::string entry_name(const compilation& request) {
  if (kind_of(request) != form_kind::own) {
    return "gb_entry";
  }
  if (request.form.entry == nullptr) {
    throw std::invalid_argument(fmt::format("kernel '{}' names no entry function in its {} form",
                                            request.kernel.name, request.form.id));
  }
  return request.form.entry;
}

std::string with_line_mark(const gb_source& file) {
  std::string name;
  for (const char each : std::string_view(file.name)) {
    name += each == '"' || each == '\\' ? "\\" : "";
    name += each;
  }
  return fmt::format("{}{}\"\n{}\n", file_mark, name, file.text);
}

std::string translate_log(std::string_view text, std::string_view log) {
  source_map origins;
  std::string_view file;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    origins.add(file, "\n", ++number);
    if (line.starts_with(file_mark)) {
      file = line.substr(file_mark.size(), line.size() - file_mark.size() - 1);
      number = 0;
    }
  }
  return origins.translate(log, &find_place);
}

std::string translation_unit(const compilation& request, std::string_view prelude) {
  const std::string constants = defines(request.constants);
  const std::string source = with_line_mark(adopt(request.form.source));
  if (kind_of(request) == form_kind::own) {
    return constants + source;
  }
  // Constants come after the prelude, whose own identifiers they must not replace.
  std::string text = request.group[0] == 0 ? "" : group_defines(request.group);
  text +=
      std::string(prelude) + with_line_mark(frame_inc) + signature(request.parameters) + constants;
  for (const gb_source& header : request.headers) {
    text += with_line_mark(header);
  }
  return text + source + (kind_of(request) == form_kind::group ? "}\n" : "");
}

std::vector<std::uint32_t> piece_arguments(form_kind form, const gb_command& dispatch) {
  if (form == form_kind::own) {
    return {};
  }
  std::vector<std::uint32_t> values(6);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    values[axis] = static_cast<std::uint32_t>(dispatch.first_item[axis]);
    values[3 + axis] = static_cast<std::uint32_t>(dispatch.items[axis]);
  }
  return values;
}

void check_argument_count(std::string_view kernel, std::size_t taken, std::size_t passed) {
  if (taken != passed) {
    throw std::invalid_argument(fmt::format(
        "kernel '{}' takes {} arguments, but its step passes {}", kernel, taken, passed));
  }
}

unsupported too_much_group_memory(std::string_view kernel, std::uint64_t needed_bytes,
                                  std::uint64_t limit_bytes) {
  return unsupported(fmt::format("kernel '{}' needs {} bytes of group memory; the device has {}",
                                 kernel, needed_bytes, limit_bytes));
}

failure compile_failure(std::string_view kernel, std::string_view code, std::string_view log) {
  // NVIDIA's compilers refuse a kernel that needs more group memory than the device has.
  const bool too_large = log.contains("too much shared data");
  return {too_large ? GB_UNSUPPORTED : GB_ERROR,
          fmt::format("kernel '{}' did not compile: {}\n{}", kernel, code, log)};
}

}  // namespace gpubench::c_like
