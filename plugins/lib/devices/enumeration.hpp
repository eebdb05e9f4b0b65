// The devices that an API offers, and the backend that serves them.
#pragma once

#include <gpubench/backend.hpp>

namespace gpubench::c_like {

template <class Device>
struct survey {
  std::vector<Device> devices;  ///< the usable ones
  std::string advice;           ///< on what is missing or was left out

  void advise(std::string_view text) { advice.append(advice.empty() ? "" : "\n").append(text); }
};

/// A `Session` is constructed from one of the devices that `find` gives.
template <class Session, class Device, class Describe>
backend backend_of(const char* name, const char* description, survey<Device> (*find)(),
                   Describe describe) {
  const auto list_devices = [=] {
    const survey<Device> found = find();
    device_listing listing{.advice = found.advice};
    for (const Device& each : found.devices) {
      listing.devices.push_back(describe(each));
    }
    return listing;
  };
  const auto open = [=](std::uint64_t index, const settings& /*options*/) {
    const survey<Device> found = find();
    if (index >= found.devices.size()) {
      throw std::out_of_range("there is no device " + std::to_string(index) + " among the " +
                              std::to_string(found.devices.size()) + " found. " + found.advice);
    }
    return std::make_unique<Session>(found.devices[index]);
  };
  return {name, description, {}, list_devices, open};
}

}  // namespace gpubench::c_like
