#include "measure/plan.hpp"

#include <doctest/doctest.h>

#include <gpubench/cpp/boundary.hpp>
#include <tuple>
#include <utility>

namespace gpubench::test {
namespace {

/// A valid plan of one dispatch, for a test to alter.
struct small_plan {
  const char* form_id = GB_FORM_ITEM;
  gb_device device = sized(gb_device{.abilities = &form_id, .ability_count = 1});
  gb_source text = sized(gb_source{.name = "k.gbk", .text = ""});
  gb_form form = sized(gb_form{.id = form_id, .source = &text});
  gb_parameter parameter =
      sized(gb_parameter{.kind = GB_PARAMETER_OUT, .name = "out", .element = GB_F32, .lanes = 1});
  gb_kernel kernel = sized(gb_kernel{.name = "k",
                                     .parameters = &parameter,
                                     .parameter_count = 1,
                                     .forms = &form,
                                     .form_count = 1});
  gb_buffer buffer = sized(gb_buffer{
      .role = GB_ROLE_OUTPUT, .name = "out", .element = GB_F32, .element_bytes = 4, .count = 8});
  gb_argument argument = sized(gb_argument{.kind = GB_ARGUMENT_BUFFER});
  gb_step step =
      sized(gb_step{.arguments = &argument, .argument_count = 1, .kernel = &kernel, .items = {8}});
  gb_work work = sized<gb_work>();
  gb_plan plan = sized(gb_plan{
      .buffers = &buffer, .buffer_count = 1, .steps = &step, .step_count = 1, .work = &work});

  [[nodiscard]] measure::case_plan read() const { return measure::read_plan(&plan, device); }
};

TEST_CASE("a constant from a later ABI needs a newer host") {
  small_plan given;
  for (const auto& [field, what] : {std::pair{&given.buffer.element, "element type"},
                                    {&given.parameter.element, "element type"},
                                    {&given.work.arithmetic, "element type"},
                                    {&given.buffer.role, "buffer role"},
                                    {&given.step.kind, "step kind"},
                                    {&given.argument.kind, "argument kind"},
                                    {&given.parameter.kind, "parameter kind"}}) {
    REQUIRE(given.read().steps.size() == 1);
    const std::uint32_t known = std::exchange(*field, 99);
    const std::string reason =
        std::string("the plan uses ") + what + " 99, which needs a newer host";
    CHECK_THROWS_WITH_AS(std::ignore = given.read(), reason.c_str(), unsupported);
    *field = known;
  }
}

TEST_CASE("known constants that contradict each other are invalid") {
  small_plan given;
  given.buffer.element = GB_F64;
  CHECK_THROWS_AS(std::ignore = given.read(), std::invalid_argument);
}

}  // namespace
}  // namespace gpubench::test
