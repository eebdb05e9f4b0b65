#include "config/read.hpp"

#include <fmt/format.h>

#include <boost/json/monotonic_resource.hpp>

#include "base/files/input.hpp"
#include "config/numbers.hpp"
#include "sweep.json.h"

namespace gpubench::config {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_config_bytes = 16U << 20U;
constexpr std::uint64_t max_entries = 100'000;
constexpr std::uint64_t max_rounds = 1000;
constexpr std::uint64_t max_samples = 10'000'000;
constexpr double max_seconds = 1e6;

class config_reader {
 public:
  explicit config_reader(fs::path folder) : folder_(std::move(folder)) {}

  sweep_config read(const node& root) {
    sweep_config config;
    root.read_fields({
        {"$schema", [](const node& /*ignored*/) {}},
        {"plugin_dirs",
         [&](const node& given) {
           config.plugin_dirs =
               given.list([&](const node& each) { return read_plugin_dir(each, folder_); });
         }},
        {"backends",
         [&](const node& given) {
           config.backends = given.list([&](auto& each) { return backend(each); });
         }},
        {"sizes", [&](const node& given) { config.sizes = sizes(given); }},
        {"workloads",
         [&](const node& given) {
           config.workloads = given.list([&](auto& each) { return workload(each); });
         }},
        {"measure", [&](const node& given) { given.read_fields(measure_fields(config.measure)); }},
        {"output",
         [&](const node& given) {
           config.output = given.text() == files::standard_stream ? files::standard_stream
                                                                  : folder_ / given.text();
         }},
    });
    return config;
  }

 private:
  /// Reads a bare name, or an object with "name" and `fields`.
  void entry(const node& given, typed_name& target, std::vector<node::field> fields,
             const std::function<void(const std::string&, const node&)>& other = {}) {
    if (++entries_ > max_entries) {
      given.refuse(fmt::format("the limit is {} entries, and {} cases", max_entries, max_cases));
    }
    if (!given.is_object()) {
      target = given.name();
      return;
    }
    fields.emplace_back("name", [&](const node& name) { target = name.name(); });
    given.read_fields(fields, other);
    if (target.place.empty()) {
      given.refuse("the key 'name' is missing");
    }
  }

  backend_entry backend(const node& given) {
    backend_entry read;
    entry(given, read,
          {{"device", [&](const node& value) { read.devices = value.list(&node::selector); }}},
          [&](const std::string& key, const node& value) {
            read.options.push_back(setting(key, value));
          });
    return read;
  }

  workload_entry workload(const node& given) {
    workload_entry read;
    const auto param = [&](const std::string& key, const node& value) {
      read.params.push_back(setting(key, value));
    };
    entry(given, read,
          {{"sizes", [&](const node& value) { read.sizes = sizes(value); }},
           {"variants", [&](const node& value) { read.variants = value.list(&node::name); }},
           {"params", [&](const node& value) { value.read_fields({}, param); }},
           {"memory", [&](const node& value) { read.memory = read_memory_modes(value); }},
           {"backends", [&](const node& value) { read.backends = value.list(&node::name); }},
           {"measure", [&](const node& value) {
              value.read_fields(measure_fields(read.measure));
              if (read.measure.rounds || read.measure.timeout) {
                value.refuse(
                    "rounds and timeout hold for the whole sweep; set them in the top-level "
                    "\"measure\"");
              }
            }}});
    return read;
  }

  [[nodiscard]] typed_setting setting(const std::string& key, const node& values) const {
    return {{key, values.place()}, values.list(&node::spelling), folder_};
  }

  std::vector<std::uint64_t> sizes(const node& given) {
    std::vector<std::uint64_t> all;
    given.for_each([&](const node& each) {
      const std::vector<std::uint64_t> more =
          each.is_object() ? range(each) : std::vector{each.size()};
      sizes_ += more.size();
      if (sizes_ > max_cases) {
        each.refuse(fmt::format("there are more sizes than the limit of {} cases", max_cases));
      }
      all.insert(all.end(), more.begin(), more.end());
    });
    return all;
  }

  static std::vector<std::uint64_t> range(const node& given) {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    double factor = 2;
    given.read_fields({{"from", [&](const node& value) { from = value.size(); }},
                       {"to", [&](const node& value) { to = value.size(); }},
                       {"factor", [&](const node& value) {
                          const std::string typed = value.spelling();
                          factor = at_place(value.place(), [&] { return parse_real(typed); });
                        }}});
    if (from == 0 || to == 0) {
      given.refuse("a range needs the keys 'from' and 'to'");
    }
    return at_place(given.place(), [&] { return size_range(from, to, factor); });
  }

  fs::path folder_;
  std::uint64_t entries_ = 0;
  std::uint64_t sizes_ = 0;
};

}  // namespace

std::vector<node::field> measure_fields(measure_options& target) {
  const auto cache = [](const node& each) {
    return each.choice<results::cache_mode>("cache mode");
  };
  return {
      {"rounds", [&](const node& given) { target.rounds = given.count(1, max_rounds); }},
      {"precision", [&](const node& given) { target.precision = given.positive(0.5); }},
      {"max_time",
       [&](const node& given) { target.max_time = seconds(given.positive(max_seconds)); }},
      {"timeout",
       [&](const node& given) { target.timeout = seconds(given.positive(max_seconds)); }},
      {"phases",
       [&](const node& given) {
         target.phases = given.choice<protocol::phase_set>("set of phases");
       }},
      {"cache", [&, cache](const node& given) { target.cache = given.list(cache); }},
      {"seed", [&](const node& given) { target.seed = given.count(0, INT64_MAX); }},
      {"warmup", [&](const node& given) { target.warmup = given.count(0, max_samples); }},
      {"samples", [&](const node& given) { target.samples = given.count(1, max_samples); }},
      {"save_samples", [&](const node& given) { target.save_samples = given.truth(); }},
      {"tune", [&](const node& given) { target.tune = given.truth(); }},
  };
}

std::vector<results::memory_mode> read_memory_modes(const node& given) {
  return given.list(
      [](const node& each) { return each.choice<results::memory_mode>("memory mode"); });
}

fs::path read_plugin_dir(const node& given, const fs::path& base) {
  const fs::path place = base / given.text();
  std::error_code error;
  fs::path found = fs::canonical(place, error);
  if (error || given.text().empty()) {
    given.refuse(fmt::format("cannot open the plugin folder '{}': {}", place.string(),
                             error ? error.message() : "the name is empty"));
  }
  return found;
}

sweep_config read_config(std::string_view text, const fs::path& file) {
  boost::json::monotonic_resource storage;
  const std::string name = files::input_name(file);
  const json::value root =
      at_place(name, [&] { return json::parse(text, json::dialect::typed_by_hand, &storage); });
  const node given = node::in_file(root, name);
  if (root.is_object() && root.get_object().contains("results") &&
      root.get_object().contains("run")) {
    given.refuse("this is a results file; its \"run\".\"config\" is a config that repeats the run");
  }
  sweep_config config = config_reader(fs::absolute(file).parent_path()).read(given);
  config.file = file;
  return config;
}

sweep_config load_config(const fs::path& file) {
  return read_config(files::read_text(file, max_config_bytes), file);
}

sweep_config default_config() {
  sweep_config config = read_config(sweep_json.text, "the default sweep");
  config.file.reset();
  return config;
}

}  // namespace gpubench::config
