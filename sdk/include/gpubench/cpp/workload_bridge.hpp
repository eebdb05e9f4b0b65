// A workload's declaration in C++, and the C function table that serves it.
#pragma once

#include <cstdint>
#include <gpubench/cpp/extension.hpp>
#include <gpubench/cpp/planner.hpp>

namespace gpubench {

struct variant {
  const char* name;
  const char* description = "";
  std::vector<const char*> needs = {};  ///< abilities, any one of which makes it apply
};

struct tunable {
  const char* name;
  const char* description = "";
  std::vector<std::int64_t> candidates = {};
  const char* variant = nullptr;  ///< the one variant that has it; null for all
};

/// Fields mean what they do in gb_workload.
struct workload {
  const char* name;
  const char* description = "";
  const char* size_unit = "elements";
  std::uint64_t revision = 1;
  std::vector<std::uint64_t> sizes = {};
  std::function<std::vector<std::uint64_t>(const gb_device&)> sizes_for = {};
  std::vector<variant> variants = {};
  std::vector<option> parameters = {};
  std::vector<tunable> tunables = {};
  std::uint32_t flags = 0;
  std::function<void(planner&)> plan;   ///< throw `unsupported` to decline a case
  std::vector<std::string> files = {};  ///< that it reads; see ext/files.h
  std::vector<extension> extensions = {};
};

/// Owns a declaration and its C view, which points into it.
struct workload_bridge {
  explicit workload_bridge(workload declared)
      : declared_(std::move(declared)), files_(declared_.files) {
    declared_.extensions.push_back(files_.offer());
    for (const variant& each : declared_.variants) {
      variants_.push_back(
          sized(gb_variant{0, each.name, each.description, each.needs.data(), each.needs.size()}));
    }
    for (const option& each : declared_.parameters) {
      parameters_.push_back(each.view());
    }
    for (const tunable& each : declared_.tunables) {
      tunables_.push_back(sized(gb_tunable{0, each.name, each.description, each.variant,
                                           each.candidates.data(), each.candidates.size()}));
    }
    view_ = sized(gb_workload{.flags = declared_.flags,
                              .name = declared_.name,
                              .description = declared_.description,
                              .size_unit = declared_.size_unit,
                              .revision = declared_.revision,
                              .default_sizes = declared_.sizes.data(),
                              .default_size_count = declared_.sizes.size(),
                              .variants = variants_.data(),
                              .variant_count = variants_.size(),
                              .parameters = parameters_.data(),
                              .parameter_count = parameters_.size(),
                              .tunables = tunables_.data(),
                              .tunable_count = tunables_.size(),
                              .context = &declared_,
                              .sizes_for = declared_.sizes_for ? &sizes_for : nullptr,
                              .create = &create,
                              .destroy = [](void* state) { delete static_cast<planner*>(state); },
                              .fill = &fill,
                              .prepare_check = &prepare_check,
                              .check = &check,
                              .finish = &finish,
                              .extension = &find_extension});
  }
  workload_bridge(const workload_bridge&) = delete;
  workload_bridge& operator=(const workload_bridge&) = delete;
  ~workload_bridge() = default;

  [[nodiscard]] const gb_workload* view() const { return &view_; }

 private:
  static gb_status sizes_for(const gb_workload* self, const gb_device* device, std::uint64_t* sizes,
                             std::uint64_t* count, const gb_sink* message) {
    return guarded(message, [&] {
      const auto chosen = static_cast<const workload*>(self->context)->sizes_for(adopt(device));
      if (chosen.size() > GB_MAX_DEFAULT_SIZES) {
        throw std::length_error("sizes_for gave more than GB_MAX_DEFAULT_SIZES sizes");
      }
      std::ranges::copy(chosen, sizes);
      *count = chosen.size();
    });
  }

  static gb_status create(const gb_workload* self, const gb_case* request, void** state,
                          const gb_plan** plan, const gb_sink* message) {
    return guarded(message, [&] {
      auto planned = std::make_unique<planner>(request);
      const workload& declared = *static_cast<const workload*>(self->context);
      declared.plan(*planned);
      for (const auto& used : planned->tuning_) {
        if (std::ranges::count(declared.tunables, used.first, &tunable::name) == 0) {
          throw std::invalid_argument("tunable '" + used.first + "' is read but not declared");
        }
      }
      *plan = seal(*planned);
      *state = planned.release();
    });
  }

  static const gb_plan* seal(planner& planned) {
    for (const auto& each : planned.buffers_) {
      planned.buffer_views_.push_back(each.record);
    }
    for (step& each : planned.steps_) {
      planned.step_views_.push_back(each.view());
    }
    for (const auto& [name, text] : planned.tuning_) {
      const std::int64_t value = std::stoll(text);
      planned.tuning_views_.push_back(
          sized(gb_setting{0, name.c_str(), text.c_str(), value, static_cast<double>(value)}));
    }
    gb_plan& plan = planned.plan_;
    plan.buffers = planned.buffer_views_.data();
    plan.buffer_count = planned.buffer_views_.size();
    plan.steps = planned.step_views_.data();
    plan.step_count = planned.step_views_.size();
    plan.work = &planned.work_;
    plan.tuning = planned.tuning_views_.data();
    plan.tuning_count = planned.tuning_views_.size();
    return &plan;
  }

  static gb_status fill(void* state, std::uint64_t index, std::uint64_t begin, std::uint64_t end,
                        void* data, const gb_sink* message) {
    return guarded(message,
                   [&] { static_cast<planner*>(state)->buffers_[index].fill(begin, end, data); });
  }

  static gb_status prepare_check(void* state, const gb_outcome* outcome, const gb_sink* message) {
    return guarded(message, [&] {
      planner& planned = *static_cast<planner*>(state);
      planned.outcome_ = adopt(outcome);
      for (std::size_t i = 0; i < planned.buffers_.size(); ++i) {
        planned.buffers_[i].data = {outcome->initial[i], outcome->result[i]};
      }
      if (planned.prepare_) {
        planned.prepare_();
      }
    });
  }

  static gb_status check(void* state, const gb_outcome* /*outcome*/, std::uint64_t index,
                         std::uint64_t begin, std::uint64_t end, gb_verdict* result,
                         const gb_sink* message) {
    return guarded(message, [&] {
      const auto& entry = static_cast<planner*>(state)->buffers_[index];
      if (!entry.check) {
        throw std::logic_error("buffer '" + entry.name + "' has no expect() or check()");
      }
      verdict found;
      entry.check(begin, end, found);
      hand_back(found.view(), result);
    });
  }

  static gb_status finish(void* state, const gb_outcome* /*outcome*/, gb_work* work,
                          const gb_metric_sink* metrics, const gb_sink* message) {
    return guarded(message, [&] {
      if (const auto& report = static_cast<planner*>(state)->finish_) {
        findings found{adopt(work), {}};
        report(found);
        hand_back(found.work, work);
        for (const auto& [name, value] : found.metrics) {
          metrics->add(metrics->context, name.c_str(), value);
        }
      }
    });
  }

  static const void* find_extension(const gb_workload* self, const char* id) {
    return find_table(static_cast<const workload*>(self->context)->extensions, id);
  }

  workload declared_;
  files_bridge files_;
  std::vector<gb_variant> variants_;
  std::vector<gb_option> parameters_;
  std::vector<gb_tunable> tunables_;
  gb_workload view_{};
};

}  // namespace gpubench
