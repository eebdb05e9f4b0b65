// The gl backend where a driver has compute shaders only in OpenGL ES, as on Mali and the Pi.
#include <doctest/doctest.h>

#include <sstream>

#include "plugins/backends/graphics/shipped.hpp"

namespace gpubench::test {
namespace {

using results::case_status;

const environment es_only{
    {"MESA_GL_VERSION_OVERRIDE", "3.1"},
    {"MESA_GLES_VERSION_OVERRIDE", "3.1"},
    {"__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json"}};

void check_declined(const results::case_result& result, case_status status, const char* cause) {
  INFO(result.id, ": ", result.reason.value_or(""));
  CHECK(result.status == status);
  CHECK(contains(result.reason.value_or(""), cause));
}

}  // namespace

TEST_CASE("gl is valid on OpenGL ES 3.1") {
  const finished ended = run_host({"validate", GL_PLUGIN}, es_only);
  INFO(ended.out, ended.err);
  CHECK(ended.exit_code == 0);
  // Nothing else is left out.
  std::istringstream lines(ended.out);
  for (std::string line; std::getline(lines, line);) {
    CHECK((contains(line, "no double precision") || contains(line, "no memory mode 'host'") ||
           contains(line, " is valid")));
  }
}

TEST_CASE("every shipped workload is right on OpenGL ES 3.1, but for f64") {
  const sweep_outcome outcome = run_shipped("gl", es_only);
  CHECK(outcome.devices.at(0).driver.starts_with("OpenGL ES 3.1"));
  check_ok_without_f64(outcome);
}

TEST_CASE("OpenGL ES needs neither timers nor immutable buffers") {
  environment bare = es_only;
  bare["MESA_EXTENSION_OVERRIDE"] = "-GL_EXT_disjoint_timer_query -GL_EXT_buffer_storage";
  const sweep_outcome outcome = run_sweep(
      briefly + words{"--workload", "conformance", "--backend", "gl", "--device", "0", "--variant",
                      "ordering,timestamps", "--memory", "copy,mapped,pinned"},
      bare);
  CHECK(outcome.results.size() == 6);
  for (const results::case_result& each : outcome.results) {
    const bool pins = each.memory == results::memory_mode::pinned;
    CHECK_MESSAGE(each.status == (pins ? case_status::unsupported : case_status::ok), each.id);
  }
}

TEST_CASE("what OpenGL ES lacks is made up for, or is unsupported with the reason") {
  check_all_ok(run_edges("gl", "many_buffers,long_fill,sized_by_const,es_shader", es_only));
  const sweep_outcome outcome = run_edges("gl", "inner_double,desktop_shader,es_typo", es_only);
  check_declined(outcome.only("/inner_double/"), case_status::unsupported, "uses double");
  check_declined(outcome.only("/desktop_shader/"), case_status::unsupported, "desktop.comp:5");
  check_declined(outcome.only("/es_typo/"), case_status::error, "es.comp:4");
}

TEST_CASE("desktop GL and Vulkan run what OpenGL ES cannot") {
  for (const char* backend : {"gl", "vulkan"}) {
    check_all_ok(run_edges(backend, "many_buffers,inner_double,desktop_shader"));
  }
}

TEST_CASE("a driver with no compute shaders is left out, with the versions that it needs") {
  environment older = es_only;
  older["MESA_GLES_VERSION_OVERRIDE"] = "3.0";
  CHECK(contains(run_host({"list"}, older).out, "neither OpenGL 4.3 nor OpenGL ES 3.1"));
}

}  // namespace gpubench::test
