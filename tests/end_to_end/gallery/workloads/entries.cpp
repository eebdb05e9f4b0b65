#include "entries.hpp"

#include "../catalogue.hpp"

namespace gpubench::gallery {
namespace {

/// No multiple of a group's size, and few enough for the host to check a GPU's long loops.
constexpr std::uint64_t usual_size = 250;

std::vector<const char*> abilities_for(on where) {
  switch (where) {
    case on::cpu:
      return {GB_NATIVE_CPU};
    case on::gpu_apis:
      return {GB_FORM_OPENCL, GB_FORM_GLSL, GB_FORM_CUDA};
    case on::glsl:
      return {GB_FORM_GLSL};
    case on::queues:
      return {GB_NATIVE_OPENCL, GB_NATIVE_CUDA};
    case on::cuda:
      return {GB_NATIVE_CUDA};
    default:
      return {};
  }
}

void forget_other_cases(const entry& listed, const planner& p) {
  static std::string current;
  const std::string planned = listed.name + std::string(p.variant()) + std::to_string(p.size());
  if (planned != current) {
    current = planned;
    memory().calls = 0;
    memory().full_passes = 0;
    memory().answers.clear();
  }
}

workload workload_of(const entry& listed, const std::function<void(planner&)>& plan) {
  workload declared{.name = listed.name,
                    .sizes = {usual_size},
                    .variants = {{"honest", "", abilities_for(listed.where)}}};
  if (listed.kind != fault::none) {
    declared.variants.push_back({"mistake", "", abilities_for(listed.where)});
  }
  if (listed.kind == fault::leaks_mode) {
    // Cases run in a shuffled order. With this many, some twin follows a mistake.
    declared.sizes = {usual_size, 251, 252, 253};
  }
  declared.plan = [&listed, plan](planner& p) {
    forget_other_cases(listed, p);
    p.work({.items = p.size()});
    if (listed.kind == fault::reuses_work && listed.where == on::cpu) {
      p.finish([](findings& found) {
        found.metrics[full_passes_metric] = static_cast<double>(memory().full_passes);
      });
    }
    plan(p);
  };
  return declared;
}

}  // namespace

case_memory& memory() {
  static case_memory kept;
  return kept;
}

std::vector<workload> workloads_of(const std::vector<plans>& kinds) {
  std::vector<workload> all;
  for (const plans& kind : kinds) {
    for (const auto& [name, plan] : kind) {
      const auto* listed = std::ranges::find(catalogue, name, &entry::name);
      if (listed == catalogue.end()) {
        throw std::logic_error(std::string(name) + " is not in the catalogue");
      }
      all.push_back(workload_of(*listed, plan));
    }
  }
  return all;
}

}  // namespace gpubench::gallery
