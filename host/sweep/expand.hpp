// Entries and devices to cases.
#pragma once

#include <functional>

#include "sweep/selection.hpp"

namespace gpubench::sweep {

using listings = std::map<const protocol::backend_info*, protocol::device_listing>;

/// The sizes of a workload whose defaults follow the device.
using size_source =
    std::function<std::vector<std::uint64_t>(const protocol::workload_info&, const device_entry&)>;

/// Every case once, in the order of the entries. Throws bad_input if they are too many.
case_list expand(const selection& entries, const listings& devices, const size_source& sizes_for);

}  // namespace gpubench::sweep
