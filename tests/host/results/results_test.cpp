#include <cmath>

#include "base/error.hpp"
#include "base/text/terminal.hpp"
#include "results/file.hpp"
#include "results/partial.hpp"
#include "stats/samples.hpp"
#include "support/property.hpp"

namespace gpubench::test {
namespace {

using results::case_result;

case_result timed(const std::vector<double>& samples_ns) {
  const auto count = static_cast<double>(samples_ns.size());
  const results::phase_time kernel{
      .median_ns = stats::median(samples_ns),
      .mean_ns = stats::mean(samples_ns),
      .stddev_ns = std::sqrt(stats::squared_deviations(samples_ns) / std::max(count - 1, 1.0)),
      .rounds_ns = {stats::median(samples_ns)},
      .samples = samples_ns.size()};
  case_result result{.case_ = "c",
                     .id = "c:0",
                     .workload = "w",
                     .device = "d:0",
                     .status = results::case_status::ok};
  result.time.emplace()[results::phase_kind::kernel] = kernel;
  return result;
}

std::vector<double> any_times() {
  std::vector<double> times_ns(any_of(1, 30));
  std::ranges::generate(times_ns, [] { return static_cast<double>(any_of(1, 1'000'000)) / 7; });
  return times_ns;
}

const results::document one_device{.devices = {{.id = "d:0"}}};

}  // namespace

TEST_CASE("results read back exactly as they were written") {
  check_property(
      [](const std::string& words, std::uint64_t size, std::uint64_t bits, std::int64_t integer) {
        const auto number = std::bit_cast<double>(bits * 0x9e3779b97f4a7c15);
        results::document written = one_device;
        case_result& result = written.results.emplace_back(timed(any_times()));
        result.size = size;
        result.reason = words;
        result.params = {{"text", words}, {"integer", integer}};
        result.metrics = {{"number", number}, {"infinite", HUGE_VAL}};

        const case_result read = results::from_text(results::to_text(written)).results.at(0);
        RC_ASSERT(read.size == size);
        RC_ASSERT(*read.reason == text::valid_utf8(words));
        RC_ASSERT(std::get<std::int64_t>(read.params.at("integer")) == integer);
        RC_ASSERT((std::isfinite(number) ? read.metrics.at("number") == number
                                         : std::isnan(read.metrics.at("number"))));
        RC_ASSERT(std::isnan(read.metrics.at("infinite")));
        RC_ASSERT(read.kernel_time()->stddev_ns == result.kernel_time()->stddev_ns);
      });
}

TEST_CASE("rounds add up to the figures of all their samples") {
  check_property([] {
    results::round_accumulator rounds;
    std::vector<double> all;
    std::vector<double> medians;
    for (std::uint64_t left = any_of(2, 6); left > 0; --left) {
      const std::vector<double> samples = any_times();
      all.insert(all.end(), samples.begin(), samples.end());
      medians.push_back(stats::median(samples));
      rounds.add({.result = timed(samples)});
    }
    const results::phase_time kernel = *std::move(rounds).finish({}).results.at(0).kernel_time();
    const results::phase_time together = *timed(all).kernel_time();
    RC_ASSERT(kernel.median_ns == stats::median(medians));
    RC_ASSERT(kernel.samples == all.size());
    RC_ASSERT(std::abs(kernel.mean_ns - together.mean_ns) < 1e-6);
    RC_ASSERT(std::abs(kernel.stddev_ns - together.stddev_ns) < 1e-6);
    RC_ASSERT((*kernel.ci95_ns)[0] < kernel.median_ns);
    RC_ASSERT((*kernel.ci95_ns)[1] > kernel.median_ns);
  });
}

TEST_CASE("a median has half the samples on each side, and its doubt has no unit") {
  check_property([] {
    std::vector<double> times_ns = any_times();
    const double median = stats::median(times_ns);
    RC_ASSERT(2 * std::ranges::count_if(times_ns, [&](double each) { return each < median; }) <=
              std::ssize(times_ns));
    RC_ASSERT(2 * std::ranges::count_if(times_ns, [&](double each) { return each > median; }) <=
              std::ssize(times_ns));
    const double doubt = stats::median_uncertainty(times_ns);
    std::ranges::for_each(times_ns, [](double& each) { each *= 1024; });
    RC_ASSERT(stats::median_uncertainty(times_ns) == doubt);
  });
  CHECK(stats::count_outliers({10, 11, 12, 11, 10, 12, 90}) == 1);
}

TEST_CASE("a case that fails in any round has no times") {
  results::round_accumulator rounds;
  case_result good = timed({5});
  good.metrics["submit_ns"] = 1;
  rounds.add({.result = good});
  rounds.add({.result = {.status = results::case_status::wrong_result}});
  rounds.add({.result = good});
  const case_result result = std::move(rounds).finish({}).results.at(0);
  CHECK(result.status == results::case_status::wrong_result);
  CHECK(!result.time);
  CHECK(!result.bytes_per_s);
  CHECK(result.metrics.empty());
}

TEST_CASE("a partial file cut anywhere gives the rounds that were whole") {
  const std::string header = results::to_line(results::partial_header{.head = one_device});
  const std::string line = results::to_line(results::round_entry{.result = timed({5})});
  const std::string text = header + line + line;
  for (std::size_t cut = header.size() + line.size(); cut <= text.size();
       cut += cut + 40 < text.size() ? 37 : 1) {
    const results::document read = results::from_text(text.substr(0, cut));
    CHECK(!read.run.complete);
    CHECK(read.results.at(0).kernel_time()->rounds_ns.size() == (cut == text.size() ? 2 : 1));
  }
  CHECK_THROWS_WITH_AS(results::from_text(header + "{]\n" + line), doctest::Contains("record 2"),
                       bad_input);
}

}  // namespace gpubench::test
