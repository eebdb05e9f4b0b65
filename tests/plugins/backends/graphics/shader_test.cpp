// The shaders that are generated for devices with the least limits that the APIs allow.
#include "lib/glsl/shader.hpp"

#include <doctest/doctest.h>

#include "lib/glsl/es_consts.hpp"
#include "support/process.hpp"

namespace gpubench::test {
namespace {

/// Three buffers, of which only two are named outright in a wide access.
std::string shader_for(std::uint32_t storage_blocks, std::uint32_t group_items) {
  const gb_source source{.name = "sum.gbk",
                         .text = "GB_ITEM_KERNEL { gb_store4(c, 0, gb_load4(a, 0) + LOAD(b)); }"};
  compilation request{.form = {.id = GB_FORM_ITEM, .source = &source}};
  for (const char* name : {"a", "b", "c"}) {
    request.parameters.push_back(
        {.kind = GB_PARAMETER_INOUT, .name = name, .element = GB_F32, .lanes = 1});
  }
  device_description device{.traits = {.max_group = {group_items},
                                       .max_group_items = group_items,
                                       .max_buffer_arguments = storage_blocks}};
  glsl::describe_as_glsl_device(device, 0);
  return glsl::shader_of(request, glsl::api::gl_es, device.traits).text();
}

int count_blocks(std::string_view shader) {
  int count = 0;
  for (const std::string_view line : lines_of(shader)) {
    count += line.starts_with("layout(std430") ? 1 : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("a shader has no more storage blocks than the device allows") {
  CHECK(count_blocks(shader_for(3, 128)) == 3);
  CHECK(count_blocks(shader_for(4, 128)) == 4);
  CHECK(count_blocks(shader_for(5, 128)) == 5);
  CHECK(count_blocks(shader_for(16, 128)) == 6);
}

TEST_CASE("the default group is no larger than the device allows") {
  CHECK(contains(shader_for(4, 128), "local_size_x = 128,"));
  CHECK(contains(shader_for(4, 1024), "local_size_x = 256,"));
}

TEST_CASE("GLSL ES keeps only the consts that size an array") {
  using glsl::without_run_time_consts;
  const std::string sizing = "const int m = 2; const int n = m * 2; T a[n + 1];";
  CHECK(without_run_time_consts(sizing) == sizing);
  for (const std::string use : {"return a[n];", "else a[n] = 0;", "// T a[n]", "/* T a[n] */",
                                "#define FIRST a[n]", "#if X\na[n] = 0;", "constant[n]"}) {
    CHECK(without_run_time_consts("const int n = f();\n" + use) == "      int n = f();\n" + use);
  }
  CHECK(without_run_time_consts("{ const int n = f(); } { const int n = 2; T a[n]; }") ==
        "{       int n = f(); } { const int n = 2; T a[n]; }");
}

}  // namespace gpubench::test
