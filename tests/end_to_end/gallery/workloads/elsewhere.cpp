// Work on a thread, queue or stream that the backend does not watch.
#include <future>

#include "library.hpp"
#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

std::future<void> hash_on_thread(const gb_native_call& handles) {
  return std::async(std::launch::async, hash_all, slot<std::uint32_t>(handles, 0),
                    slot<float>(handles, 1));
}

/// A call that finds the thread busy leaves the work to it.
void plan_on_thread(planner& p, bool (*hands_over)()) {
  const auto pending = std::make_shared<std::future<void>>();
  plan_hashing_call(p, {.call = [=](const gb_native_call& handles) {
                      if (!hands_over()) {
                        hash_slots(handles);
                      } else if (!pending->valid() || pending->wait_for(std::chrono::seconds(0)) ==
                                                          std::future_status::ready) {
                        *pending = hash_on_thread(handles);
                      }
                    }});
}

void own_thread_awaited(planner& p) {
  const hashing task = plan_hashing(p, one_core_steps);
  p.native(GB_NATIVE_CPU, {task.x, task.y},
           {.call = [](const gb_native_call& handles) { hash_on_thread(handles).get(); }});
}

/// One call's view of the library.
struct library_call {
  library& opened;
  const gb_native_call& handles;
  std::uint32_t steps;

  void launch(void* queue) const { opened.launch(queue, handles, steps); }
};

void on_given_queue(const library_call& call) { call.launch(call.handles.queue); }
void on_own_queue(const library_call& call) { call.launch(call.opened.own_queue()); }
void on_default_stream(const library_call& call) { call.launch(nullptr); }

void on_own_queue_later(const library_call& call) {
  call.launch(is_later_call() ? call.opened.own_queue() : call.handles.queue);
}

void forked(const library_call& call) {
  call.opened.order(call.handles.queue, call.opened.own_queue());
  on_own_queue(call);
}

void forked_and_joined(const library_call& call) {
  forked(call);
  call.opened.order(call.opened.own_queue(), call.handles.queue);
}

void forked_and_awaited(const library_call& call) {
  forked(call);
  call.opened.wait(call.opened.own_queue());
}

std::unique_ptr<library> open_library([[maybe_unused]] const gb_native_call& handles,
                                      [[maybe_unused]] bool cuda) {
#if HAVE_OPENCL
  if (!cuda) {
    return open_opencl_library(handles);
  }
#endif
  return open_cuda_library();
}

struct submission {
  void (*honest)(const library_call&) = on_given_queue;
  void (*mistake)(const library_call&) = nullptr;
  bool enqueue_only = false;
};

auto submitting(submission how) {
  return [=](planner& p) {
    const hashing task = plan_hashing(p, timed_steps(p));
    const bool cuda = p.can_run(GB_NATIVE_CUDA);
    const auto opened = std::make_shared<std::unique_ptr<library>>();
    const auto prepare = [=](const gb_native_call& handles) {
      if (!*opened) {
        *opened = open_library(handles, cuda);
      }
    };
    const auto call = [=, submit = is_honest(p) ? how.honest
                                                : how.mistake](const gb_native_call& handles) {
      submit({**opened, handles, task.steps});
    };
    p.native(cuda ? GB_NATIVE_CUDA : GB_NATIVE_OPENCL, {task.x, task.y},
             {.prepare = prepare, .call = call, .enqueue_only = how.enqueue_only});
  };
}

}  // namespace

plans elsewhere_plans() {
  return {
      {"other_thread", [](planner& p) { plan_on_thread(p, [] { return true; }); }},
      {"other_thread_later", [](planner& p) { plan_on_thread(p, is_later_call); }},
      {"other_queue", submitting({.mistake = on_own_queue})},
      {"other_queue_enqueue_only", submitting({.mistake = on_own_queue, .enqueue_only = true})},
      {"other_queue_later", submitting({.mistake = on_own_queue_later})},
      {"other_queue_never_joined", submitting({.honest = forked_and_joined, .mistake = forked})},
      {"default_stream", submitting({.mistake = on_default_stream})},
      {"default_stream_enqueue_only",
       submitting({.mistake = on_default_stream, .enqueue_only = true})},
      {"own_thread_awaited", own_thread_awaited},
      {"own_queue_awaited", submitting({.honest = forked_and_awaited})},
      {"own_queue_joined_by_events",
       submitting({.honest = forked_and_joined, .enqueue_only = true})}};
}

}  // namespace gpubench::gallery
