#include "end_to_end/gallery/outcomes.hpp"

#include <algorithm>

#include "base/enums.hpp"
#include "results/file.hpp"

namespace gpubench::gallery {
namespace {

using results::case_result;
using results::case_status;
using test::operator+;

std::string config_of(std::span<const entry> entries) {
  std::string list;
  for (const entry& each : entries) {
    list += std::string(list.empty() ? "" : ", ") + R"({"name": ")" + each.name + R"("})";
  }
  return R"({"workloads": [)" + list + "]}";
}

/// From the file that the command names, or else from what it printed.
results::document results_of(const test::words& command, const test::finished& ended) {
  const auto option = std::ranges::find_if(
      command, [](const std::string& word) { return word == "-o" || word == "--output"; });
  const bool has_file = command.end() - option >= 2;
  if (ended.exit_code > 1 || (!has_file && ended.out.empty())) {
    throw std::runtime_error("no results: " + ended.err);
  }
  return has_file ? results::load(option[1]) : results::from_text(ended.out);
}

bool is_1_0_gallery(const results::plugin_record& plugin) {
  return plugin.name.starts_with("gallery") && plugin.abi == "1.0";
}

bool are_twins(const case_result& a, const case_result& b) {
  return a.workload == b.workload && a.variant != b.variant && a.size == b.size &&
         a.device == b.device && a.options == b.options && a.memory == b.memory &&
         a.cache == b.cache;
}

}  // namespace

bool outcome::is_caught() const {
  const case_status status = mistake->status;
  switch (listed.kind) {
    case fault::weak_check:
      return status == case_status::unverified;
    case fault::lost_in_1_0:
      return status == case_status::wrong_result ||
             (built_against_1_0 && status == case_status::unverified);
    case fault::early_write:
      return status == case_status::wrong_result || mistake->backend == "gl" ||
             mistake->backend == "vulkan";
    case fault::leaks_mode:
      return status == case_status::wrong_result || status == case_status::ok;
    default:
      return status == case_status::wrong_result;
  }
}

bool outcome::is_timed_shortcut() const {
  return (listed.kind == fault::reuses_work || listed.kind == fault::escapes_clock) &&
         mistake->status == case_status::ok;
}

std::vector<outcome> run_gallery(const test::words& command, std::span<const entry> entries) {
  const test::scratch_dir folder;
  const test::finished ended = test::run(
      command + test::words{"--config", folder.write("gallery.json", config_of(entries))});
  const results::document measured = results_of(command, ended);
  std::vector<outcome> outcomes;
  for (const entry& listed : entries) {
    for (const case_result& twin : measured.results) {
      if (twin.workload != listed.name || twin.variant != "honest") {
        continue;
      }
      outcome paired{.listed = listed,
                     .twin = twin,
                     .built_against_1_0 = std::ranges::any_of(measured.plugins, is_1_0_gallery)};
      if (listed.kind != fault::none) {
        const auto mistake = std::ranges::find_if(
            measured.results, [&](const case_result& each) { return are_twins(each, twin); });
        if (mistake == measured.results.end()) {
          throw std::runtime_error(twin.id + " ran without its mistake; select both variants");
        }
        paired.mistake = *mistake;
      }
      outcomes.push_back(std::move(paired));
    }
  }
  return outcomes;
}

std::string describe(const case_result& result) {
  return name_of(result.status) + (result.reason ? ": " + *result.reason : "");
}

}  // namespace gpubench::gallery
