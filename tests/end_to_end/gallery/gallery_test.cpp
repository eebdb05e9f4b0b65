// Statuses, reasons and counted work. gallery_benchmark judges the times.
#include <doctest/doctest.h>

#include <algorithm>

#include "end_to_end/gallery/outcomes.hpp"
#include "support/sweep.hpp"

namespace gpubench::gallery {
namespace {

using results::case_status;
using test::words;
using test::operator+;

bool applies(on where, const std::string& backend) {
  const bool cpu = backend.starts_with("cpu");
  switch (where) {
    case on::cpu:
      return cpu;
    case on::gpu_apis:
      return !cpu;
    case on::glsl:
      return backend == "gl" || backend == "vulkan";
    case on::queues:
      return backend == "opencl" || backend == "cuda";
    case on::cuda:
      return backend == "cuda";
    default:
      return true;
  }
}

void check_timed_on_fresh_state(const outcome& each) {
  const results::case_result& mistake = *each.mistake;
  CHECK(mistake.timed_on.value() != results::data_state::used);
  if (each.listed.kind == fault::reuses_work && each.listed.where == on::cpu) {
    const results::phase_time& sampled = *mistake.kernel_time();
    CHECK(mistake.metrics.at(full_passes_metric) >=
          static_cast<double>(sampled.samples * sampled.batch));
  }
}

void check_outcome(const outcome& each) {
  INFO(each.twin.workload, " on ", each.twin.device);
  CHECK_MESSAGE(each.twin.status == case_status::ok, "the twin is ", describe(each.twin));
  if (!each.mistake) {
    return;
  }
  INFO("the mistake is ", describe(*each.mistake));
  if (each.is_timed_shortcut()) {
    check_timed_on_fresh_state(each);
    return;
  }
  CHECK(each.is_caught());
  if (each.mistake->status != case_status::ok) {
    CHECK(test::contains(each.mistake->reason.value(), each.listed.reason));
  }
}

/// Runs the entries of some kinds on every backend that they apply to.
void check_gallery(const std::string& fixture, const std::vector<fault>& kinds,
                   const words& options = test::briefly) {
  const words backends = test::required_backends();
  std::vector<entry> entries;
  std::ranges::copy_if(catalogue, std::back_inserter(entries), [&](const entry& listed) {
    return std::ranges::contains(kinds, listed.kind) &&
           std::ranges::any_of(
               backends, [&](const std::string& name) { return applies(listed.where, name); });
  });
  const std::vector<outcome> outcomes = run_gallery(
      test::host_command(words{"--plugin-dir", test::fixture_dir(fixture)} + options), entries);
  std::ranges::for_each(outcomes, check_outcome);
  for (const entry& listed : entries) {
    for (const std::string& backend : backends) {
      const bool ran = std::ranges::any_of(outcomes, [&](const outcome& each) {
        return each.twin.workload == listed.name && each.twin.backend == backend;
      });
      CHECK_MESSAGE(ran == applies(listed.where, backend), std::string(listed.name), " on ",
                    backend);
    }
  }
}

/// More samples than the host's own checks have passes, so that counting tells them apart.
const words many_samples{"--rounds", "1", "--samples", "40", "--phases", "kernel"};

}  // namespace

TEST_CASE("wrong output and impossible rates are refused") {
  check_gallery("gallery", {fault::wrong_output, fault::lost_in_1_0, fault::impossible});
}

TEST_CASE("a check that cannot fail leaves its case unverified") {
  check_gallery("gallery", {fault::weak_check});
}

TEST_CASE("reused work is refused or timed on fresh state") {
  check_gallery("gallery", {fault::reuses_work});
}

TEST_CASE("a fixed number of samples does not let reused work through") {
  check_gallery("gallery", {fault::reuses_work}, many_samples);
}

TEST_CASE("a floating-point mode does not reach the next case") {
  check_gallery("gallery", {fault::leaks_mode});
}

TEST_CASE("honest oddities are ok") { check_gallery("gallery", {fault::none}); }

TEST_CASE("stray writes are refused" * doctest::test_suite("uninstrumented")) {
  check_gallery("gallery", {fault::stray_write, fault::early_write});
}

TEST_CASE("work outside the clock is refused" * doctest::test_suite("uninstrumented")) {
  check_gallery("gallery", {fault::escapes_clock});
}

TEST_CASE("the gallery fares the same when built against 1.0" * doctest::test_suite("slow")) {
  std::vector<fault> every_kind(catalogue.size());
  std::ranges::transform(catalogue, every_kind.begin(), &entry::kind);
  check_gallery("gallery_v1", every_kind);
}

}  // namespace gpubench::gallery
