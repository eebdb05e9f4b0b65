// A workload built from the 1.0 C++ headers alone: sums[i] = values[i] + step.
#include <gpubench/workload.hpp>

namespace gb = gpubench;

namespace {

void add_step(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  for (std::uint64_t i = begin; i < end; ++i) {
    gb::buffer_argument<float>(call, 2)[i] =
        gb::buffer_argument<float>(call, 1)[i] + gb::value_argument<float>(call, 0);
  }
}

void plan(gb::planner& p) {
  const auto step = static_cast<float>(p.params().real("step"));
  const auto values = p.input<float>("values", p.size(), gb::uniform(0.0F, 1.0F));
  const auto sums = p.output<float>("sums", p.size());
  p.dispatch(gb::kernel("add_step").cpu({gb::cpu_entry(GB_ISA_SCALAR, add_step)}).fast_math(),
             p.size(), {step, values.per_item(), sums.per_item()})
      .group(p.tunable("group", 32));
  p.work({.items = p.size(), .flops = p.size()});
  p.expect(sums, [=](std::uint64_t i) { return gb::within(double{values[i]} + step, 1e-6); });
  p.finish([=](gb::findings& found) { found.metrics["step"] = step; });
}

}  // namespace

GB_EXPORT_WORKLOADS({
    .name = "v1_cpp_workload",
    .sizes = {1001},
    .parameters = {gb::real_option("step", "what is added", "0.5", 0, 1)},
    .tunables = {{.name = "group", .candidates = {32, 64}}},
    .plan = plan,
})
