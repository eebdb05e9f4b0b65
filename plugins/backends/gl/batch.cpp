#include "batch.hpp"

#include <chrono>

#include "buffer.hpp"
#include "context.hpp"
#include "program.hpp"

namespace gpubench::gl {
namespace {

std::uint64_t host_clock_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Whether GL ES's clock has jumped since the last call, as when the GPU changes its power state.
bool clock_was_disjoint() {
  GLint disjoint = 0;
  if (current_api().is_es && current_api().query_counter != nullptr) {
    glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
  }
  return disjoint != 0;
}

/// Readings of a clock, each taken when all earlier commands are complete.
class timestamps {
 public:
  /// Without `queued` the host waits for each, and reads its own clock. That suits a driver with no
  /// timer, and llvmpipe, whose queries are answered by its rasteriser, some time after the compute
  /// work around them.
  timestamps(std::uint64_t count, bool queued)
      : queries_(queued ? count : 0), waited_ns_(queued ? 0 : count) {
    glGenQueries(static_cast<GLsizei>(queries_.size()), queries_.data());
  }
  timestamps(const timestamps&) = delete;
  timestamps& operator=(const timestamps&) = delete;
  ~timestamps() { glDeleteQueries(static_cast<GLsizei>(queries_.size()), queries_.data()); }

  void take(std::uint64_t index) {
    if (queries_.empty()) {
      glFinish();
      waited_ns_[index] = host_clock_ns();
    } else {
      current_api().query_counter(queries_[index], GL_TIMESTAMP);
    }
  }

  [[nodiscard]] std::uint64_t read_ns(std::uint64_t index) const {
    if (queries_.empty()) {
      return waited_ns_.at(index);
    }
    GLuint64 value = 0;
    current_api().query_result(queries_.at(index), GL_QUERY_RESULT, &value);
    return value;
  }

 private:
  std::vector<GLuint> queries_;
  std::vector<std::uint64_t> waited_ns_;
};

class call_list : public batch {
 public:
  call_list(const recording& request, const gb_device& device, const filler& fills)
      : list_(glsl::bind(request, device)),
        filler_(fills),
        iterations_(request.iterations),
        timed_(request.timed),
        uniforms_(sized(gb_allocation{.kind = GB_MEMORY_DEVICE, .bytes = list_.uniforms.size()})),
        span_(timed_ ? 2 : 0, (device.flags & GB_DEVICE_CLOCK) != 0),
        repeats_(2 * list_.timestamp_pairs, (device.flags & GB_DEVICE_CLOCK) != 0) {
    uniforms_.write(0, list_.uniforms);
  }

  gb_timing run() override {
    auto timing = sized<gb_timing>();
    clock_was_disjoint();  // what came before does not matter
    const std::uint64_t start_ns = host_clock_ns();
    bound_ = nullptr;
    taken_ = 0;
    if (timed_) {
      if (!list_.launches.empty()) {
        bind(list_.launches.front());
      }
      span_.take(0);
    }
    for (std::uint64_t iteration = 0; iteration < iterations_; ++iteration) {
      for (const glsl::launch& each : list_.launches) {
        issue_repeats(each);
      }
    }
    if (timed_) {
      span_.take(1);
    }
    timing.submit_ns = host_clock_ns() - start_ns;
    // A barrier bit names the consumer. From here on that may be a read-back, a copy or a map.
    glMemoryBarrier(
        GL_BUFFER_UPDATE_BARRIER_BIT |
        (current_api().buffer_storage != nullptr ? GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT : 0));
    finish("running a batch");
    const std::uint64_t host_ns = host_clock_ns() - start_ns;
    disjoint_ = clock_was_disjoint();
    if (timed_) {  // a batch cannot be run again unasked, and the host's time is never too short
      timing.device_ns = disjoint_ ? host_ns : span_.read_ns(1) - span_.read_ns(0);
    }
    return timing;
  }

  void read_timestamps(std::span<std::uint64_t> timestamps_ns) override {
    if (disjoint_) {
      throw unsupported("the driver says that the GPU's clock jumped between the timestamps");
    }
    for (std::size_t i = 0; i < timestamps_ns.size(); ++i) {
      timestamps_ns[i] = repeats_.read_ns(i);
    }
    check_errors("reading timestamps");
  }

 private:
  void bind(const glsl::launch& next) {
    if (next.kind != GB_STEP_DISPATCH || bound_ == &next) {
      return;
    }
    glUseProgram(object_of<linked_program>(next.program).name);
    for (const glsl::bound_block& block : next.blocks) {
      glBindBufferRange(block.uniform ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, block.binding,
                        (block.uniform ? uniforms_ : object_of<buffer>(block.memory)).name(),
                        static_cast<GLintptr>(block.offset_bytes),
                        static_cast<GLsizeiptr>(block.bytes));
    }
    bound_ = &next;
  }

  void issue_repeats(const glsl::launch& next) {
    bind(next);
    const bool stamped = (next.flags & GB_STEP_TIMESTAMPS) != 0;
    for (std::uint64_t repeat = 0; repeat < next.repeat; ++repeat) {
      if (stamped) {
        repeats_.take(taken_++);
      }
      issue(next);
      if (stamped) {
        repeats_.take(taken_++);
      }
    }
  }

  /// GL itself orders fills and copies; only what a shader wrote needs a barrier.
  void issue(const glsl::launch& next) {
    if (next.kind == GB_STEP_DISPATCH) {
      glDispatchCompute(next.groups[0], next.groups[1], next.groups[2]);
      glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT |
                      (list_.has_transfers ? GL_BUFFER_UPDATE_BARRIER_BIT : 0));
      return;
    }
    const gb_binding& to = next.arguments.front();
    if (next.kind == GB_STEP_FILL) {
      filler_.fill(object_of<buffer>(to.memory), to.offset_bytes, to.bytes, next.pattern);
      bound_ = current_api().is_es ? nullptr : bound_;
    } else {
      const gb_binding& from = next.arguments.back();
      object_of<buffer>(to.memory).copy_from(to.offset_bytes, object_of<buffer>(from.memory),
                                             from.offset_bytes, to.bytes);
    }
  }

  glsl::launch_list list_;
  const filler& filler_;
  std::uint64_t iterations_;
  bool timed_;
  buffer uniforms_;
  timestamps span_;
  timestamps repeats_;
  std::uint64_t taken_ = 0;
  bool disjoint_ = false;  ///< in the last run
  const glsl::launch* bound_ = nullptr;
};

}  // namespace

std::unique_ptr<batch> record_batch(const recording& request, const gb_device& device,
                                    const filler& fills) {
  return std::make_unique<call_list>(request, device, fills);
}

}  // namespace gpubench::gl
