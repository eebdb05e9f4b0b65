#include "sweep/expand.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/error.hpp"
#include "base/text/names.hpp"
#include "sweep/resolved_config.hpp"

namespace gpubench::sweep {
namespace {

using results::memory_mode;

/// A device, as one backend entry asks for it.
struct target {
  device_entry* device;
  const chosen_backend* entry;
};

/// The cases of one variant on one target.
struct block {
  const chosen_workload* entry;
  const protocol::variant_info* variant;
  target where;
  const std::vector<std::uint64_t>* sizes;
};

/// Whether `selector` means this device: its index, id, UUID, PCI address, kind or part of its
/// name.
bool selects(std::string_view selector, const device_entry& device) {
  const std::string wanted = text::folded(selector);
  const gb_device& limits = device.info.limits;
  const bool is_gpu = limits.kind == GB_DEVICE_GPU;
  const bool integrated = (limits.flags & GB_DEVICE_INTEGRATED) != 0;
  const std::map<std::string, bool> kinds{{"gpu", is_gpu},
                                          {"discrete", is_gpu && !integrated},
                                          {"integrated", is_gpu && integrated},
                                          {"cpu", limits.kind == GB_DEVICE_CPU}};
  if (kinds.contains(wanted)) {
    return kinds.at(wanted);
  }
  // Longer numbers are parts of names, such as 4090.
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos) {
    return wanted == std::to_string(device.index);
  }
  return wanted == text::folded(device.id) ||
         wanted == text::folded(device.info.uuid.value_or("")) ||
         wanted == text::folded(device.info.pci.value_or("")) ||
         text::folded(device.info.name).contains(wanted);
}

bool applies(const protocol::variant_info& variant, const protocol::device_info& device) {
  return variant.needs.empty() ||
         std::ranges::find_first_of(variant.needs, device.abilities) != variant.needs.end();
}

std::vector<memory_mode> modes_of(const block& cases) {
  const std::uint32_t kinds = cases.where.device->info.limits.memory_kinds;
  if (kinds == GB_MEMORY_WRAPPED) {
    return {memory_mode::host};
  }
  const memory_mode usual =
      (kinds & GB_MEMORY_DEVICE) != 0 ? memory_mode::copy : memory_mode::mapped;
  return cases.entry->memory.empty() ? std::vector{usual} : cases.entry->memory;
}

config::axes params_of(const block& cases) {
  config::axes params = cases.entry->params;
  for (const protocol::tunable_info& tunable : cases.entry->workload->tunables) {
    if (!tunable.applies_to(cases.variant->name)) {
      params.erase(tunable.name);
    }
  }
  return params;
}

/// Sorts a combination of values into parameters, input files and tunables.
void set_params(sweep_case& subject, const results::setting_map& values, const config::axes& all) {
  const auto file_name = [](const json::scalar& path) {
    return std::filesystem::path(json::to_text(path)).filename().string();
  };
  results::setting_map& tunables = subject.key.implementation.tunables = values;
  results::setting_map& params = subject.key.problem.params = {};
  subject.input_files.clear();
  for (const protocol::option_info& each : subject.workload->parameters) {
    json::scalar& value = params.insert(tunables.extract(each.name)).position->second;
    if (each.type == protocol::option_type::file && value != json::scalar("")) {
      subject.input_files[each.name] = json::to_text(value);
      // By its name alone, ids match between machines.
      if (std::ranges::count(all.at(each.name), file_name(value), file_name) == 1) {
        value = file_name(value);
      }
    }
  }
}

/// Whether two cases with one id are also equal in what an id leaves out.
bool runs_alike(const sweep_case& a, const sweep_case& b) {
  return a.input_files == b.input_files && a.tune == b.tune && a.seed == b.seed && a.how == b.how;
}

class expander {
 public:
  expander(const selection& entries, const listings& devices, const size_source& sizes_for)
      : entries_(entries), listings_(devices), sizes_for_(sizes_for) {}

  case_list expand() && {
    list_.measure = entries_.measure;
    list_.expected = entries_.unloadable;
    for (const chosen_backend& entry : entries_.backends) {
      add_targets(entry);
    }
    for (const chosen_workload& entry : entries_.workloads) {
      add_blocks(entry);
    }
    resolved_config resolved(entries_);
    for (const block& cases : blocks_) {
      add_cases(cases);
      cases.where.device->used = true;
      resolved.note(*cases.entry, *cases.where.entry, *cases.where.device);
    }
    list_.resolved = resolved.text();
    return std::move(list_);
  }

 private:
  expectation& expect(const std::string& what) {
    const auto found = std::ranges::find(list_.expected, what, &expectation::what);
    return found != list_.expected.end() ? *found : list_.expected.emplace_back(expectation{what});
  }

  void add_targets(const chosen_backend& entry) {
    const std::string& name = entry.backend->name;
    const protocol::device_listing& listing = listings_.at(entry.backend);
    if (!std::ranges::contains(list_.devices, entry.backend, &device_entry::backend)) {
      for (std::uint64_t i = 0; i < listing.devices.size(); ++i) {
        list_.devices.emplace_back(entry.backend, i, listing.devices[i]);
      }
    }
    std::set<std::string> ids;
    for (device_entry& device : list_.devices) {
      const auto selects_it = [&](const config::typed_name& each) {
        return selects(each.name, device);
      };
      if (device.backend == entry.backend &&
          (entry.devices.empty() || std::ranges::any_of(entry.devices, selects_it))) {
        targets_.push_back({&device, &entry});
        ids.insert(device.id);
      }
    }
    if (entry.named) {
      expectation& backend = expect(fmt::format("backend '{}'", name));
      backend.met_by.insert(ids.begin(), ids.end());
      backend.otherwise =
          listing.devices.empty() ? listing.advice : "none of its devices was chosen";
    }
    for (const config::typed_name& selector : entry.devices) {
      expectation& wanted = expect(fmt::format("device '{}' ({})", selector.name, selector.place));
      wanted.otherwise = "no device matches it; `gpubench-host list` shows them";
      for (const device_entry& device : list_.devices) {
        if (ids.contains(device.id) && selects(selector.name, device)) {
          wanted.met_by.insert(device.id);
        }
      }
    }
  }

  const std::vector<std::uint64_t>& sizes_of(const chosen_workload& entry,
                                             const device_entry& device) {
    if (!entry.sizes.empty()) {
      return entry.sizes;
    }
    const auto [place, is_new] = device_sizes_.try_emplace({entry.workload, &device});
    if (is_new) {
      try {
        place->second = sizes_for_(*entry.workload, device);
      } catch (const std::runtime_error& error) {
        list_.expected.push_back(
            {fmt::format("workload '{}' on {}", entry.workload->name, device.id),
             {},
             error.what()});
      }
    }
    return place->second;
  }

  void add_blocks(const chosen_workload& entry) {
    if (entry.named) {
      expectation& workload = expect(fmt::format("workload '{}'", entry.workload->name));
      workload.met_by = {entry.workload->name};
      workload.is_workload = true;
    }
    const auto caches =
        static_cast<double>(overlay(list_.measure, entry.own_measure).cache->size());
    for (const protocol::variant_info* variant : entry.variants) {
      for (const target& where : targets_) {
        const bool wanted = entry.backends.empty()
                                ? !where.entry->on_request
                                : std::ranges::contains(entry.backends, where.device->backend);
        if (wanted && applies(*variant, where.device->info)) {
          const block& cases =
              blocks_.emplace_back(block{&entry, variant, where, &sizes_of(entry, *where.device)});
          require_few_enough(count_ +=
                             static_cast<double>(cases.sizes->size() * modes_of(cases).size()) *
                             caches * config::combination_count(params_of(cases)) *
                             config::combination_count(where.entry->options));
        }
      }
    }
  }

  void add_cases(const block& cases) {
    const config::measure_options measure = overlay(list_.measure, cases.entry->own_measure);
    const protocol::workload_info& workload = *cases.entry->workload;
    const device_entry& device = *cases.where.device;
    sweep_case subject{
        .workload = &workload,
        .device = &device,
        .key = {.problem = {.workload = workload.name, .revision = workload.revision},
                .implementation = {.variant = cases.variant->name},
                .place = {.machine = system::machine_name(),
                          .backend = device.backend->name,
                          .device = device.id,
                          .warmup = measure.warmup,
                          .samples = measure.samples}},
        .seed = *measure.seed,
        .how = {.precision = *measure.precision,
                .max_time = *measure.max_time,
                .phases = *measure.phases,
                .warmup = measure.warmup,
                .samples = measure.samples,
                .save_samples = *measure.save_samples},
        .tune = *measure.tune};
    results::place_key& place = subject.key.place;
    for (const results::setting_map& values : config::combinations(params_of(cases))) {
      set_params(subject, values, cases.entry->params);
      for (const results::setting_map& options : config::combinations(cases.where.entry->options)) {
        place.options = options;
        for (const memory_mode memory : modes_of(cases)) {
          place.memory = memory;
          for (const results::cache_mode cache : *measure.cache) {
            place.cache = cache;
            add_sizes(subject, cases);
          }
        }
      }
    }
  }

  void add_sizes(sweep_case& subject, const block& cases) {
    for (const std::uint64_t size : *cases.sizes) {
      subject.key.problem.size = size;
      const auto [earlier, is_new] = index_by_id_.try_emplace(subject.key.id(), list_.cases.size());
      if (is_new) {
        list_.cases.push_back(subject);
      } else if (!runs_alike(list_.cases[earlier->second], subject)) {
        throw bad_input(fmt::format(
            "two entries give the case {}, with different measure settings or different "
            "files of one name; keep one, or run two sweeps",
            subject.key.id()));
      }
    }
  }

  const selection& entries_;
  const listings& listings_;
  const size_source& sizes_for_;
  case_list list_;
  std::vector<target> targets_;
  std::vector<block> blocks_;
  std::map<std::pair<const protocol::workload_info*, const device_entry*>,
           std::vector<std::uint64_t>>
      device_sizes_;
  std::unordered_map<std::string, std::size_t> index_by_id_;
  double count_ = 0;
};

}  // namespace

case_list expand(const selection& entries, const listings& devices, const size_source& sizes_for) {
  return expander(entries, devices, sizes_for).expand();
}

}  // namespace gpubench::sweep
