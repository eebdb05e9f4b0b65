// gpubench-host list
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "base/files/output.hpp"
#include "base/json/reflect.hpp"
#include "base/system/machine.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "base/text/units.hpp"
#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "formats/table.hpp"
#include "sweep/discovery.hpp"

namespace gpubench::cli {
namespace {

struct inventory {
  sweep::plugin_index plugins;
  std::vector<protocol::device_listing> listings;  ///< one for each backend

  [[nodiscard]] sweep::device_entry device(std::size_t backend, std::size_t index) const {
    return {&plugins.backends[backend], index, listings[backend].devices[index]};
  }
};

std::string as_json(const inventory& found) {
  json::array backends;
  json::array devices;
  for (std::size_t b = 0; b < found.listings.size(); ++b) {
    const protocol::device_listing& listing = found.listings[b];
    json::object& backend =
        backends.emplace_back(json::to_value(found.plugins.backends[b])).get_object();
    backend["available"] = !listing.devices.empty();
    backend["reason"] = listing.advice.empty() ? json::value() : json::to_value(listing.advice);
    for (std::size_t d = 0; d < listing.devices.size(); ++d) {
      json::object& device =
          devices
              .emplace_back(json::to_value(record_of(found.device(b, d), system::machine_name())))
              .get_object();
      device["abilities"] = json::to_value(listing.devices[d].abilities);
      device["limits"] = json::to_value(listing.devices[d].limits);
    }
  }
  return json::write(json::object{{"backends", backends},
                                  {"devices", devices},
                                  {"workloads", json::to_value(found.plugins.workloads)},
                                  {"rejected", json::to_value(found.plugins.rejected)},
                                  {"skipped", json::to_value(found.plugins.skipped)}},
                     2) +
         '\n';
}

std::string settings_text(const std::vector<protocol::option_info>& options) {
  std::vector<std::string> parts;
  parts.reserve(options.size());
  for (const protocol::option_info& each : options) {
    parts.push_back(fmt::format("{}={}", each.name,
                                !each.choices.empty() ? fmt::to_string(fmt::join(each.choices, "|"))
                                : each.type == protocol::option_type::file ? "FILE"
                                                                           : each.default_));
  }
  return fmt::to_string(fmt::join(parts, " "));
}

void write_devices(std::ostream& out, const inventory& found) {
  formats::table devices{
      {{"device"}, {"name"}, {"kind"}, {"memory", formats::align::right}, {"driver"}, {"options"}}};
  std::string advice;
  for (std::size_t b = 0; b < found.listings.size(); ++b) {
    const protocol::backend_info& backend = found.plugins.backends[b];
    const protocol::device_listing& listing = found.listings[b];
    for (std::size_t d = 0; d < listing.devices.size(); ++d) {
      const results::device_record device = record_of(found.device(b, d), "");
      devices.rows.push_back(
          {device.id, device.name,
           fmt::format("{}{}{}", name_of(device.kind),
                       device.software     ? " (software)"
                       : device.integrated ? " (integrated)"
                                           : "",
                       device.emulated_f64 ? ", emulated f64" : ""),
           device.memory_bytes != 0 ? text::bytes(static_cast<double>(device.memory_bytes)) : "",
           device.driver, settings_text(backend.options)});
    }
    if (listing.devices.empty() || !listing.advice.empty()) {
      advice +=
          fmt::format("\n{}{}: {}\n", text::printable(backend.name),
                      listing.devices.empty() ? " is unavailable" : "",
                      text::printable_lines(
                          listing.advice.empty() ? "it found no device" : listing.advice, "  "));
    }
  }
  formats::write_plain(out, devices);
  out << advice;
}

std::string as_table(const inventory& found) {
  std::ostringstream out;
  write_devices(out, found);
  formats::table workloads{
      {{"workload"}, {"variants"}, {"size counts"}, {"parameters and [tunables]"}}};
  for (const protocol::workload_info& each : found.plugins.workloads) {
    std::string settings = settings_text(each.parameters);
    if (!each.tunables.empty()) {
      settings += fmt::format("{}[{}]", settings.empty() ? "" : " ",
                              fmt::join(names_of(each.tunables), " "));
    }
    workloads.rows.push_back({each.name + (each.unchecked ? " (unverified)" : ""),
                              each.conformance
                                  ? fmt::format("{} tests of a backend", each.variants.size())
                                  : fmt::to_string(fmt::join(names_of(each.variants), " ")),
                              each.size_unit, settings});
  }
  out << '\n';
  formats::write_plain(out, workloads);
  for (const sweep::rejected_plugin& each : found.plugins.rejected) {
    out << fmt::format("\n{} is unavailable: {}\n", text::printable(each.path),
                       text::printable_lines(each.reason, "  "));
  }
  for (const protocol::skipped_component& each : found.plugins.skipped) {
    out << fmt::format("\n'{}' in {} is unavailable: {}\n", text::printable(each.name),
                       text::printable(each.path), text::printable(each.reason));
  }
  return out.str();
}

}  // namespace

exit_code list_command(const arguments& given) {
  po::options_description options;
  options.add_options()("format", one_value("FORMAT"), "table (the default) or json");
  add_run_options(options, {"config", "plugin-dir", "timeout"});
  const auto parsed = parse(given,
                            "usage: gpubench-host list [options]\n\nBackends, devices and "
                            "workloads; and what is unavailable, and why.",
                            options);
  if (!parsed) {
    return exit_code::success;
  }
  const bool wants_json =
      text::choose("format", parsed->value("format").value_or("table"), {"table", "json"}) == 1;
  const config::sweep_config config = read_config(*parsed);
  const config::overrides overrides = read_overrides(*parsed);

  inventory found{sweep::find_plugins(config, overrides)};
  std::vector<const protocol::backend_info*> backends;
  backends.reserve(found.plugins.backends.size());
  for (const protocol::backend_info& each : found.plugins.backends) {
    backends.push_back(&each);
  }
  found.listings = sweep::find_devices(backends, *sweep::sweep_measure(config, overrides).timeout);
  files::write_output(std::nullopt, wants_json ? as_json(found) : as_table(found));
  return exit_code::success;
}

}  // namespace gpubench::cli
