#include "base/system/scheduling.hpp"

#include <filesystem>
#include <fstream>

namespace gpubench::system {

scheduled_time scheduled_so_far() {
  scheduled_time total;
  std::error_code no_proc;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", no_proc)) {
    if (scheduled_time own;
        std::ifstream(thread.path() / "schedstat") >> own.running_ns >> own.waiting_ns) {
      total.running_ns += own.running_ns;
      total.waiting_ns += own.waiting_ns;
    }
  }
  return total;
}

}  // namespace gpubench::system
