#include "pinned_team.hpp"

#include <omp.h>

#include <atomic>
#include <gpubench/internal/placement.hpp>
#include <utility>

namespace gpubench::cpu {
namespace {

/// A dissemination barrier: log2(threads) hand-overs of a cache line, all threads at once. OpenMP's
/// own costs several times as much, which would show in every short iteration. It never yields:
/// each thread has a core of its own, and on a busy machine yielding puts them out of step.
class spin_barrier {
 public:
  explicit spin_barrier(std::uint32_t threads) : slots_(threads) {}

  void arrive_and_wait(std::uint32_t thread) {
    const std::size_t threads = slots_.size();
    std::atomic<std::uint64_t>& own = slots_[thread].stages_reached;
    for (std::size_t distance = 1; distance < threads; distance *= 2) {
      const std::uint64_t stage = ++slots_[thread].own_count;
      own.store(stage, std::memory_order_release);
      const std::size_t partner = thread + distance - (thread + distance < threads ? 0 : threads);
      while (slots_[partner].stages_reached.load(std::memory_order_acquire) < stage) {
      }
    }
  }

 private:
  /// Two cache lines apart, as processors fetch lines in pairs.
  struct slot {
    alignas(128) std::atomic<std::uint64_t> stages_reached{0};
    alignas(128) std::uint64_t own_count = 0;  ///< a copy that no other thread pulls away
  };
  std::vector<slot> slots_;
};

class openmp_team : public team {
 public:
  explicit openmp_team(std::uint32_t threads) : barrier_(threads) {
    const int allowed = hwloc_get_nbobjs_by_type(machine_.get(), HWLOC_OBJ_PU);
    if (std::cmp_greater(threads, allowed)) {
      throw unsupported(std::to_string(threads) +
                        " threads were asked for, and this process may run " +
                        std::to_string(allowed) + " at once");
    }
    places_ = places_for(machine_, threads);
    for (const cpu_set& kind : core_kinds(machine_)) {
      if (holds_any(kind.get(), places_)) {
        hwloc_bitmap_or(cores_of_its_kinds_.get(), cores_of_its_kinds_.get(), kind.get());
        ++kinds_;
      }
    }
    omp_set_dynamic(0);
    omp_set_num_threads(static_cast<int>(threads));
    openmp_team::run([](std::uint32_t) {});  // so that a team which cannot be had never opens
  }
  ~openmp_team() override {
    hwloc_set_cpubind(machine_.get(), hwloc_get_root_obj(machine_.get())->cpuset,
                      HWLOC_CPUBIND_THREAD);
  }

  [[nodiscard]] std::uint32_t size() const override {
    return static_cast<std::uint32_t>(places_.size());
  }

  [[nodiscard]] bool spans_kinds() const override { return kinds_ > 1; }

  void run(const std::function<void(std::uint32_t)>& work) override {
    // OpenMP may give fewer threads, whenever it likes. They must not start: they would leave
    // shares undone, and wait at the barrier for ever.
    int given = 0;
#pragma omp parallel num_threads(size())
    {
      const auto thread = static_cast<std::uint32_t>(omp_get_thread_num());
      if (std::cmp_equal(omp_get_num_threads(), size())) {
        work(thread);
      } else if (thread == 0) {
        given = omp_get_num_threads();
      }
    }
    if (given != 0) {
      throw unsupported(std::to_string(size()) + " threads were asked for, and OpenMP gave " +
                        std::to_string(given) +
                        "; check OMP_THREAD_LIMIT and OMP_MAX_ACTIVE_LEVELS, or ask for fewer");
    }
  }

  void barrier(std::uint32_t thread) override { barrier_.arrive_and_wait(thread); }

  void pin() noexcept override {
#pragma omp parallel num_threads(size())
    hwloc_set_cpubind(machine_.get(), places_[omp_get_thread_num()].get(), HWLOC_CPUBIND_THREAD);
  }

  void unpin_main_thread() noexcept override {
    hwloc_set_cpubind(machine_.get(), cores_of_its_kinds_.get(), HWLOC_CPUBIND_THREAD);
  }

 private:
  topology machine_ = allowed_topology();
  std::vector<cpu_set> places_;
  cpu_set cores_of_its_kinds_ = no_cpus();
  unsigned kinds_ = 0;
  spin_barrier barrier_;
};

}  // namespace

std::unique_ptr<team> pinned_team(std::uint32_t threads) {
  return std::make_unique<openmp_team>(threads);
}

}  // namespace gpubench::cpu
