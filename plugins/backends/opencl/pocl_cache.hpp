// PoCL compiles into a cache folder, and offers no device if it cannot write there.
#pragma once

#include <filesystem>

namespace gpubench::opencl {

/// The folder that PoCL would take from the environment.
std::filesystem::path pocl_cache();

/// Whether programs can be written and run in `folder`, once it is made.
bool can_hold_programs(const std::filesystem::path& folder);

/// Where the default cannot, as under a batch job's read-only home, points PoCL at a temporary
/// folder of this user's. Call it before the driver starts.
void provide_pocl_cache();

}  // namespace gpubench::opencl
