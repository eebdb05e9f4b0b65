#include "sweep/cases.hpp"

#include <fmt/format.h>

#include "base/system/hash.hpp"
#include "base/text/terminal.hpp"

namespace gpubench::sweep {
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

std::string up_to_backend(const sweep_case& subject) {
  return fmt::format("{}/{}/{}/{}", escaped(subject.workload->name),
                     escaped(subject.request.variant), subject.request.size,
                     escaped(subject.device->backend->name));
}

std::uint64_t shard_hash(const sweep_case& subject) {
  std::string key =
      fmt::format("{} {} {}", up_to_backend(subject), static_cast<int>(subject.request.memory),
                  static_cast<int>(subject.request.cache));
  const auto files = subject.input_files();
  for (const auto& [name, value] : subject.request.params) {
    key += ' ' + (files.contains(name) ? std::filesystem::path(files.at(name)).filename().string()
                                       : json::to_text(value));
  }
  return system::hash_text(key);
}

bool has_case_for(const case_list& list, const expectation& expected) {
  return std::ranges::any_of(list.cases, [&](const sweep_case& each) {
    return expected.is_met_by(each.workload->name, each.device->id);
  });
}

}  // namespace

std::string sweep_case::id() const {
  return fmt::format("{}:{}/{}", up_to_backend(*this), device->index, label);
}

std::string sweep_case::name() const { return fmt::format("{}/{}", up_to_backend(*this), label); }

std::map<std::string, std::string> sweep_case::input_files() const {
  std::map<std::string, std::string> files;
  for (const protocol::option_info& each : workload->parameters) {
    if (each.type == protocol::option_type::file) {
      if (std::string path = json::to_text(request.params.at(each.name)); !path.empty()) {
        files[each.name] = std::move(path);
      }
    }
  }
  return files;
}

std::string label_of(const std::multimap<std::string, std::string>& settings) {
  std::string label;
  for (const auto& [name, value] : settings) {
    label += fmt::format("{}{}={}", label.empty() ? "" : ",", escaped(name), escaped(value));
  }
  return label;
}

bool report_unmet(const case_list& list, const std::function<bool(const expectation&)>& is_met) {
  bool all_met = true;
  for (const expectation& each : list.expected) {
    if (!has_case_for(list, each) || (is_met && !is_met(each))) {
      all_met = false;
      const bool explained = each.met_by.empty() && !each.otherwise.empty();
      text::notice(fmt::format("{} gets no measurement{}", each.what,
                               explained ? ": " + each.otherwise : ""));
    }
  }
  if (list.cases.empty() && !list.shard) {
    text::notice(
        "no case matches: no chosen variant applies to a chosen device; see `gpubench-host list`");
    return false;
  }
  return all_met;
}

void keep_shard(case_list& list, results::shard_part shard) {
  const auto has_case = [&](const expectation& expected) { return has_case_for(list, expected); };
  // What has no case in the whole sweep is missed by every shard.
  std::vector<expectation> missed = list.expected;
  std::erase_if(missed, has_case);
  std::erase_if(list.cases, [&](const sweep_case& each) {
    return shard_hash(each) % shard.count != shard.index;
  });
  std::erase_if(list.expected, std::not_fn(has_case));
  list.expected.insert(list.expected.end(), missed.begin(), missed.end());
  list.shard = shard;
}

results::device_record record_of(const device_entry& device, const std::string& machine) {
  const gb_device& limits = device.info.limits;
  return {.id = device.id,
          .machine = machine,
          .backend = device.backend->name,
          .name = device.info.name,
          .kind = static_cast<results::device_kind>(
              std::min<gb_device_kind>(limits.kind, GB_DEVICE_ACCELERATOR)),
          .integrated = (limits.flags & GB_DEVICE_INTEGRATED) != 0,
          .software = (limits.flags & GB_DEVICE_SOFTWARE) != 0,
          .reference = (limits.flags & GB_DEVICE_REFERENCE) != 0,
          .driver = device.info.driver,
          .uuid = device.info.uuid,
          .pci = device.info.pci,
          .compute_units = limits.compute_units,
          .memory_bytes = limits.memory_bytes,
          .cache_bytes = limits.cache_bytes};
}

void identify(results::case_result& result, const sweep_case& subject, const std::string& machine) {
  result.case_ = subject.name();
  result.id = subject.id();
  result.workload = subject.workload->name;
  result.revision = subject.workload->revision;
  result.variant = subject.request.variant;
  result.size = subject.request.size;
  result.params = subject.request.params;
  result.backend = subject.device->backend->name;
  result.options = subject.options;
  result.device = subject.device->id;
  result.machine = machine;
  result.memory = subject.request.memory;
  result.cache = subject.request.cache;
  std::erase_if(result.tuning,
                [&](const auto& tunable) { return result.params.contains(tunable.first); });
}

}  // namespace gpubench::sweep
