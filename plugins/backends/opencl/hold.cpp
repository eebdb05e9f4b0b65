#include "hold.hpp"

#include "delay.cl.h"
#include "devices.hpp"

namespace gpubench::opencl {
namespace {

/// The queue waits for a user event, which takes no processor time from the host.
class event_hold : public hold {
 public:
  explicit event_hold(const connection& link) : link_(link) {}

  void begin(std::chrono::nanoseconds /*expected*/) override {
    event_ = create<cl::UserEvent>("creating an event", link_.context);
    const cl::vector<cl::Event> awaited{event_};
    check(link_.queue.enqueueMarkerWithWaitList(&awaited), "holding the queue");
  }

  void end() override {
    if (event_() != nullptr) {
      check(event_.setStatus(CL_COMPLETE), "releasing the queue");
      event_ = cl::UserEvent();
    }
  }

 private:
  const connection& link_;
  cl::UserEvent event_;
};

/// The device is kept busy for long enough. Behind a user event, a GPU's driver keeps commands on
/// the host and then submits them one by one, so the device would still wait for each.
class busy_hold : public hold {
 public:
  explicit busy_hold(const connection& link)
      : link_(link),
        word_(create<cl::Buffer>("allocating a word", link.context, CL_MEM_READ_WRITE,
                                 sizeof(cl_uint), nullptr)),
        kernel_(create<cl::Kernel>(
            doing,
            create<cl::Program>(doing, link.context, std::string(delay_cl.text), /*build=*/true),
            "delay")) {
    check(kernel_.setArg(0, word_), doing);
  }

  void begin(std::chrono::nanoseconds expected) override {
    if (last_() != nullptr) {
      const cl_ulong spent_ns = last_.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                last_.getProfilingInfo<CL_PROFILING_COMMAND_START>();
      loop_ns_ = std::max(static_cast<double>(spent_ns) / loops_, 1.0);
    }
    // A quarter more than expected, and a margin, cover the host's jitter. The cap keeps a display
    // responsive.
    constexpr std::chrono::nanoseconds margin = std::chrono::microseconds(50);
    constexpr std::chrono::nanoseconds longest = std::chrono::milliseconds(20);
    const std::chrono::nanoseconds wanted = std::min(expected * 5 / 4 + margin, longest);
    loops_ = 1 + static_cast<cl_uint>(static_cast<double>(wanted.count()) / loop_ns_);
    check(kernel_.setArg(1, loops_), doing);
    check(link_.queue.enqueueNDRangeKernel(kernel_, cl::NullRange, 1, 1, nullptr, &last_), doing);
  }

  void end() override {}

 private:
  static constexpr std::string_view doing = "holding the queue";

  const connection& link_;
  cl::Buffer word_;
  cl::Kernel kernel_;
  cl::Event last_;
  cl_uint loops_ = 1;
  double loop_ns_ = 8;  ///< a guess, until the first run has shown it
};

}  // namespace

std::unique_ptr<hold> hold_for(const connection& link) {
  if (is_cpu(link.device) || !link.profiling) {  // the delay kernel is paced by its timestamps
    return std::make_unique<event_hold>(link);
  }
  return std::make_unique<busy_hold>(link);
}

}  // namespace gpubench::opencl
