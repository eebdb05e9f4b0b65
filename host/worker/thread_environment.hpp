// What a worker's environment tells plugins and their libraries about threads.
#pragma once

namespace gpubench::worker {

/// Call it before any plugin is loaded: OpenMP reads its variables as it loads.
void set_thread_environment();

}  // namespace gpubench::worker
