#include "lib/cpu/session.hpp"

#include <chrono>
#include <gpubench/cpp/timestamps.hpp>

#include "lib/cpu/task.hpp"

namespace gpubench::cpu {
namespace {

std::uint64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Decides where the main thread runs, whenever a batch is made or freed and so never inside a
/// sample. It is pinned unless a batch with a native step lives, whose own threads need the cores.
class affinity {
 public:
  explicit affinity(team& threads) : threads_(threads) {}

  /// Call it before a batch's native steps are prepared, and keep the result as long as the batch.
  [[nodiscard]] std::shared_ptr<void> set_for(const recording& request) {
    threads_.pin();
    std::shared_ptr<void> unpinned = unpinned_.lock();
    const bool has_native = std::ranges::any_of(
        request.commands, [](const command& each) { return each.kind == GB_STEP_EXTENSION; });
    if (has_native && !unpinned) {
      unpinned = std::shared_ptr<team>(&threads_, [](team* threads) { threads->pin(); });
      unpinned_ = unpinned;
    }
    if (unpinned) {
      threads_.unpin_main_thread();
    }
    return has_native ? unpinned : nullptr;
  }

 private:
  team& threads_;
  std::weak_ptr<void> unpinned_;
};

class cpu_batch : public batch {
 public:
  cpu_batch(const recording& request, team& threads, affinity& placement)
      : threads_(threads),
        unpinned_(placement.set_for(request)),
        iterations_(request.iterations),
        timestamps_ns_(2 * timestamp_pairs(request.commands, request.iterations)) {
    const schedule sharing = threads.spans_kinds() ? schedule::stealing : schedule::equal_shares;
    for (const command& each : request.commands) {
      has_native_ |= tasks_.emplace_back(each, threads.size(), sharing).is_native();
    }
  }

  gb_timing run() override {
    const std::uint64_t start_ns = timestamps_ns_.empty() ? 0 : now_ns();
    if (has_native_) {
      run_from_main_thread();
    } else if (threads_.size() == 1) {
      threads_.run([&](std::uint32_t) {
        walk(/*keeps_time=*/true, [](const task& each) { each.run_share(0); });
      });
    } else {
      threads_.run([&](std::uint32_t thread) {
        walk(thread == 0, [&](const task& each) {
          each.run_share(thread);
          threads_.barrier(thread);
        });
      });
    }
    return {.submit_ns = timestamps_ns_.empty() ? 0 : now_ns() - start_ns};
  }

  void read_timestamps(std::span<std::uint64_t> timestamps_ns) override {
    std::ranges::copy(timestamps_ns_, timestamps_ns.begin());
  }

 private:
  template <class Execute>
  void walk(bool keeps_time, const Execute& execute) {
    std::uint64_t* stamp = timestamps_ns_.data();
    for (std::uint64_t left = iterations_; left > 0; --left) {
      for (const task& each : tasks_) {
        const bool stamped = keeps_time && each.timestamped();
        for (std::uint64_t repeats = each.repeat(); repeats > 0; --repeats) {
          if (stamped) [[unlikely]] {
            *stamp++ = now_ns();
            execute(each);
            *stamp++ = now_ns();
          } else {
            execute(each);
          }
        }
      }
    }
  }

  void run_from_main_thread() {
    walk(/*keeps_time=*/true, [&](const task& each) {
      if (each.is_native()) {
        each.call_native();
      } else {
        threads_.run([&](std::uint32_t thread) { each.run_share(thread); });
      }
    });
  }

  team& threads_;
  std::shared_ptr<void> unpinned_;
  std::uint64_t iterations_;
  bool has_native_ = false;
  std::vector<task> tasks_;
  std::vector<std::uint64_t> timestamps_ns_;
};

class cpu_session : public session {
 public:
  cpu_session(device_description device, std::vector<instruction_set> sets,
              std::unique_ptr<team> threads)
      : device_(std::move(device)), sets_(std::move(sets)), threads_(std::move(threads)) {}

  [[nodiscard]] device_description describe() const override { return device_; }

  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    auto wrapped = std::make_unique<wrapped_memory>();
    wrapped->start = static_cast<std::byte*>(request.wrapped);
    return wrapped;
  }

  void* map(memory& target, std::uint64_t offset_bytes, std::uint64_t /*bytes*/,
            gb_access /*access*/) override {
    return static_cast<wrapped_memory&>(target).start + offset_bytes;
  }

  void unmap(memory& /*target*/) override {}

  std::unique_ptr<program> compile(const compilation& request) override {
    auto chosen = std::make_unique<cpu_program>();
    const gb_cpu_entry entry = best_entry(request);
    chosen->function = entry.function;
    chosen->note = entry.isa;
    chosen->ignored_flags = request.kernel.flags;  // the function is already compiled
    auto& texts = chosen->constant_texts;
    texts.reserve(2 * request.constants.size());
    for (gb_constant constant : request.constants) {
      constant.name = texts.emplace_back(constant.name).c_str();
      constant.text = texts.emplace_back(constant.text).c_str();
      chosen->constants.push_back(constant);
    }
    return chosen;
  }

  std::unique_ptr<batch> record(const recording& request) override {
    return std::make_unique<cpu_batch>(request, *threads_, affinity_);
  }

 private:
  [[nodiscard]] gb_cpu_entry best_entry(const compilation& request) const {
    std::string names;
    for (const instruction_set& set : sets_) {
      const auto found =
          std::ranges::find(request.cpu_entries, std::string_view(set.name), &gb_cpu_entry::isa);
      if (found != request.cpu_entries.end()) {
        return *found;
      }
      names.append(names.empty() ? "" : ", ").append(set.name);
    }
    throw unsupported("kernel '" + std::string(request.kernel.name) +
                      "' has no CPU function for any of: " + names);
  }

  device_description device_;
  std::vector<instruction_set> sets_;
  std::unique_ptr<team> threads_;
  affinity affinity_{*threads_};
};

}  // namespace

std::unique_ptr<session> open_session(device_description device, std::vector<instruction_set> sets,
                                      std::unique_ptr<team> threads) {
  return std::make_unique<cpu_session>(std::move(device), std::move(sets), std::move(threads));
}

}  // namespace gpubench::cpu
