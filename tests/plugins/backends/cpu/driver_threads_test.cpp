#include "lib/threads/driver_threads.hpp"

#include <doctest/doctest.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>
#include <latch>
#include <thread>

namespace gpubench {
namespace {

const thread_variables variables{.count = {"TEST_DRIVER_THREADS"}, .affinity = "TEST_DRIVER_PINS"};

cpu_set_t mask_of(pthread_t thread) {
  cpu_set_t mask{};
  pthread_getaffinity_np(thread, sizeof mask, &mask);
  return mask;
}

/// The masks of a pool of a thread for each allowed core, once it is placed.
std::vector<cpu_set_t> placed_pool(const gb_device& device, bool driver_pins_to_one_core = false) {
  const cpu_set_t allowed = mask_of(pthread_self());
  const driver_threads threads(variables);
  std::latch done(1);
  std::vector<std::jthread> pool(CPU_COUNT(&allowed));
  cpu_set_t one{};
  CPU_SET(sched_getcpu(), &one);
  for (std::jthread& each : pool) {
    each = std::jthread([&] { done.wait(); });
    if (driver_pins_to_one_core) {
      pthread_setaffinity_np(each.native_handle(), sizeof one, &one);
    }
  }
  threads.place(device);
  std::vector<cpu_set_t> masks;
  masks.reserve(pool.size());
  for (std::jthread& each : pool) {
    masks.push_back(mask_of(each.native_handle()));
  }
  done.count_down();
  return masks;
}

TEST_CASE("a driver's threads get one allowed core each, and the caller keeps all") {
  const cpu_set_t allowed = mask_of(pthread_self());
  cpu_set_t taken{};
  for (const cpu_set_t& mask : placed_pool({.kind = GB_DEVICE_CPU})) {
    CHECK(CPU_COUNT(&mask) == 1);
    CPU_OR(&taken, &taken, &mask);
  }
  CHECK(CPU_EQUAL(&taken, &allowed));
  const cpu_set_t afterwards = mask_of(pthread_self());
  CHECK(CPU_EQUAL(&afterwards, &allowed));
}

TEST_CASE("threads that the driver placed itself stay where they are") {
  const std::vector<cpu_set_t> masks = placed_pool({.kind = GB_DEVICE_CPU}, true);
  CHECK(CPU_EQUAL(&masks.front(), &masks.back()));
}

TEST_CASE("a GPU's threads float, and so do those that the user has spoken for") {
  const cpu_set_t allowed = mask_of(pthread_self());
  const auto floats = [&](const gb_device& device) {
    const cpu_set_t mask = placed_pool(device).front();
    return CPU_EQUAL(&mask, &allowed);
  };
  CHECK(floats({.kind = GB_DEVICE_GPU}));
  for (const auto& [name, value] : {std::pair{"TEST_DRIVER_PINS", "0"},
                                    {"GPUBENCH_PIN_DRIVERS", "0"},
                                    {"TEST_DRIVER_THREADS", "1"}}) {
    setenv(name, value, 1);
    CHECK_MESSAGE(floats({.kind = GB_DEVICE_CPU}), name);
    unsetenv(name);
  }
}

TEST_CASE("a quota limits a driver's threads, unless the user has set their number") {
  setenv("GPUBENCH_USABLE_CORES", "1", 1);
  limit_driver_threads(variables);
  CHECK((std::getenv("TEST_DRIVER_THREADS") != nullptr) == (sysconf(_SC_NPROCESSORS_ONLN) > 1));
  setenv("TEST_DRIVER_THREADS", "7", 1);
  limit_driver_threads(variables);
  CHECK(std::getenv("TEST_DRIVER_THREADS") == std::string("7"));
  unsetenv("TEST_DRIVER_THREADS");
  unsetenv("GPUBENCH_USABLE_CORES");
}

}  // namespace
}  // namespace gpubench
