#include "analysis/result_set.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_set>

#include "analysis/labels.hpp"

namespace gpubench::report {
namespace {

/// What one machine measured, while sources are being told apart.
struct holding {
  source origin;
  std::map<std::string_view, const results::device_record*> devices;
  std::vector<const results::case_result*> results;
};

std::map<std::string_view, holding> by_machine(const input& file) {
  std::map<std::string_view, holding> parts;
  for (const results::device_record& device : file.content->devices) {
    holding& part = parts[device.machine];
    part.origin = {"", {.name = device.machine}, &file};
    part.devices.emplace(device.id, &device);
  }
  for (const results::machine_record& machine : file.content->machines) {
    parts[machine.name].origin = {"", machine, &file};
  }
  for (const results::case_result& result : file.content->results) {
    parts[result.machine].results.push_back(&result);
  }
  return parts;
}

struct growing_source {
  holding first;
  std::unordered_set<std::string_view> ids;

  [[nodiscard]] bool is_continued_by(const holding& part) const {
    const source& ours = first.origin;
    const source& theirs = part.origin;
    const auto repeats = [&](const results::case_result* each) { return ids.contains(each->id); };
    const auto differs = [&](const auto& device) {
      const auto known = first.devices.find(device.first);
      return known != first.devices.end() && known->second->name != device.second->name;
    };
    return std::ranges::none_of(part.results, repeats) &&
           std::ranges::none_of(part.devices, differs) &&
           ours.machine.processor == theirs.machine.processor &&
           ours.machine.cores == theirs.machine.cores &&
           (ours.machine.name == theirs.machine.name ||
            ours.first_file->content->run.config == theirs.first_file->content->run.config);
  }
};

/// A file goes by its stem, unless another source's file has the same.
std::string short_name(const input& file, const std::vector<source>& sources) {
  const auto stem = [](const input& each) {
    return std::filesystem::path(each.name).stem().string();
  };
  const bool shared = std::ranges::any_of(sources, [&](const source& other) {
    return other.first_file != &file && stem(*other.first_file) == stem(file);
  });
  return shared ? file.name : stem(file);
}

void label(std::vector<source>& sources, const std::vector<std::set<std::string>>& machines) {
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::size_t others = machines[i].size() - 1;
    sources[i].label = sources[i].machine.name + (others > 0 ? '+' + std::to_string(others) : "");
    ++uses[sources[i].label];
  }
  for (source& each : sources) {
    if (sources.size() == 1) {
      each.label.clear();
    } else if (uses[each.label] > 1) {
      each.label = text::joined(
          {uses.size() > 1 ? each.label : "", short_name(*each.first_file, sources)}, " ");
    }
  }
}

void gather(result_set& all) {
  std::vector<growing_source> growing;
  std::vector<std::set<std::string>> machines;
  for (const input& file : all.inputs) {
    for (const auto& [name, machine_part] : by_machine(file)) {
      const holding& part = machine_part;
      const auto index = static_cast<std::size_t>(
          std::ranges::find_if(growing,
                               [&](const auto& each) { return each.is_continued_by(part); }) -
          growing.begin());
      if (index == growing.size()) {
        growing.push_back({{part.origin}});
        all.sources.push_back(part.origin);
        machines.emplace_back();
      }
      growing[index].first.devices.insert(part.devices.begin(), part.devices.end());
      machines[index].emplace(name);
      for (const results::case_result* result : part.results) {
        growing[index].ids.insert(result->id);
        all.entries.push_back({result, part.devices.at(result->device), index});
      }
    }
  }
  label(all.sources, machines);
}

auto problem_key(const entry& each) {
  const results::case_result& result = *each.result;
  return std::tie(result.workload, result.params, result.cache);
}

bool reads_before(const entry& a, const entry& b) {
  const auto rest = [](const entry& each) {
    const results::case_result& result = *each.result;
    const int rank = each.device->reference  ? 0
                     : !each.on_cpu()        ? 3
                     : each.device->software ? 2
                                             : 1;
    return std::tuple_cat(std::tuple(result.size, each.source, rank),
                          std::tie(result.device, result.options, result.variant, result.memory));
  };
  const auto order = problem_key(a) <=> problem_key(b);
  return std::is_neq(order) ? std::is_lt(order) : rest(a) < rest(b);
}

/// `rivals` solve one problem at one size, and come from one source.
void set_speedups(std::span<entry> rivals) {
  const results::case_result* reference = nullptr;
  const results::case_result* best_cpu = nullptr;
  const auto as_reference = [](const results::case_result* result) {
    return std::pair(result->variant != "baseline", result->kernel_ns());
  };
  for (const entry& each : rivals) {
    if (!each.timed() || !each.on_cpu()) {
      continue;
    }
    if (best_cpu == nullptr || each.result->kernel_ns() < best_cpu->kernel_ns()) {
      best_cpu = each.result;
    }
    if (each.device->reference &&
        (reference == nullptr || as_reference(each.result) < as_reference(reference))) {
      reference = each.result;
    }
  }
  for (entry& each : rivals) {
    const auto over = [&](const results::case_result* other) -> std::optional<double> {
      if (other == nullptr || !each.timed() || each.result->kernel_ns() <= 0) {
        return std::nullopt;
      }
      return other->kernel_ns() / each.result->kernel_ns();
    };
    each.over_reference = over(reference);
    each.over_best_cpu = over(best_cpu);
  }
}

}  // namespace

std::string result_set::device_of(const entry& each) const {
  const results::case_result& result = *each.result;
  return backends_with_varied_options.contains(result.backend) ? target_text(result)
                                                               : result.device;
}

std::string result_set::place_of(const entry& each) const {
  return text::joined({sources[each.source].label, device_of(each)}, " ");
}

result_set make_result_set(std::span<const input> inputs) {
  result_set all{inputs};
  gather(all);
  std::map<std::pair<std::size_t, std::string_view>, const results::setting_map*> first_options;
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    const auto first = first_options.insert({{each.source, result.backend}, &result.options}).first;
    if (*first->second != result.options) {
      all.backends_with_varied_options.insert(result.backend);
    }
  }
  std::ranges::sort(all.entries, reads_before);
  const auto are_rivals = [](const entry& a, const entry& b) {
    return a.result->size == b.result->size && a.source == b.source && same_problem(a, b);
  };
  for (const std::span<const entry> rivals : stretches(all.entries, are_rivals)) {
    set_speedups(std::span(all.entries).subspan(rivals.data() - all.entries.data(), rivals.size()));
  }
  all.roofs = place_under_roofs(all.entries);
  return all;
}

std::vector<std::string> marks_of(const entry& each) {
  std::vector<std::string> marks;
  if (each.result->is_unverified()) {
    marks.emplace_back("unverified");
  }
  if (each.device->software) {
    marks.emplace_back("software");
  }
  if (each.roofline && each.roofline->above_ceiling()) {
    marks.emplace_back("above_ceiling");
  }
  marks.insert(marks.end(), each.result->flags.begin(), each.result->flags.end());
  return marks;
}

bool same_problem(const entry& a, const entry& b) { return problem_key(a) == problem_key(b); }

std::vector<std::span<const entry>> stretches(std::span<const entry> entries,
                                              bool (*alike)(const entry&, const entry&)) {
  std::vector<std::span<const entry>> parts;
  for (std::size_t begin = 0, end = 1; begin < entries.size(); ++end) {
    if (end == entries.size() || !alike(entries[begin], entries[end])) {
      parts.push_back(entries.subspan(begin, end - begin));
      begin = end;
    }
  }
  return parts;
}

}  // namespace gpubench::report
