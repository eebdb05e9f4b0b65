#include "lib/glsl/shader.hpp"

#include <fmt/format.h>

#include <charconv>
#include <gpubench/cpp/limits.hpp>
#include <set>
#include <thread>

#include "lib/glsl/es_consts.hpp"
#include "lib/glsl/f64_literals.hpp"
#include "lib/kernel_text/defines.hpp"
#include "prelude.glsl.h"
#include "sine.glsl.h"

namespace gpubench::glsl {
namespace {

constexpr std::string_view generated = "<signature>";

std::string type_name(gb_element element, std::uint32_t lanes) {
  std::string scalar = portable_name_of(element);
  if (lanes == 1) {
    return scalar;
  }
  return fmt::format("{}vec{}", element == GB_F32 ? "" : scalar.substr(0, 1), lanes);
}

bool is_buffer(const gb_parameter& parameter) { return parameter.kind <= GB_PARAMETER_INOUT; }

/// Whether the kernel's text holds `words`, white space aside.
bool mentions(const compilation& request, std::string_view words) {
  std::string text = request.form.source->text;
  for (const gb_source& header : request.headers) {
    text += header.text;
  }
  for (const gb_constant& constant : request.constants) {
    text += constant.text;
  }
  std::erase_if(text, [](char each) { return each == ' ' || each == '\n'; });
  return text.contains(words);
}

/// Whether gb_load4 or gb_store4 may be used on a buffer: any call counts, or else only one that
/// names it outright.
bool has_wide_access(const compilation& request, const gb_parameter& buffer, bool outright) {
  const std::string argument = outright ? fmt::format("({},", buffer.name) : "";
  return is_buffer(buffer) && buffer.lanes == 1 &&
         (mentions(request, "gb_load4" + argument) || mentions(request, "gb_store4" + argument));
}

/// The buffers that get a second block, of vectors. GL counts it against its limit of blocks, which
/// may be as low as 4; where that is too few for all, it goes to those that a call names outright.
std::set<std::string_view> wide_views(const compilation& request, api target,
                                      const gb_device& device) {
  const std::uint64_t buffers = std::ranges::count_if(request.parameters, is_buffer);
  const std::uint64_t limit = target == api::vulkan ? 0 : device.max_buffer_arguments;
  const bool crowded = exceeds_limit(2 * buffers, limit);
  std::set<std::string_view> names;
  for (const gb_parameter& each : request.parameters) {
    if (has_wide_access(request, each, crowded) &&
        !exceeds_limit(buffers + names.size() + 1, limit)) {
      names.insert(each.name);
    }
  }
  return names;
}

/// What gb_load4 and gb_store4 call on a buffer that has no wide view.
std::string scalar_accessors(const gb_parameter& buffer) {
  const std::string type = type_name(buffer.element, 4);
  std::string text = fmt::format(
      "{0} gb_load4_{1}(uint gb_at) {{ return {0}({1}[4u * gb_at], {1}[4u * gb_at + 1u], "
      "{1}[4u * gb_at + 2u], {1}[4u * gb_at + 3u]); }}\n",
      type, buffer.name);
  if (buffer.kind != GB_PARAMETER_IN) {
    text += fmt::format(
        "void gb_store4_{1}(uint gb_at, {0} gb_new) {{ {1}[4u * gb_at] = gb_new.x; "
        "{1}[4u * gb_at + 1u] = gb_new.y; {1}[4u * gb_at + 2u] = gb_new.z; "
        "{1}[4u * gb_at + 3u] = gb_new.w; }}\n",
        type, buffer.name);
  }
  return text;
}

/// What gb_load4 and gb_store4 call, on a view that holds 4-vectors or else `pairs`.
std::string wide_accessors(const gb_parameter& buffer, bool pairs) {
  const std::string type = type_name(buffer.element, 4);
  const std::string first = fmt::format("gb_wide_{}[{}gb_at]", buffer.name, pairs ? "2u * " : "");
  const std::string second = fmt::format("gb_wide_{}[2u * gb_at + 1u]", buffer.name);
  std::string text = fmt::format("{} gb_load4_{}(uint gb_at) {{ return {}; }}\n", type, buffer.name,
                                 pairs ? fmt::format("dvec4({}, {})", first, second) : first);
  if (buffer.kind != GB_PARAMETER_IN) {
    text += fmt::format(
        "void gb_store4_{}(uint gb_at, {} gb_new) {{ {}; }}\n", buffer.name, type,
        pairs ? fmt::format("{} = gb_new.xy; {} = gb_new.zw", first, second) : first + " = gb_new");
  }
  return text;
}

/// For GL ES: gb_tags, and the overloads that lead from its members to each buffer's accessors.
std::string tagged_accessors(const compilation& request) {
  std::string text;
  std::string members;
  for (const gb_parameter& each : request.parameters) {
    if (!has_wide_access(request, each, false)) {
      continue;
    }
    const std::string type = type_name(each.element, 4);
    members += fmt::format(" gb_tag_{0} {0};", each.name);
    text += fmt::format(
        "struct gb_tag_{0} {{ int gb_unused; }};\n"
        "{1} gb_load4_of(gb_tag_{0} gb_tag, uint gb_at) {{ return gb_load4_{0}(gb_at); }}\n",
        each.name, type);
    if (each.kind != GB_PARAMETER_IN) {
      text += fmt::format(
          "void gb_store4_of(gb_tag_{0} gb_tag, uint gb_at, {1} gb_new) "
          "{{ gb_store4_{0}(gb_at, gb_new); }}\n",
          each.name, type);
    }
  }
  return members.empty() ? "" : text + "struct gb_tag_list {" + members + " } gb_tags;\n";
}

std::string storage_blocks(const compilation& request, const gb_parameter& buffer, int binding,
                           api target, bool wide) {
  // NVIDIA's GL moves a dvec4 lane by lane, while its Vulkan is faster with one.
  const bool pairs = buffer.element == GB_F64 && target == api::gl;
  // Two views that are both written do alias.
  const char* access = buffer.kind == GB_PARAMETER_IN ? "restrict readonly"
                       : wide                         ? ""
                                                      : "restrict";
  const auto block = [&](const char* prefix, std::uint32_t lanes) {
    return fmt::format(
        "layout(std430, binding = {0}) {1} buffer gb_block_{2}{3} {{ {4} {2}{3}[]; }};\n", binding,
        access, prefix, buffer.name, type_name(buffer.element, lanes));
  };
  if (wide) {
    return block("", 1) + block("gb_wide_", pairs ? 2 : 4) + wide_accessors(buffer, pairs);
  }
  return block("", buffer.lanes) +
         (has_wide_access(request, buffer, false) ? scalar_accessors(buffer) : "");
}

std::string declarations(const compilation& request, api target, const gb_device& device) {
  const triple group = request.group[0] == 0
                           ? triple{device.default_group_items, 1, 1}
                           : triple{request.group[0], request.group[1], request.group[2]};
  std::string text =
      fmt::format("layout(local_size_x = {}, local_size_y = {}, local_size_z = {}) in;\n", group[0],
                  group[1], group[2]) +
      group_defines(group) + defines(request.constants);
  const std::set<std::string_view> wide = wide_views(request, target, device);
  std::string values;
  int binding = 0;
  for (const gb_parameter& each : request.parameters) {
    if (is_buffer(each)) {
      text += storage_blocks(request, each, binding++, target, wide.contains(each.name));
    } else if (each.kind == GB_PARAMETER_VALUE) {
      values += fmt::format(" {} {};", type_name(each.element, each.lanes), each.name);
    } else {
      text += fmt::format("shared {} {}[{}];\n", type_name(each.element, each.lanes), each.name,
                          each.length);
    }
  }
  return text + fmt::format(
                    "layout(std140, binding = {}) uniform gb_values {{ uvec4 gb_first_item; "
                    "uvec4 gb_first_group; uvec4 gb_item_count;{} }};\n",
                    binding, values);
}

/// Portable text. Its buffers take bindings from 0 in order; the next is one uniform block with
/// the place of the dispatch and then the values.
source_map portable_shader(const compilation& request, api target, const gb_device& device) {
  source_map shader;
  shader.add(generated, target == api::gl_es ? es_version
                        : target == api::gl  ? "#version 430"
                                             : "#version 450");
  if (target == api::gl && mentions(request, "GB_UNROLL")) {
    // GL has no hint for one loop that a macro can give. Without this one, NVIDIA leaves large
    // loops rolled and their arrays in memory; other drivers pass over it.
    shader.add(generated, "#pragma optionNV(unroll all)");
  }
  if ((device.flags & GB_DEVICE_SOFTWARE) != 0) {
    shader.add(generated, "#define GB_SOFTWARE_DEVICE");
  }
  shader.add(prelude_glsl.name, prelude_glsl.text);
  shader.add(sine_glsl.name, with_f64_literals(sine_glsl.text));
  shader.add(generated, with_f64_literals(declarations(request, target, device)));
  if (target == api::gl_es) {
    shader.add(generated, tagged_accessors(request));
  }
  const auto add_file = [&](const gb_source& file) {
    const std::string text = with_f64_literals(file.text);
    shader.add(file.name, target == api::gl_es ? without_run_time_consts(text) : text);
  };
  std::ranges::for_each(request.headers, add_file);
  add_file(*request.form.source);
  shader.add(generated, std::string_view(request.form.id) == GB_FORM_GROUP
                            ? "void main() { gb_run(); }"
                            : "void main() { if (gl_GlobalInvocationID.x < gb_item_count.x && "
                              "gl_GlobalInvocationID.y < gb_item_count.y && "
                              "gl_GlobalInvocationID.z < gb_item_count.z) gb_run(); }");
  return shader;
}

/// Mesa writes "0:12(5): error", NVIDIA "0(12) : error", glslang and AMD "ERROR: 0:12: ".
std::optional<log_place> find_place(std::string_view message) {
  const std::size_t start = std::min(message.find_first_of("0123456789"), message.size());
  const std::string_view place = message.substr(start);
  if (!place.starts_with("0:") && !place.starts_with("0(")) {
    return std::nullopt;
  }
  std::size_t line = 0;
  const char* end = place.data() + place.size();
  std::string_view rest(std::from_chars(place.data() + 2, end, line).ptr, end);
  rest.remove_prefix(rest.starts_with(") ") ? 2 : 0);
  return log_place{.offset = start, .length = place.size() - rest.size(), .line = line};
}

}  // namespace

std::string translate_log(const source_map& shader, std::string_view log) {
  return shader.translate(log, &find_place);
}

source_map shader_of(const compilation& request, api target, const gb_device& device) {
  return is_portable(request) ? portable_shader(request, target, device)
                              : own_shader(request, target);
}

void describe_as_glsl_device(device_description& device, std::uint32_t software_lanes) {
  device.abilities = {GB_FORM_ITEM, GB_FORM_GROUP, GB_FORM_GLSL};
  gb_device& traits = device.traits;
  traits.kind = GB_DEVICE_GPU;
  traits.flags |= GB_DEVICE_LOOSE_SINE;
  // Enough to fill a GPU, but GL ES and Vulkan promise only 128.
  traits.default_group_items = std::min({256U, traits.max_group_items, traits.max_group[0]});
  if (software_lanes != 0) {
    traits.kind = GB_DEVICE_CPU;
    traits.flags |= GB_DEVICE_SOFTWARE;
    traits.compute_units = std::thread::hardware_concurrency();
    traits.simd_bytes = 4 * software_lanes;
    traits.max_loop_iterations = 65'535;  // llvmpipe ends loops there, silently
    device.uuid.clear();                  // it names Mesa's version, not a piece of hardware
  }
}

}  // namespace gpubench::glsl
