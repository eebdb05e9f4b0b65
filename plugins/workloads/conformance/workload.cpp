// The conformance suite: a workload whose variants test a backend instead of a device's speed.
#include <gpubench/workload.hpp>

#include "variants.hpp"

namespace gpubench::conformance {
namespace {

struct part {
  variant declared;
  void (*plan)(planner&);
};

workload suite() {
  const std::vector<const char*> item{GB_FORM_ITEM, GB_FORM_CPU};
  const std::vector<const char*> group{GB_FORM_GROUP};
  const std::vector<part> parts{
      {{"floats", "the dialect's operators and functions in float", item}, plan_floats},
      {{"doubles", "the same in double", item}, plan_doubles},
      {{"integers", "integer operators and functions, constants, arrays", item}, plan_integers},
      {{"atomics", "every atomic on buffers", item}, plan_atomics},
      {{"shared_atomics", "every atomic on shared arrays", group}, plan_shared_atomics},
      {{"places", "exactly the items dispatched, in 1 to 3 dimensions", item}, plan_places},
      {{"group_places", "group indices, shared arrays and barriers", group}, plan_group_places},
      {{"many_groups", "more than 65,535 groups along each axis", item}, plan_many_groups},
      {{"large_binding", "a buffer over the binding limit, if that is at most 256 MiB", item},
       plan_large_binding},
      {{"ordering", "each step and repeat sees those before it", item}, plan_ordering},
      {{"ranges", "dispatches, fills and copies on parts of buffers", item}, plan_ranges},
      {{"timestamps", "a start and an end for each repeat", item}, plan_timestamps},
      {{"opencl_source", "OpenCL C as users write it", {GB_FORM_OPENCL}}, plan_opencl_source},
      {{"glsl_source", "GLSL as users write it", {GB_FORM_GLSL}}, plan_glsl_source},
      {{"cuda_source", "CUDA as users write it", {GB_FORM_CUDA}}, plan_cuda_source},
  };

  workload declared{.name = "conformance",
                    .description = "Tests a backend: the dialect, dispatches, steps and sources",
                    .size_unit = "items",
                    .sizes = {1009},
                    .flags = GB_WORKLOAD_CONFORMANCE};
  for (const part& each : parts) {
    declared.variants.push_back(each.declared);
  }
  declared.plan = [parts](planner& p) {
    p.work({.items = p.size()});
    std::ranges::find(parts, p.variant(), [](const part& each) {
      return std::string_view(each.declared.name);
    })->plan(p);
  };
  return declared;
}

}  // namespace
}  // namespace gpubench::conformance

GB_EXPORT_WORKLOADS(gpubench::conformance::suite())
