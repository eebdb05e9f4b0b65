// What a workload's plan function is given: the case, and the means to describe it.
#pragma once

#include <gpubench/workload.h>

#include <cstdint>
#include <deque>
#include <gpubench/cpp/element.hpp>
#include <gpubench/cpp/option.hpp>
#include <gpubench/cpp/step.hpp>
#include <gpubench/cpp/verdict.hpp>
#include <map>

namespace gpubench {

/// Whether a device runs a kernel form or a native step.
inline bool can_run(const gb_device& device, std::string_view ability) {
  const std::span abilities(device.abilities, device.ability_count);
  return std::ranges::find(abilities, ability) != abilities.end();
}

/// The useful work of one iteration.
struct workload_work {
  std::uint64_t items = 0;
  std::uint64_t bytes = 0;
  std::uint64_t flops = 0;
  gb_element arithmetic = GB_F32;
};

/// What `finish` may report.
struct findings {
  gb_work work;
  std::map<std::string, double> metrics;
};

/// It lives as long as the case, so checks may capture it by reference.
class planner {
 public:
  explicit planner(const gb_case* request)
      : request_(adopt(request)),
        device_(adopt(request_.device)),
        settings_(request_.settings, request_.setting_count) {}
  planner(const planner&) = delete;
  planner& operator=(const planner&) = delete;
  ~planner() = default;

  [[nodiscard]] std::uint64_t size() const { return request_.size; }
  [[nodiscard]] std::uint64_t seed() const { return request_.seed; }
  [[nodiscard]] std::string_view variant() const { return request_.variant; }
  [[nodiscard]] const gb_device& device() const { return device_; }
  [[nodiscard]] bool can_run(std::string_view id) const { return gpubench::can_run(device_, id); }
  [[nodiscard]] const settings& params() const { return settings_; }

  /// The value of a declared tunable: the user's or the tuner's, else `good_default`.
  std::uint32_t tunable(const char* name, std::uint32_t good_default) {
    const gb_setting* given = settings_.find(name);
    const std::int64_t value = given != nullptr ? given->integer : good_default;
    if (value < 0 || value > std::numeric_limits<std::int32_t>::max()) {
      throw unsupported(std::string(name) + " cannot be " + std::to_string(value));
    }
    tuning_[name] = std::to_string(value);
    return static_cast<std::uint32_t>(value);
  }

  /// `generate(draw)` returns one element. It is called on many threads at once.
  template <class T, class Generator>
  buffer<T> input(std::string name, std::uint64_t count, Generator generate) {
    return add_filled<T>(GB_ROLE_INPUT, std::move(name), count, std::move(generate));
  }
  template <class T, class Generator>
  buffer<T> inout(std::string name, std::uint64_t count, Generator generate) {
    return add_filled<T>(GB_ROLE_INOUT, std::move(name), count, std::move(generate));
  }
  template <class T>
  buffer<T> output(std::string name, std::uint64_t count) {
    return add<T>(GB_ROLE_OUTPUT, std::move(name), count);
  }
  template <class T>
  buffer<T> scratch(std::string name, std::uint64_t count) {
    return add<T>(GB_ROLE_SCRATCH, std::move(name), count);
  }

  step& dispatch(const kernel& code, extent items, std::vector<argument> arguments) {
    return steps_.emplace_back(gb_step{.items = {items.x, items.y, items.z}}, std::move(arguments),
                               code);
  }
  step& fill(const argument& range, std::uint32_t pattern) {
    return steps_.emplace_back(gb_step{.kind = GB_STEP_FILL, .pattern = pattern},
                               std::vector{range});
  }
  step& copy(const argument& to, const argument& from) {
    return steps_.emplace_back(gb_step{.kind = GB_STEP_COPY}, std::vector{to, from});
  }
  /// `api` is a GB_NATIVE_ id.
  step& native(const char* api, std::vector<argument> buffers, native_calls calls) {
    return steps_.emplace_back(gb_step{.kind = GB_STEP_EXTENSION, .extension_id = api},
                               std::move(buffers), std::nullopt, std::move(calls));
  }

  void work(const workload_work& done) {
    work_ = sized(gb_work{0, done.arithmetic, static_cast<double>(done.items),
                          static_cast<double>(done.bytes), static_cast<double>(done.flops)});
  }
  /// How many iterations may run before in-out data must be restored.
  void max_passes(std::uint64_t passes) { plan_.max_passes = passes; }
  /// Makes the case part of the device profile; `quantity` is a GB_PROFILE_ name.
  void profile(const char* quantity) { plan_.profile = quantity; }

  /// `reference(i)` returns what element i must be. It is called on many threads at once.
  template <class T, class Reference>
  void expect(buffer<T> output, Reference reference) {
    check(output, [output, reference = std::move(reference)](std::uint64_t begin, std::uint64_t end,
                                                             verdict& found) {
      const std::span<const T> actual = output.result();
      using compared = std::conditional_t<wide_integer<T>, T, double>;
      verdict local;  // on the stack, so that its counters stay in registers
      for (std::uint64_t i = begin; i < end; ++i) {
        local.compare(i, static_cast<compared>(actual[i]), reference(i));
      }
      found = local;
    });
  }
  /// `judge(begin, end, verdict)` rules on each element of a range, on many threads at once.
  template <class T>
  void check(buffer<T> output, std::function<void(std::uint64_t, std::uint64_t, verdict&)> judge) {
    buffers_.at(output.index()).check = std::move(judge);
  }
  /// Runs before each set of checks, to build what they share.
  void prepare_check(std::function<void()> prepare) { prepare_ = std::move(prepare); }
  /// Runs after each set of checks that passed. It may throw wrong_result.
  void finish(std::function<void(findings&)> report) { finish_ = std::move(report); }

  /// In checks and `finish`: the run that is being judged.
  [[nodiscard]] const gb_outcome& outcome() const { return outcome_; }
  [[nodiscard]] std::uint64_t passes() const { return outcome_.passes; }

 private:
  friend struct workload_bridge;

  struct buffer_entry {
    std::string name;
    gb_buffer record;
    buffer_data data;
    std::function<void(std::uint64_t, std::uint64_t, void*)> fill;
    std::function<void(std::uint64_t, std::uint64_t, verdict&)> check;
  };

  template <class T>
  buffer<T> add(gb_role role, std::string name, std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    buffer_entry& entry = buffers_.emplace_back();
    entry.name = std::move(name);
    entry.record = sized(gb_buffer{0, role, entry.name.c_str(), element_of<T>, sizeof(T), count});
    return {buffers_.size() - 1, count, &entry.data};
  }

  template <class T, class Generator>
  buffer<T> add_filled(gb_role role, std::string name, std::uint64_t count, Generator generate) {
    const buffer<T> added = add<T>(role, std::move(name), count);
    buffers_.back().fill = [generate = std::move(generate), key = seed(), stream = added.index()](
                               std::uint64_t begin, std::uint64_t end, void* data) {
      for (std::uint64_t i = begin; i < end; ++i) {
        static_cast<T*>(data)[i] = generate(draw{i, gb_random_bits(key, stream, i)});
      }
    };
    return added;
  }

  gb_case request_;
  gb_device device_;
  settings settings_;
  std::map<std::string, std::string> tuning_;
  std::deque<buffer_entry> buffers_;
  std::deque<step> steps_;
  std::function<void()> prepare_;
  std::function<void(findings&)> finish_;
  gb_outcome outcome_{};

  gb_work work_ = sized<gb_work>();
  gb_plan plan_ = sized<gb_plan>();
  std::vector<gb_buffer> buffer_views_;
  std::vector<gb_step> step_views_;
  std::vector<gb_setting> tuning_views_;
};

}  // namespace gpubench
