// The devices that an API offers: how they are listed, and found again by index.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <gpubench/backend.hpp>

namespace gpubench {

template <class Device>
struct device_enumeration {
  std::vector<Device> devices;  ///< the usable ones
  std::string advice;           ///< on what is missing or was left out

  void advise(std::string_view text) { advice.append(advice.empty() ? "" : "\n").append(text); }

  void leave_out(std::string_view name, std::string_view reason) {
    advise(fmt::format("'{}' is left out: {}.", name, reason));
  }

  /// `describe` is a function of a device, or its member, that gives a device_description.
  template <class Describe>
  [[nodiscard]] device_listing listing(const Describe& describe) const {
    device_listing listed{.advice = advice};
    for (const Device& each : devices) {
      listed.devices.push_back(std::invoke(describe, each));
    }
    return listed;
  }

  /// The host opens only devices that were listed, so one that is missing has been lost.
  [[nodiscard]] const Device& at(std::uint64_t index) const {
    if (index >= devices.size()) {
      throw device_lost(fmt::format("device {} is gone: only {} are usable now. {}", index,
                                    devices.size(), advice));
    }
    return devices[index];
  }
};

}  // namespace gpubench
