// Answering the host's questions about plugins and devices. Each function throws on failure.
#pragma once

#include "protocol/messages.hpp"

namespace gpubench::worker {

protocol::plugin_info describe(const protocol::describe_request& request);
protocol::device_info describe_device(const gb_device& device);
protocol::device_listing list_devices(const protocol::list_request& request);
std::vector<std::uint64_t> default_sizes(const protocol::sizes_request& request);

}  // namespace gpubench::worker
