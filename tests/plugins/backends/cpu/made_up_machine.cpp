#include "made_up_machine.hpp"

#include <doctest/doctest.h>

namespace gpubench::test {
namespace {

cpu_set parsed(const std::string& list) {
  cpu_set cpus = no_cpus();
  REQUIRE(hwloc_bitmap_list_sscanf(cpus.get(), list.c_str()) == 0);
  return cpus;
}

}  // namespace

made_up_machine::made_up_machine(const std::string& layout) {
  hwloc_topology_t handle = nullptr;
  REQUIRE(hwloc_topology_init(&handle) == 0);
  machine_.reset(handle);
  REQUIRE(hwloc_topology_set_synthetic(handle, layout.c_str()) == 0);
  REQUIRE(hwloc_topology_load(handle) == 0);
}

made_up_machine& made_up_machine::only(const std::string& cpus) {
  machine_ = part_of(machine_, parsed(cpus).get());
  return *this;
}

made_up_machine& made_up_machine::kind(const std::string& cpus, const facts& stated,
                                       int efficiency) {
  std::vector<hwloc_info_s> infos;
  infos.reserve(stated.size());
  for (const auto& [name, value] : stated) {
    infos.push_back({const_cast<char*>(name.c_str()), const_cast<char*>(value.c_str())});
  }
  REQUIRE(hwloc_cpukinds_register(machine_.get(), parsed(cpus).get(), efficiency,
                                  static_cast<unsigned>(infos.size()), infos.data(), 0) == 0);
  return *this;
}

made_up_machine& made_up_machine::l2_bytes(const std::string& cpus, std::uint64_t bytes) {
  for (hwloc_obj* cache = nullptr;
       (cache = hwloc_get_next_obj_inside_cpuset_by_type(machine_.get(), parsed(cpus).get(),
                                                         HWLOC_OBJ_L2CACHE, cache)) != nullptr;) {
    cache->attr->cache.size = bytes;
  }
  return *this;
}

made_up_machine& made_up_machine::package(const facts& stated) {
  for (const auto& [name, value] : stated) {
    hwloc_obj_add_info(hwloc_get_obj_by_type(machine_.get(), HWLOC_OBJ_PACKAGE, 0), name.c_str(),
                       value.c_str());
  }
  return *this;
}

environment made_up_machine::saved_in(const scratch_dir& folder) const {
  const std::string path = folder / "machine.xml";
  REQUIRE(hwloc_topology_export_xml(machine_.get(), path.c_str(), 0) == 0);
  return {{"HWLOC_XMLFILE", path}, {"HWLOC_THISSYSTEM", "1"}};
}

}  // namespace gpubench::test
