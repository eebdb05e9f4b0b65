#include "base/system/cgroup.hpp"

#include <doctest/doctest.h>

#include "support/process.hpp"

namespace gpubench::test {

TEST_CASE("version 2: the tightest ancestor counts, and file cache is free") {
  const scratch_dir root;
  root.write("job/cpu.max", "250000 100000\n");
  root.write("job/memory.max", "1000\n");
  root.write("job/memory.current", "700\n");
  root.write("job/memory.stat", "anon 400\ninactive_file 200\nactive_file 100\n");
  root.write("job/step/cpu.max", "max 100000\n");
  root.write("job/step/memory.max", "max\n");
  const auto limits = system::read_cgroup_limits(root.write("self", "0::/job/step\n"), root.path());
  CHECK(limits.cores == 2.5);
  CHECK(limits.free_memory_bytes == 600);
}

TEST_CASE("version 1, with and without limits") {
  const scratch_dir root;
  const std::string self = root.write("self", "4:memory:/a\n3:cpu,cpuacct:/a\n1:name=systemd:/a\n");
  root.write("cpu,cpuacct/a/cpu.cfs_quota_us", "-1\n");
  root.write("cpu,cpuacct/a/cpu.cfs_period_us", "100000\n");
  CHECK(!system::read_cgroup_limits(self, root.path()).cores);
  CHECK(!system::read_cgroup_limits(self, root.path()).free_memory_bytes);

  root.write("cpu,cpuacct/a/cpu.cfs_quota_us", "300000\n");
  root.write("memory/a/memory.limit_in_bytes", "4096\n");
  CHECK(system::read_cgroup_limits(self, root.path()).cores == 3);
  CHECK(system::read_cgroup_limits(self, root.path()).free_memory_bytes == 4096);
}

TEST_CASE("version 1: the file cache of a job's steps is free under the job's limit") {
  const scratch_dir root;
  root.write("memory/job/memory.limit_in_bytes", "1000\n");
  root.write("memory/job/memory.usage_in_bytes", "900\n");
  root.write("memory/job/memory.stat",
             "inactive_file 0\nactive_file 0\ntotal_inactive_file 500\ntotal_active_file 100\n");
  const std::string self = root.write("self", "4:memory:/job/step\n");
  CHECK(system::read_cgroup_limits(self, root.path()).free_memory_bytes == 700);
}

}  // namespace gpubench::test
