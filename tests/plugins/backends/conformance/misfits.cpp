// A workload whose variants each ask one wrong or awkward thing of a backend.
#include <gpubench/workload.hpp>

#include "crowded.kernel.h"

namespace gb = gpubench;

namespace {

constexpr std::uint32_t group = 8;

constexpr gb_source file(const char* name, const char* text) {
  return gb::sized(gb_source{0, name, text});
}

constexpr gb_source typo = file("typo.gbk", R"(GB_OUT(gb_uint, result)

GB_GROUP_KERNEL {
  result[gb_slot] = no_such_name;
}
)");

constexpr gb_source bad_header = file("bad_header.gbk", R"(// A helper.
GB_FUNCTION int helper() { return no_such_name; }
)");

constexpr gb_source shader = file("reverse.comp", R"(#version 430
#include "lib/last.glsl" /* a comment that
#include "goes_on.glsl"
*/
#include <last.glsl>
#ifdef WITH_ABSENT_HEADER
#include "absent.glsl"
#endif
layout(local_size_x = 8) in;
layout(std430, binding = BINDING) buffer results { uint result[]; };
void reverse() { result[gl_GlobalInvocationID.x] = last() - gl_LocalInvocationID.x; }
)");

constexpr gb_source shader_header =
    file("last.glsl", "#pragma once\r\n#include \"last.glsl\"\r\nuint last() { return LAST; }");

gb::kernel reverse(const char* options) {
  return gb::kernel("reverse").source(GB_FORM_GLSL, shader, "reverse", {shader_header}, options);
}

gb::kernel kernel_of(const gb::planner& p) {
  const std::string_view name = p.variant();
  gb::kernel portable = crowded_kernel();
  if (name == "typo" || name == "bad_header") {
    return name == "typo"
               ? portable.source(GB_FORM_GROUP, typo, "")
               : portable.source(GB_FORM_GROUP, *crowded_kernel()->forms->source, "", {bad_header});
  }
  if (name == "group_memory") {
    return portable.constant("LENGTH",
                             static_cast<std::int64_t>(p.device().max_group_memory_bytes / 2));
  }
  const std::map<std::string_view, const char*> options{
      {"glsl_includes", "-DBINDING=0 -D LAST=7u"},
      {"glsl_other_group", "-DBINDING=0 -DLAST=7u"},
      {"glsl_absent_header", "-DBINDING=0 -DLAST=7u -DWITH_ABSENT_HEADER"},
      {"glsl_bad_header", "-DBINDING=0"},
      {"glsl_unbound", "-DBINDING=1 -DLAST=7u"},
      {"glsl_bad_option", "-O3"}};
  return options.contains(name) ? reverse(options.at(name)) : portable;
}

void plan(gb::planner& p) {
  const std::string_view name = p.variant();
  const std::uint32_t asked = name == "large_group"        ? 2 * p.device().max_group_items
                              : name == "glsl_other_group" ? 2 * group
                                                           : group;
  const std::uint64_t items = p.size() * asked;
  const auto result = p.output<std::uint32_t>("result", items);
  if (name == "large_buffer") {
    p.fill(p.scratch<std::uint32_t>("large", 1ULL << 42U), 0);
  }
  gb::step& dispatch = p.dispatch(kernel_of(p), items, {result});
  if (name != "glsl_includes") {
    dispatch.group(asked);
  }
  p.work({.items = items});
  p.expect(result, [](std::uint64_t i) { return gb::exactly(group - 1.0 - double(i % group)); });
}

std::vector<gb::variant> variants() {
  std::vector<gb::variant> all;
  for (const char* name :
       {"fits", "typo", "bad_header", "group_memory", "large_group", "large_buffer"}) {
    all.push_back({name, "", {GB_FORM_GROUP}});
  }
  for (const char* name : {"glsl_includes", "glsl_other_group", "glsl_absent_header",
                           "glsl_bad_header", "glsl_unbound", "glsl_bad_option"}) {
    all.push_back({name, "", {GB_FORM_GLSL}});
  }
  return all;
}

}  // namespace

GB_EXPORT_WORKLOADS({.name = "misfits", .sizes = {3}, .variants = variants(), .plan = plan})
