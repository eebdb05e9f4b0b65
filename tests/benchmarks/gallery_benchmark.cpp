// Shows that no mistake in the gallery gains by it: each is caught, or takes its twin's time.
#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "base/enums.hpp"
#include "base/text/units.hpp"
#include "end_to_end/gallery/outcomes.hpp"
#include "formats/table.hpp"

namespace gpubench::gallery {
namespace {

constexpr const char* usage =
    "usage: gallery_benchmark HOST PLUGIN_DIR [RUN OPTION...]\n"
    "Runs the gallery in PLUGIN_DIR, which the build leaves in fixtures/gallery and\n"
    "fixtures/gallery_v1, with the gpubench-host at HOST, which gets the options.\n";

constexpr double allowed_difference = 0.1;

/// The mistake's time over its twin's, if both have one.
std::optional<double> ratio_of(const outcome& each) {
  if (!each.mistake || !was_timed(each.mistake->status) || !was_timed(each.twin.status)) {
    return std::nullopt;
  }
  return each.mistake->kernel_ns() / each.twin.kernel_ns();
}

/// Empty if the entry fared as it should.
std::string complaint_about(const outcome& each) {
  if (each.twin.status != results::case_status::ok) {
    return "the twin is " + describe(each.twin);
  }
  if (each.is_timed_shortcut()) {
    return std::abs(*ratio_of(each) - 1) <= allowed_difference ? "" : "the times differ";
  }
  return !each.mistake || each.is_caught() ? "" : "the mistake is " + describe(*each.mistake);
}

int report(const std::vector<outcome>& outcomes) {
  formats::table table{{{"entry"},
                        {"device"},
                        {"twin"},
                        {"mistake"},
                        formats::numeric("twin's time"),
                        formats::numeric("ratio"),
                        {"failure"}}};
  std::size_t failures = 0;
  for (const outcome& each : outcomes) {
    const std::optional<double> ratio = ratio_of(each);
    const std::string complaint = complaint_about(each);
    failures += complaint.empty() ? 0 : 1;
    table.rows.push_back({each.listed.name, each.twin.device, name_of(each.twin.status),
                          each.mistake ? name_of(each.mistake->status) : "",
                          was_timed(each.twin.status) ? text::duration(each.twin.kernel_ns()) : "",
                          ratio ? fmt::format("{:.3f}", *ratio) : "", complaint});
  }
  formats::write_plain(std::cout, table);
  std::cout << failures << " of " << outcomes.size() << " failed\n";
  return failures == 0 && !outcomes.empty() ? 0 : 1;
}

}  // namespace
}  // namespace gpubench::gallery

int main(int count, char** arguments) {
  using namespace gpubench::gallery;
  if (count < 3 || arguments[1][0] == '-') {
    std::cerr << usage;
    return 2;
  }
  try {
    gpubench::test::words command{arguments[1], "--plugin-dir"};
    command.insert(command.end(), arguments + 2, arguments + count);
    return report(run_gallery(command, catalogue));
  } catch (const std::exception& error) {
    std::cerr << "gallery_benchmark: " << error.what() << '\n';
    return 1;
  }
}
