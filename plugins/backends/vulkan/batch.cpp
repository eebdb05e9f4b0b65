#include "batch.hpp"

#include <chrono>
#include <optional>

#include "pipeline.hpp"
#include "timestamps.hpp"

namespace gpubench::vulkan {
namespace {

/// A step's repeats are recorded this many at a time and then replayed, so that a million of them
/// cost the driver little memory.
constexpr std::uint32_t loop_repeats = 256;

bool is_stamped(const glsl::launch& step) { return (step.flags & GB_STEP_TIMESTAMPS) != 0; }

owned<VkDescriptorPool> descriptor_pool(const device& owner, const glsl::launch_list& list) {
  std::uint32_t blocks = 1;
  for (const glsl::launch& each : list.launches) {
    blocks += count_of(each.blocks);
  }
  const std::array sizes{VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, blocks},
                         VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, blocks}};
  return create(owner.handle(), vkCreateDescriptorPool, vkDestroyDescriptorPool,
                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                 .maxSets = count_of(list.launches) + 1,
                 .poolSizeCount = count_of(sizes),
                 .pPoolSizes = sizes.data()},
                "creating descriptors");
}

class recorded_batch : public batch {
 public:
  recorded_batch(const device& owner, transfers& uploads, const recording& request)
      : list_(glsl::bind(request, owner.traits())),
        uniforms_(owner, GB_MEMORY_DEVICE, list_.uniforms.size()),
        descriptors_(descriptor_pool(owner, list_)),
        work_(owner) {
    uploads.write(uniforms_, 0, list_.uniforms);
    if (request.timed) {
      span_.emplace(owner, 2, 2);
    }
    if (list_.timestamp_pairs != 0) {
      repeats_.emplace(owner, 2 * loop_repeats, 2 * list_.timestamp_pairs);
    }
    for (const glsl::launch& each : list_.launches) {
      steps_.push_back({each, each.kind == GB_STEP_DISPATCH ? describe(owner, each) : nullptr});
    }
    record(request.iterations);
  }

  gb_timing run() override {
    auto timing = sized<gb_timing>();
    const auto start = std::chrono::steady_clock::now();
    work_.submit();
    timing.submit_ns = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    work_.wait();
    if (span_) {
      std::array<std::uint64_t, 2> times_ns{};
      span_->read(times_ns);
      timing.device_ns = times_ns[1];
    }
    return timing;
  }

  void read_timestamps(std::span<std::uint64_t> timestamps_ns) override {
    repeats_.value().read(timestamps_ns);
  }

 private:
  struct step {
    const glsl::launch& launch;
    VkDescriptorSet arguments;
    VkCommandBuffer loop = nullptr;  ///< loop_repeats of it, once they are needed
  };

  /// A command buffer that is being recorded.
  struct open_commands {
    VkCommandBuffer commands;
    const step* bound = nullptr;
  };

  [[nodiscard]] VkDescriptorSet describe(const device& owner, const glsl::launch& dispatch) const {
    VkDescriptorSetLayout layout = object_of<pipeline>(dispatch.program).set_layout.get();
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = descriptors_.get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = nullptr;
    check(vkAllocateDescriptorSets(owner.handle(), &info, &set), "creating descriptors");
    for (const glsl::bound_block& block : dispatch.blocks) {
      const VkDescriptorBufferInfo range{
          (block.uniform ? uniforms_ : object_of<buffer>(block.memory)).handle(),
          block.offset_bytes, block.bytes};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set,
                                       .dstBinding = block.binding,
                                       .descriptorCount = 1,
                                       .descriptorType = descriptor_type(block),
                                       .pBufferInfo = &range};
      vkUpdateDescriptorSets(owner.handle(), 1, &write, 0, nullptr);
    }
    return set;
  }

  void record(std::uint64_t iterations) {
    open_commands main{work_.begin()};
    if (span_) {
      span_->reset(main.commands, 2);
      if (!steps_.empty()) {
        bind(main, steps_.front());
      }
      span_->take(main.commands, 0);
    }
    for (std::uint64_t iteration = 0; iteration < iterations; ++iteration) {
      for (step& each : steps_) {
        record_step(main, each);
      }
    }
    if (span_) {
      span_->take(main.commands, 1);
      span_->collect(main.commands, 2);
    }
    final_barrier(main.commands);
    submission::end(main.commands);
    work_.add(main.commands);
  }

  void record_step(open_commands& main, step& next) {
    const bool stamped = is_stamped(next.launch);
    for (std::uint64_t left = next.launch.repeat; left != 0;) {
      const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(left, loop_repeats));
      left -= count;
      if (count == loop_repeats) {
        submission::end(main.commands);
        work_.add(main.commands);
        work_.add(loop_of(next));
        main = {work_.begin()};
      } else {
        record_repeats(main, next, count);
      }
      if (stamped) {
        repeats_->collect(main.commands, 2 * count);
      }
    }
  }

  VkCommandBuffer loop_of(step& repeated) {
    if (repeated.loop == nullptr) {
      open_commands loop{work_.begin(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT)};
      record_repeats(loop, repeated, loop_repeats);
      submission::end(loop.commands);
      repeated.loop = loop.commands;
    }
    return repeated.loop;
  }

  void record_repeats(open_commands& onto, const step& next, std::uint32_t count) const {
    const bool stamped = is_stamped(next.launch);
    bind(onto, next);
    if (stamped) {
      repeats_->reset(onto.commands, 2 * count);
    }
    for (std::uint32_t repeat = 0; repeat < count; ++repeat) {
      if (stamped) {
        repeats_->take(onto.commands, 2 * repeat);
      }
      record_command(onto.commands, next.launch);
      if (stamped) {
        repeats_->take(onto.commands, 2 * repeat + 1);
      }
      barrier(onto.commands, list_.has_transfers);
    }
  }

  static void bind(open_commands& onto, const step& next) {
    if (next.launch.kind == GB_STEP_DISPATCH && onto.bound != &next) {
      const auto& code = object_of<pipeline>(next.launch.program);
      vkCmdBindPipeline(onto.commands, VK_PIPELINE_BIND_POINT_COMPUTE, code.handle.get());
      vkCmdBindDescriptorSets(onto.commands, VK_PIPELINE_BIND_POINT_COMPUTE, code.layout.get(), 0,
                              1, &next.arguments, 0, nullptr);
      onto.bound = &next;
    }
  }

  static void record_command(VkCommandBuffer commands, const glsl::launch& next) {
    if (next.kind == GB_STEP_DISPATCH) {
      vkCmdDispatch(commands, next.groups[0], next.groups[1], next.groups[2]);
      return;
    }
    const gb_binding& to = next.arguments.front();
    if (next.kind == GB_STEP_FILL) {
      vkCmdFillBuffer(commands, object_of<buffer>(to.memory).handle(), to.offset_bytes, to.bytes,
                      next.pattern);
    } else {
      const gb_binding& from = next.arguments.back();
      record_copy(commands, object_of<buffer>(to.memory), to.offset_bytes,
                  object_of<buffer>(from.memory), from.offset_bytes, to.bytes);
    }
  }

  glsl::launch_list list_;
  buffer uniforms_;
  owned<VkDescriptorPool> descriptors_;
  std::optional<timestamp_list> span_;
  std::optional<timestamp_list> repeats_;
  std::vector<step> steps_;
  submission work_;
};

}  // namespace

std::unique_ptr<batch> record_batch(const device& owner, transfers& uploads,
                                    const recording& request) {
  return std::make_unique<recorded_batch>(owner, uploads, request);
}

}  // namespace gpubench::vulkan
