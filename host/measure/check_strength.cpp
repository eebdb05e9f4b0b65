#include "measure/check_strength.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "measure/elements.hpp"
#include "stats/samples.hpp"

namespace gpubench::measure {
namespace {

/// Part of an output, mutated for as long as this lives.
class mutated_range {
 public:
  mutated_range(const guarded_buffer& buffer, std::uint64_t begin, std::uint64_t end,
                const mutation& mutate)
      : start_(buffer.result() + begin * buffer.plan().element_bytes),
        original_(reinterpret_cast<const char*>(start_),
                  (end - begin) * buffer.plan().element_bytes) {
    for (std::uint64_t i = begin; i < end; ++i) {
      mutate(buffer.result() + i * buffer.plan().element_bytes, i);
    }
  }
  mutated_range(const mutated_range&) = delete;
  mutated_range& operator=(const mutated_range&) = delete;
  ~mutated_range() { std::memcpy(start_, original_.data(), original_.size()); }

  [[nodiscard]] bool differs() const {
    return std::memcmp(start_, original_.data(), original_.size()) != 0;
  }

 private:
  std::byte* start_;
  std::string original_;
};

/// One checked buffer, and the wrong contents that its check is tried on.
class output_under_test {
 public:
  output_under_test(loaded_case& subject, std::size_t index)
      : subject_(subject),
        index_(index),
        buffer_(subject.buffers()[index]),
        plan_(buffer_.plan()),
        type_(type_of(plan_.element)),
        scale_(root_mean_square()) {}

  [[nodiscard]] bool is_floating() const { return type_.kind == number_kind::floating; }

  std::optional<std::string> weakness() {
    const auto too_loose = [&](std::string_view what) {
      return fmt::format(
          "the check of '{}' accepts {}; compare every element with a reference, within a "
          "tolerance "
          "that is a small share of the values",
          plan_.name, what);
    };
    const std::uint64_t bytes = plan_.element_bytes;
    const mutation zero = [=](std::byte* element, std::uint64_t /*i*/) {
      std::memset(element, 0, bytes);
    };
    const std::optional<double> error_of_zeros = error_if_accepted(zero);
    const bool is_numeric = type_.kind != number_kind::none;
    if (is_wrong(error_of_zeros, [&] { return is_numeric ? scale_ > 0 : changes(zero); })) {
      return too_loose("all zeros, which are not right");
    }
    const mutation undo = [&](std::byte* element, std::uint64_t i) {
      std::memcpy(element, buffer_.initial() + i * bytes, bytes);
    };
    if (plan_.role == GB_ROLE_INOUT &&
        is_wrong(error_if_accepted(undo), [&] { return changes(undo); })) {
      return too_loose("the unchanged initial data, which is not right");
    }
    if (!is_numeric) {
      return std::nullopt;
    }
    if (accepts_a_tenth(error_of_zeros.has_value())) {
      return too_loose(fmt::format("an error of a tenth of the values' scale, {:.3g}",
                                   static_cast<double>(scale_)));
    }
    if (is_floating() && accepts([](number /*value*/, std::uint64_t /*i*/) { return NAN; })) {
      return fmt::format(
          "the check of '{}' accepts NaN; write it so that NaN fails, and rebuild the plugin with "
          "this "
          "SDK or without -ffast-math",
          plan_.name);
    }
    if (!is_floating() && type_.bytes == 8 && accepts(same_as_a_double)) {
      return fmt::format(
          "the check of '{}' does not see the low bits of its 64-bit integers; compare them as "
          "integers, not as doubles, and rebuild the plugin with this SDK",
          plan_.name);
    }
    return std::nullopt;
  }

  /// Bisects the exponent of the error, in a few elements.
  std::optional<double> tolerance() {
    constexpr std::uint64_t elements = 5;
    std::vector<double> found;
    for (std::uint64_t each = 0; each < elements && scale_ > 0; ++each) {
      const std::uint64_t i = plan_.count / (2 * elements) * (2 * each + 1);
      const auto refuses = [&](double exponent) {
        return refuses_in(i, i + 1, numeric([&](number value, std::uint64_t /*i*/) {
                            return value + scale_ * std::exp2(exponent);
                          }));
      };
      double accepted = -60;  // below the rounding of a double
      if (double refused = 4; refuses(refused)) {
        while (refused - accepted > 0.25) {
          const double middle = (accepted + refused) / 2;
          (refuses(middle) ? refused : accepted) = middle;
        }
        found.push_back(std::exp2(accepted));
      }
    }
    return found.empty() ? std::nullopt : std::optional(stats::median(found));
  }

 private:
  using numeric_mutation = std::function<number(number, std::uint64_t)>;

  /// Whether an output that was accepted with this error is not right. A check that gives no error
  /// figures cannot say, and then only the true output is.
  [[nodiscard]] bool is_wrong(std::optional<double> error,
                              const std::function<bool()>& differs) const {
    return error > 0 || (error && subject_.max_abs_error(index_) == 0 && differs());
  }

  /// Of the finite elements of a sample; of all of them if the sample is all zeros.
  [[nodiscard]] number root_mean_square() const {
    constexpr std::uint64_t sampled = 1021;  // a prime, so that the stride keeps to no one column
    number squares = 0;
    number count = 0;
    for (const std::uint64_t stride : {plan_.count / sampled | 1U, std::uint64_t{1}}) {
      count = 0;
      for (std::uint64_t i = 0; type_.kind != number_kind::none && i < plan_.count; i += stride) {
        if (const number value = load(type_, buffer_.result() + i * type_.bytes);
            std::isfinite(value)) {
          squares += value * value;
          ++count;
        }
      }
      if (squares > 0) {
        return std::sqrt(squares / count);
      }
    }
    return 0;
  }

  /// Errors go both ways, as a check may rightly ignore a common offset or factor. An integer moves
  /// towards zero where it can, as it may be an index, and by more than the 1 that rounding
  /// excuses.
  bool accepts_a_tenth(bool zeros_are_right) {
    const number tenth = zeros_are_right ? std::max<number>(scale_ / 10, 1) : scale_ / 10;
    if (!is_floating()) {
      const number step = std::max<number>(std::ceil(tenth), 2);
      return accepts([=](number value, std::uint64_t /*i*/) {
        return value >= step ? value - step : value + step;
      });
    }
    const auto sign = [](std::uint64_t i) { return i % 2 == 0 ? 1.0L : -1.0L; };
    return accepts([&](number value, std::uint64_t i) { return value + sign(i) * tenth; }) ||
           (!zeros_are_right &&
            accepts([&](number value, std::uint64_t i) { return value + sign(i) * value / 10; }));
  }

  /// An integer as far from `value` as can be while both round to one double.
  static number same_as_a_double(number value, std::uint64_t /*i*/) {
    for (int bit = 10; bit >= 0; --bit) {
      for (const number other : {value - std::ldexp(1.0L, bit), value + std::ldexp(1.0L, bit)}) {
        const bool in_range = std::ilogb(other) == std::ilogb(value) && other > INT64_MIN;
        if (in_range && static_cast<double>(other) == static_cast<double>(value)) {
          return other;
        }
      }
    }
    return value;
  }

  [[nodiscard]] mutation numeric(numeric_mutation change) const {
    return [this, change = std::move(change)](std::byte* element, std::uint64_t i) {
      if (const number value = load(type_, element); std::isfinite(value)) {
        store(type_, change(value, i), element);
      }
    };
  }

  [[nodiscard]] bool changes(const mutation& mutate) const {
    return mutated_range(buffer_, 0, plan_.count, mutate).differs();
  }

  /// Quick, as it skips prepare_check and finish; so only a refusal proves anything.
  bool refuses_in(std::uint64_t begin, std::uint64_t end, const mutation& mutate) {
    const mutated_range wrong(buffer_, begin, end, mutate);
    try {
      return wrong.differs() &&
             subject_.workload().check_range(subject_.outcome(), index_, begin, end).mismatches > 0;
    } catch (const failure&) {
      return true;
    }
  }

  /// Most checks refuse within a few elements, which spares them a pass over all.
  bool refuses_quickly(const mutation& mutate) {
    constexpr std::uint64_t window = 128;
    return std::ranges::any_of(
        std::array{std::uint64_t{0}, plan_.count / 2}, [&](std::uint64_t begin) {
          return refuses_in(begin, std::min(begin + window, plan_.count), mutate);
        });
  }

  std::optional<double> error_if_accepted(const mutation& mutate) {
    return refuses_quickly(mutate)
               ? std::nullopt
               : measure::error_if_accepted(subject_, index_, 0, plan_.count, mutate);
  }

  bool accepts(const numeric_mutation& change) {
    const mutation mutate = numeric(change);
    return !refuses_quickly(mutate) && changes(mutate) && error_if_accepted(mutate).has_value();
  }

  loaded_case& subject_;
  std::size_t index_;
  const guarded_buffer& buffer_;
  const planned_buffer& plan_;
  const element_type& type_;
  number scale_;
};

std::vector<output_under_test> outputs_of(loaded_case& subject) {
  std::vector<output_under_test> outputs;
  for (std::size_t i = 0; subject.workload().has_check() && i < subject.buffers().size(); ++i) {
    if (subject.plan().buffers[i].is_checked()) {
      outputs.emplace_back(subject, i);
    }
  }
  return outputs;
}

}  // namespace

std::optional<double> error_if_accepted(loaded_case& subject, std::size_t buffer,
                                        std::uint64_t begin, std::uint64_t end,
                                        const mutation& mutate) {
  std::optional<double> error;
  try {
    const mutated_range wrong(subject.buffers()[buffer], begin, end, mutate);
    if (const judgement found = subject.workload().check(subject.outcome());
        !found.first_mismatch) {
      std::map<std::string, double> metrics;
      subject.workload().finish(subject.outcome(), metrics);
      error = found.max_abs_errors[buffer];
    }
  } catch (const failure&) {
    error.reset();  // a check that throws has not accepted
  }
  subject.workload().prepare_check(
      subject.outcome());  // what checks share is of the true outputs again
  return error;
}

std::optional<std::string> find_weakness(loaded_case& subject) {
  for (output_under_test& each : outputs_of(subject)) {
    if (auto weakness = each.weakness()) {
      return weakness;
    }
  }
  return std::nullopt;
}

std::optional<double> find_tolerance(loaded_case& subject) {
  std::optional<double> loosest;
  for (output_under_test& each : outputs_of(subject)) {
    loosest = std::max(loosest, each.is_floating() ? each.tolerance() : std::nullopt);
  }
  return loosest;
}

}  // namespace gpubench::measure
