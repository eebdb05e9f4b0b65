#include "spirv.hpp"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include "lib/glsl/f64_literals.hpp"

namespace gpubench::vulkan {
namespace {

constexpr auto messages =
    static_cast<glslang_messages_t>(GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT);

glslang_resource_t resources_of(const gb_device& device) {
  glslang_resource_t resources = *glslang_default_resource();
  const auto side = [&](int axis) {
    return static_cast<int>(std::min<std::uint32_t>(device.max_group[axis], 1U << 30U));
  };
  resources.max_compute_work_group_size_x = side(0);
  resources.max_compute_work_group_size_y = side(1);
  resources.max_compute_work_group_size_z = side(2);
  return resources;
}

/// One text on its way through glslang, which keeps pointers to all of this.
struct preprocessed {
  preprocessed(std::string source, const glslang_resource_t& resources, bool for_vulkan_1_2,
               const source_map& origin)
      : text(std::move(source)),
        input{.language = GLSLANG_SOURCE_GLSL,
              .stage = GLSLANG_STAGE_COMPUTE,
              .client = GLSLANG_CLIENT_VULKAN,
              .client_version =
                  for_vulkan_1_2 ? GLSLANG_TARGET_VULKAN_1_2 : GLSLANG_TARGET_VULKAN_1_1,
              .target_language = GLSLANG_TARGET_SPV,
              .target_language_version =
                  for_vulkan_1_2 ? GLSLANG_TARGET_SPV_1_5 : GLSLANG_TARGET_SPV_1_3,
              .code = text.c_str(),
              .default_version = 450,
              .default_profile = GLSLANG_NO_PROFILE,
              .messages = messages,
              .resource = &resources},
        shader(glslang_shader_create(&input), &glslang_shader_delete) {
    if (glslang_shader_preprocess(shader.get(), &input) == 0) {
      throw std::runtime_error(
          glsl::translate_log(origin, glslang_shader_get_info_log(shader.get())));
    }
  }

  std::string text;
  glslang_input_t input;
  std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t*)> shader;
};

}  // namespace

spirv_module compile_to_spirv(const source_map& shader, const adapter& target) {
  [[maybe_unused]] static const int started = glslang_initialize_process();
  const glslang_resource_t resources = resources_of(target.description.traits);
  // The preprocessor keeps each line in its place, so the log still fits `shader`.
  const preprocessed expanded(shader.text(), resources, target.has_vulkan_1_2, shader);
  const preprocessed unit(
      glsl::with_f64_literals(glslang_shader_get_preprocessed_code(expanded.shader.get())),
      resources, target.has_vulkan_1_2, shader);
  if (glslang_shader_parse(unit.shader.get(), &unit.input) == 0) {
    throw std::runtime_error(
        glsl::translate_log(shader, glslang_shader_get_info_log(unit.shader.get())));
  }

  const std::unique_ptr<glslang_program_t, void (*)(glslang_program_t*)> linked(
      glslang_program_create(), &glslang_program_delete);
  glslang_program_add_shader(linked.get(), unit.shader.get());
  if (glslang_program_link(linked.get(), messages) == 0) {
    throw std::runtime_error(
        glsl::translate_log(shader, glslang_program_get_info_log(linked.get())));
  }
  glslang_program_SPIRV_generate(linked.get(), GLSLANG_STAGE_COMPUTE);
  spirv_module compiled;
  compiled.words.resize(glslang_program_SPIRV_get_size(linked.get()));
  glslang_program_SPIRV_get(linked.get(), compiled.words.data());
  reflect(compiled);
  return compiled;
}

}  // namespace gpubench::vulkan
