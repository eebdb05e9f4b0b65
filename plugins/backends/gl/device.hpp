// What the current context says of its device.
#pragma once

#include <array>
#include <gpubench/cpp/session.hpp>

#include "context.hpp"

namespace gpubench::gl {

device_description describe_device(const context& current);

/// All zero where the driver gives none.
std::array<std::uint8_t, 16> device_uuid();

}  // namespace gpubench::gl
