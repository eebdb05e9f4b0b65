// Noticing that this process was stopped and continued, as by Ctrl-Z or a scheduler.
#pragma once

namespace gpubench::system {

/// Call it before any thread is started.
void watch_for_suspension();

/// Since this was last asked.
bool was_suspended();

}  // namespace gpubench::system
