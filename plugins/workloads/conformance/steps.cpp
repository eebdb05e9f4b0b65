// Lists of steps: their order, their repeats, the ranges that they touch and their timestamps.
#include "stir.kernel.h"
#include "variants.hpp"

namespace gpubench::conformance {
namespace {

/// Elements [first, first + count) of the buffer that all steps of a script work in.
struct part {
  std::uint64_t first;
  std::uint64_t count;
};

/// Adds steps to a plan, and expects of them what the same steps do on the host.
class script {
 public:
  /// The buffer has room for `parts` parts of `count` elements, with gaps that must not change.
  script(planner& p, std::uint64_t parts, std::uint64_t count)
      : planner_(p),
        count_(as_value(count)),
        pitch_(pitch_of(p.device(), count)),
        data_(p.inout<word>("data", (parts + 1) * pitch_, random_bits<word>)) {
    p.max_passes(4);
    simulation(p).expect(data_, [&p, data = data_, effects = effects_] {
      std::vector<word> state = initial_copy(data);
      for (std::uint64_t pass = 0; pass < p.passes(); ++pass) {
        for (const auto& effect : *effects) {
          effect(state.data());
        }
      }
      return state;
    });
  }

  [[nodiscard]] part operator[](std::uint64_t index) const {
    return {(index + 1) * pitch_, count_};
  }

  step& stir(part state, part other, std::uint64_t repeat = 1) {
    effects_->emplace_back([=](word* data) {
      for (std::uint64_t i = 0; i < repeat * state.count; ++i) {
        const auto item = static_cast<word>(i % state.count);
        word& own = data[state.first + item];
        own = 5 * own + data[other.first + other.count - 1 - item] + item;
      }
    });
    return planner_
        .dispatch(stir_kernel(), state.count, {count_, range(other), range(state).per_item()})
        .repeat(repeat);
  }

  step& fill(part to, word pattern) {
    effects_->emplace_back([=](word* data) { std::fill_n(data + to.first, to.count, pattern); });
    return planner_.fill(range(to), pattern);
  }

  step& copy(part to, part from) {
    effects_->emplace_back(
        [=](word* data) { std::copy_n(data + from.first, from.count, data + to.first); });
    return planner_.copy(range(to), range(from));
  }

 private:
  static std::uint64_t pitch_of(const gb_device& device, std::uint64_t count) {
    const std::uint64_t unit = std::max<std::uint64_t>(device.binding_alignment_bytes / 4, 4);
    return (count / unit + 2) * unit;
  }
  [[nodiscard]] buffer_range range(part of) const { return data_.range(of.first, of.count); }

  using effect_list = std::vector<std::function<void(word*)>>;
  planner& planner_;
  word count_;
  std::uint64_t pitch_;
  buffer<word> data_;
  std::shared_ptr<effect_list> effects_ = std::make_shared<effect_list>();
};

void check_timestamps(const gb_outcome& run, std::uint64_t pairs) {
  if (run.timestamp_pairs != pairs) {
    throw wrong_result(std::to_string(run.timestamp_pairs) + " timestamp pairs came back, not " +
                       std::to_string(pairs));
  }
  const std::span times_ns(run.timestamps_ns, 2 * pairs);
  for (std::uint64_t i = 0; i < pairs; ++i) {
    if (times_ns[2 * i + 1] < times_ns[2 * i] || (i > 0 && times_ns[2 * i] < times_ns[2 * i - 2])) {
      throw wrong_result("timestamps run backwards at repeat " + std::to_string(i));
    }
  }
  // No device takes under 10 ns or over 100 ms for a launch this small.
  const std::uint64_t mean_ns = (times_ns.back() - times_ns.front()) / pairs;
  if (mean_ns < 10 || mean_ns > 100'000'000) {
    throw wrong_result("timestamps put a launch at " + std::to_string(mean_ns) + " ns");
  }
}

}  // namespace

void plan_ordering(planner& p) {
  script s(p, 3, 16 * p.size());
  s.stir(s[0], s[1], 3);
  s.stir(s[1], s[0]);  // reads what a dispatch wrote, and writes what it read
  s.copy(s[2], s[1]);
  s.stir(s[0], s[2]);
  s.fill(s[2], 0x01020304);
  s.stir(s[2], s[0], 2);
  s.copy(s[1], s[2]).repeat(2);
  s.fill(s[2], 0xfffffffe);
  s.copy(s[0], s[2]);
}

void plan_ranges(planner& p) {
  const std::uint64_t n = p.size();
  script s(p, 4, n);
  s.stir(s[1], s[0]);
  s.fill({s[2].first + 1, n}, 0xa1b2c3d4);
  s.copy({s[3].first + 3, n}, {s[1].first - 1, n});

  // A copy need not be of whole words.
  const auto from = p.input<std::uint8_t>("from", n + 3, random_bits<std::uint8_t>);
  const auto to = p.inout<std::uint8_t>("to", n + 2, random_bits<std::uint8_t>);
  p.copy(to.range(1, n), from.range(3, n));
  p.expect(to, [=](std::uint64_t i) { return exactly(i >= 1 && i <= n ? from[i + 2] : to[i]); });
}

void plan_timestamps(planner& p) {
  const std::uint64_t repeats = p.size() / 2 + 20;
  script s(p, 2, 1);
  s.stir(s[0], s[1], repeats).timestamps();
  s.stir(s[1], s[0], repeats);
  s.stir(s[0], s[1], 2).timestamps();
  p.finish([&p, repeats](findings&) { check_timestamps(p.outcome(), repeats + 2); });
}

}  // namespace gpubench::conformance
