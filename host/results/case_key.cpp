#include "results/case_key.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/system/hash.hpp"

namespace gpubench::results {
namespace {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                       c == '-' || c == '_' || c == '.' || c == '~';
    safe += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return safe;
}

std::string file_name(const json::scalar& path) {
  return std::filesystem::path(json::to_text(path)).filename();
}

std::string up_to_backend(const case_key& key) {
  return fmt::format("{}/{}/{}/{}", escaped(key.problem.workload),
                     escaped(key.implementation.variant), key.problem.size,
                     escaped(key.place.backend));
}

std::string every_setting(const case_key& key) {
  const place_key& place = key.place;
  std::multimap<std::string, json::scalar> all{{"cache", name_of(place.cache)},
                                               {"memory", name_of(place.memory)}};
  for (const auto& [name, count] :
       {std::pair{"samples", place.samples}, {"warmup", place.warmup}}) {
    if (count) {
      all.emplace(name, std::to_string(*count));
    }
  }
  all.merge(key.settings());
  all.insert(place.options.begin(), place.options.end());
  return settings_label(all);
}

/// What the id gives a setting, still escaped. Fixed counts are stored nowhere else.
std::optional<std::string_view> value_in(std::string_view id, std::string_view name) {
  const std::string label = fmt::format(",{}", id.substr(id.rfind('/') + 1));
  const std::size_t start = label.find(fmt::format(",{}=", escaped(name)));
  if (start == std::string::npos) {
    return std::nullopt;
  }
  const std::string_view rest = id.substr(id.size() - (label.size() - label.find('=', start) - 1));
  return rest.substr(0, rest.find(','));
}

}  // namespace

std::string settings_label(const std::multimap<std::string, json::scalar>& settings) {
  std::string label;
  for (const auto& [name, value] : settings) {
    label += fmt::format("{}{}={}", label.empty() ? "" : ",", escaped(name),
                         escaped(json::to_text(value)));
  }
  return label;
}

setting_map case_key::settings() const {
  setting_map all = problem.params;
  all.insert(implementation.tunables.begin(), implementation.tunables.end());
  return all;
}

std::string case_key::id() const {
  return fmt::format("{}:{}/{}", up_to_backend(*this),
                     place.device.substr(place.device.rfind(':') + 1), every_setting(*this));
}

std::string case_key::name() const { return up_to_backend(*this) + '/' + every_setting(*this); }

case_key case_key::across_builds() const {
  case_key loose = *this;
  loose.problem.revision = 0;
  loose.problem.input_hashes.clear();
  return loose;
}

case_key case_key::across_devices() const {
  case_key loose = across_builds();
  loose.place.machine = loose.place.device = "";
  return loose;
}

std::uint64_t case_key::shard_hash() const {
  std::string text = fmt::format("{} {} {}", up_to_backend(*this), static_cast<int>(place.memory),
                                 static_cast<int>(place.cache));
  for (const auto& [name, value] : settings()) {
    text += ' ' + (problem.input_hashes.contains(name) ? file_name(value) : json::to_text(value));
  }
  return system::hash_text(text);
}

case_key key_of(const case_result& result) {
  const auto count = [&](std::string_view name) {
    const auto digits = value_in(result.id, name);
    return digits ? std::optional<std::uint64_t>(
                        std::strtoull(std::string(*digits).c_str(), nullptr, 10))
                  : std::nullopt;
  };
  case_key key{.problem = {.workload = result.workload,
                           .revision = result.revision,
                           .params = result.params,
                           .input_hashes = result.input_hashes,
                           .size = result.size},
               .implementation = {.variant = result.variant},
               .place = {.machine = result.machine,
                         .backend = result.backend,
                         .device = result.device,
                         .options = result.options,
                         .memory = result.memory,
                         .cache = result.cache,
                         .warmup = count("warmup"),
                         .samples = count("samples")}};
  for (auto& [name, value] : key.problem.params) {
    if (result.input_hashes.contains(name) &&
        value_in(result.id, name) == escaped(file_name(value))) {
      value = file_name(value);
    }
  }
  for (const std::string& name : result.tunables.value_or(std::vector<std::string>{})) {
    key.implementation.tunables.insert(key.problem.params.extract(name));
  }
  return key;
}

}  // namespace gpubench::results
