// Compiles, without a GPU, every kernel that the built workloads would give the cuda backend.
#include <dlfcn.h>
#include <doctest/doctest.h>
#include <gpubench/ext/native.h>
#include <gpubench/plugin.h>

#include <set>

#include "backends/cuda/compiler.hpp"
#include "lib/c_like/source.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

constexpr int architecture = 90;

const device_description made_up_gpu{
    .name = "made up",
    .abilities = {GB_FORM_ITEM, GB_FORM_GROUP, GB_FORM_CUDA, GB_NATIVE_CUDA},
    .traits = {.kind = GB_DEVICE_GPU,
               .flags = GB_DEVICE_F64 | GB_DEVICE_CLOCK,
               .memory_kinds = GB_MEMORY_DEVICE,
               .compute_units = 132,
               .memory_bytes = 80ULL << 30,
               .cache_bytes = 50 << 20,
               .binding_alignment_bytes = 256,
               .max_group_memory_bytes = 227 << 10,
               .max_groups = {(1U << 31) - 1, 65535, 65535},
               .max_group = {1024, 1024, 64},
               .max_group_items = 1024,
               .default_group_items = cuda::default_block_items}};

std::span<const gb_workload* const> workloads_in(const fs::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW);
  REQUIRE_MESSAGE(library != nullptr, file);
  const auto entry = reinterpret_cast<decltype(&gpubench_plugin)>(dlsym(library, GB_ENTRY_NAME));
  const gb_plugin* plugin = entry(GB_ABI_MAJOR, GB_ABI_MINOR);
  return {plugin->workloads, plugin->workload_count};
}

/// The defaults, and the defaults with each other choice of each parameter.
std::vector<std::vector<gb_setting>> settings_of(const gb_workload& workload) {
  const std::vector<gb_option> options = adopt(workload.parameters, workload.parameter_count);
  std::vector<std::vector<gb_setting>> all(1);
  for (const gb_option& each : options) {
    const double number = std::strtod(each.default_value, nullptr);
    all[0].push_back(sized(
        gb_setting{0, each.name, each.default_value, static_cast<std::int64_t>(number), number}));
  }
  for (std::size_t i = 0; i < options.size(); ++i) {
    for (const char* choice : std::span(options[i].choices, options[i].choice_count)) {
      all.push_back(all[0]);
      all.back()[i].text = choice;
    }
  }
  return all;
}

class compiler_run {
 public:
  void add(const gb_workload& workload, const char* variant, std::uint64_t size,
           const std::vector<gb_setting>& settings) {
    const gb_device device = made_up_gpu.view();
    const auto request =
        sized(gb_case{0, variant, size, 1, &device, settings.data(), settings.size()});
    void* state = nullptr;
    const gb_plan* plan = nullptr;
    try {
      checked_call([&](const gb_sink* sink) {
        return workload.create(&workload, &request, &state, &plan, sink);
      });
    } catch (const failure& error) {
      if (error.status() == GB_UNSUPPORTED) {
        return;
      }
      throw;
    }
    const std::unique_ptr<void, void (*)(void*)> planned(state, workload.destroy);
    for (const gb_step& step : adopt(plan->steps, plan->step_count)) {
      if (step.kind == GB_STEP_DISPATCH) {
        compile(step);
      }
    }
  }

  [[nodiscard]] std::size_t compiled() const { return seen_.size(); }

 private:
  void compile(const gb_step& step) {
    const gb_kernel& kernel = *step.kernel;
    const std::vector<gb_form> forms = adopt(kernel.forms, kernel.form_count);
    const auto form = std::ranges::find_if(forms, [](const gb_form& each) {
      return std::ranges::contains(made_up_gpu.abilities, std::string_view(each.id));
    });
    if (form == forms.end()) {
      return;
    }
    compilation request{kernel, *form, adopt(kernel.parameters, kernel.parameter_count),
                        adopt(kernel.constants, kernel.constant_count),
                        adopt(form->headers, form->header_count)};
    for (std::size_t axis = 0; axis < 3 && step.group[0] != 0; ++axis) {
      request.group[axis] = std::max(step.group[axis], 1U);
    }
    if (seen_.insert(c_like::translation_unit(request, "")).second) {
      const cuda::binary built = cuda::compile(request, architecture);
      const std::string_view cubin(built.cubin.data(), built.cubin.size());
      CHECK(contains(cubin, built.entry));
      // No code uses this symbol, yet the backend reads it.
      CHECK(contains(cubin, "gb_pool_bytes") == (form->id == std::string_view(GB_FORM_GROUP)));
    }
  }

  std::set<std::string> seen_;
};

std::size_t compile_workload(const gb_workload& workload) {
  std::vector<gb_variant> variants = adopt(workload.variants, workload.variant_count);
  if (variants.empty()) {
    variants.push_back({.name = "baseline"});
  }
  // Workloads choose kernels by size, so the small and the large are planned too.
  std::vector<std::uint64_t> sizes{1000, 1 << 24};
  sizes.insert(sizes.end(), workload.default_sizes,
               workload.default_sizes + workload.default_size_count);
  compiler_run all;
  for (const gb_variant& variant : variants) {
    for (const auto& settings : settings_of(workload)) {
      for (const std::uint64_t size : sizes) {
        INFO(std::string(workload.name), "/", std::string(variant.name), "/", size);
        all.add(workload, variant.name, size, settings);
      }
    }
  }
  return all.compiled();
}

TEST_CASE("NVRTC compiles every kernel of every workload") {
  std::set<std::string> with_kernels;
  for (const char* folder : {BUILD_DIR "/lib/gpubench", BUILD_DIR "/examples"}) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
      for (const gb_workload* each : workloads_in(file)) {
        if (compile_workload(*each) != 0) {
          with_kernels.insert(each->name);
        }
      }
    }
  }
  for (const std::string name : {"vector_add", "closest_unit", "conformance", "convolution"}) {
    CHECK_MESSAGE(with_kernels.contains(name), name);
  }
}

TEST_CASE("NVRTC takes a C++ entry, and places errors in the user's files") {
  const gb_workload& workload = *workloads_in(fixture_dir("own_source") + "/own_source.so")[0];
  const auto compile = [&](const char* variant) {
    compiler_run one;
    one.add(workload, variant, 1, settings_of(workload)[0]);
    return one.compiled();
  };
  CHECK(compile("good") == 1);
  CHECK(compile("all_group_memory") == 1);
  CHECK_THROWS_WITH(compile("bad_header"), doctest::Contains("step.h(3)"));
  CHECK_THROWS_WITH(compile("bad_text"), doctest::Contains("mine.gbk(3)"));
}

}  // namespace
}  // namespace gpubench::test
