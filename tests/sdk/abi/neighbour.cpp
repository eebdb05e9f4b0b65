// A plugin that needs ABI 1.1. Its workload reads factor.txt from the plugin's own folder, and it
// holds two things that only a later host could use.
#include <filesystem>
#include <fstream>
#include <gpubench/workload.hpp>

namespace gb = gpubench;

namespace {

constexpr std::uint32_t from_the_future = 99;

void scale(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  for (std::uint64_t i = begin; i < end; ++i) {
    gb::buffer_argument<float>(call, 2)[i] =
        gb::buffer_argument<float>(call, 1)[i] * gb::value_argument<float>(call, 0);
  }
}

void plan(gb::planner& p, const std::filesystem::path& file) {
  float factor = 0;
  std::ifstream(file) >> factor;
  const auto values = p.input<float>("values", p.size(), gb::uniform(1.0F, 2.0F));
  const auto products = p.output<float>("products", p.size());
  p.dispatch(gb::kernel("scale").cpu({gb::cpu_entry(GB_ISA_SCALAR, scale)}), p.size(),
             {factor, values.per_item(), products.per_item()});
  p.work({.items = p.size(),
          .arithmetic = p.variant() == "later" ? from_the_future : gb::element_of<float>});
  p.expect(products, [=](std::uint64_t i) { return gb::within(double{values[i]} * factor, 1e-6); });
  p.finish([=](gb::findings& found) {
    found.metrics["factor"] = factor;
    if (std::getenv("NEIGHBOUR_EDITS_ITS_FILE") != nullptr) {
      std::ofstream(file) << factor + 1;
    }
  });
}

void init(gb::plugin& self, const gb_host& host) {
  if (std::getenv("NEIGHBOUR_DECLINES") != nullptr) {
    throw gb::unsupported(std::string("it wants more than gpubench ") + host.version);
  }
  static const std::string greeting = std::string(host.plugin_path) + " in ABI " +
                                      std::to_string(host.abi_major) + '.' +
                                      std::to_string(host.abi_minor);
  if (host.extension(&host, "tests.absent/1") != nullptr) {
    throw std::logic_error("the host offers an extension that nobody defined");
  }
  const auto file = std::filesystem::path(host.plugin_path).replace_filename("factor.txt");
  gb::workload scaled{.name = "neighbour",
                      .description = greeting.c_str(),
                      .sizes = {100},
                      .variants = {{.name = "baseline"}, {.name = "later"}},
                      .plan = [file](gb::planner& p) { plan(p, file); },
                      .files = {file}};
  self.components.push_back(gb::component_of(scaled));
  scaled.name = "later_option";
  scaled.parameters = {{.name = "shape", .type = from_the_future}};
  self.components.push_back(gb::component_of(scaled));
}

}  // namespace

GB_EXPORT_PLUGIN({
    .min_abi_minor = 1,
    .components = {{.kind = "tests.oracle/1", .name = "neighbour", .table = &from_the_future}},
    .files = {"data/notes.txt"},
    .init = init,
})
