#include "operation.hpp"

#include "lib/commands/native_step.hpp"

namespace gpubench::cuda {
namespace {

/// Building a graph takes microseconds for each node, so a long batch launches one several times.
constexpr std::uint64_t most_graph_nodes = 1024;

operation native_of(const connection& link, const command& step) {
  const native_step native(
      step,
      {.thread_count = 1,
       .context = link.context.get(),
       .device = reinterpret_cast<void*>(std::intptr_t{link.device}),
       .queue = link.stream.get()},
      [](const gb_binding& range) { return reinterpret_cast<void*>(address_of(range)); });
  return {.enqueue = [native] { native.call(); },
          .native = true,
          .enqueue_only = native.enqueue_only()};
}

operation operation_of(const connection& link, const command& step) {
  CUstream stream = link.stream.get();
  switch (step.kind) {
    case GB_STEP_DISPATCH:
      return {[stream, bound = std::make_shared<launch>(step)] { bound->enqueue(stream); }};
    case GB_STEP_FILL:
      return {[stream, range = step.arguments.at(0), pattern = step.pattern] {
        check(driver().cuMemsetD32Async(address_of(range), pattern, range.bytes / sizeof pattern,
                                        stream),
              "filling a buffer");
      }};
    case GB_STEP_COPY:
      return {[stream, to = step.arguments.at(0), from = step.arguments.at(1)] {
        check(driver().cuMemcpyAsync(address_of(to), address_of(from), to.bytes, stream),
              "copying a buffer");
      }};
    default:
      return native_of(link, step);
  }
}

/// Capturing one stream makes a chain: each node starts when the one before it has ended.
owned<CUgraph> capture(CUstream stream, std::span<const operation> body, std::uint64_t times) {
  check(driver().cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED), "starting a graph");
  CUgraph graph = nullptr;
  try {
    for (std::uint64_t pass = 0; pass < times; ++pass) {
      for (const operation& each : body) {
        for (std::uint64_t repeat = 0; repeat < each.repeat; ++repeat) {
          each.enqueue();
        }
      }
    }
  } catch (...) {
    driver().cuStreamEndCapture(stream, &graph);
    const owned<CUgraph> abandoned(graph, driver().cuGraphDestroy);
    throw;
  }
  check(driver().cuStreamEndCapture(stream, &graph),
        "capturing a graph, in which a native step must only add work to its stream,");
  return {graph, driver().cuGraphDestroy};
}

operation graph_of(CUstream stream, std::span<const operation> body, std::uint64_t times) {
  const std::shared_ptr graph =
      create("building a graph", driver().cuGraphExecDestroy, driver().cuGraphInstantiateWithFlags,
             capture(stream, body, times).get(), 0);
  check(driver().cuGraphUpload(graph.get(), stream), "uploading a graph");
  return {[=] { check(driver().cuGraphLaunch(graph.get(), stream), "launching a graph"); }};
}

/// Whether graphs can do `body` `times` times, and would save anything.
bool suits_graphs(std::span<const operation> body, std::uint64_t times) {
  const std::uint64_t nodes = repeats_in(body);
  return nodes * times > 1 && nodes <= most_graph_nodes &&
         std::ranges::all_of(
             body, [](const operation& each) { return each.enqueue_only && !each.timestamped; });
}

void append_graphs(std::vector<operation>& to, CUstream stream, std::span<const operation> body,
                   std::uint64_t times) {
  const std::uint64_t times_per_graph = std::min(times, most_graph_nodes / repeats_in(body));
  to.emplace_back(graph_of(stream, body, times_per_graph)).repeat = times / times_per_graph;
  if (const std::uint64_t rest = times % times_per_graph; rest != 0) {
    to.push_back(graph_of(stream, body, rest));
  }
}

schedule gathered(CUstream stream, const schedule& plain) {
  schedule result;
  if (suits_graphs(plain.operations, plain.iterations)) {
    append_graphs(result.operations, stream, plain.operations, plain.iterations);
    return result;
  }
  result.iterations = plain.iterations;
  for (const operation& each : plain.operations) {
    operation once = each;
    once.repeat = 1;
    if (suits_graphs({&once, 1}, each.repeat)) {
      append_graphs(result.operations, stream, {&once, 1}, each.repeat);
    } else {
      result.operations.push_back(each);
    }
  }
  return result;
}

}  // namespace

schedule schedule_of(const connection& link, const recording& request) {
  const auto plain =
      schedule::of(request, [&](const command& each) { return operation_of(link, each); });
  schedule result = gathered(link.stream.get(), plain);
  finish(link.stream.get());
  return result;
}

}  // namespace gpubench::cuda
