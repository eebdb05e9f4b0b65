#include "analysis/labels.hpp"

namespace gpubench::analysis {
namespace {

using results::case_key;

void append(std::string& label, const std::string& word) {
  label = text::joined({label, word}, " ");
}

/// "range=100 type=f32"
std::string settings_text(const results::setting_map& settings) {
  std::string all;
  for (const auto& [name, value] : settings) {
    append(all, name + '=' + json::to_text(value));
  }
  return all;
}

std::string hashes_text(const case_key& key) {
  constexpr std::size_t digits = 8;  // two files agree in these once in 4 billion
  std::string all;
  for (const auto& [name, hash] : key.problem.input_hashes) {
    append(all, name + '#' + hash.substr(hash.size() - std::min(digits, hash.size())));
  }
  return all;
}

std::string counts_text(const case_key& key) {
  const auto count = [](const char* name, std::optional<std::uint64_t> value) {
    return value ? name + std::to_string(*value) : "";
  };
  return text::joined({count("samples=", key.place.samples), count("warmup=", key.place.warmup)},
                      " ");
}

/// Appends `detail` to that label of each entry, if entries with its `scope` differ in it.
void tell_apart(std::span<entry> entries, std::string case_labels::* label, auto scope,
                std::string (*detail)(const case_key&)) {
  for (const std::vector<entry*>& group :
       group_by(entries, [](const entry&) { return true; }, scope)) {
    const std::string first = detail(group.front()->key);
    if (std::ranges::any_of(group, [&](const entry* each) { return detail(each->key) != first; })) {
      for (entry* each : group) {
        append(each->label.*label, detail(each->key));
      }
    }
  }
}

}  // namespace

void label_entries(result_set& all) {
  for (entry& each : all.entries) {
    const auto& [problem, implementation, place] = each.key;
    const bool cold = place.cache == results::cache_mode::cold;
    each.label = {
        .problem = text::joined({settings_text(problem.params), cold ? "cache=cold" : ""}, " "),
        .variant =
            text::joined({implementation.variant, settings_text(implementation.tunables)}, " "),
        .place = text::joined({all.sources[each.source].label, place.device}, " ")};
  }
  const auto workload = [](const entry& each) { return std::tie(each.result->workload); };
  const auto params = [](const entry& each) {
    return std::tie(each.result->workload, each.key.problem.params);
  };
  const auto backend = [](const entry& each) {
    return std::tie(each.source, each.result->backend);
  };
  tell_apart(all.entries, &case_labels::revision, workload, [](const case_key& key) {
    return "revision=" + std::to_string(key.problem.revision);
  });
  tell_apart(all.entries, &case_labels::revision, params, hashes_text);
  tell_apart(all.entries, &case_labels::place, backend,
             [](const case_key& key) { return settings_text(key.place.options); });
  tell_apart(all.entries, &case_labels::place, workload, counts_text);
  for (entry& each : all.entries) {
    append(each.label.problem, each.label.revision);
  }
}

}  // namespace gpubench::analysis
