// Any bytes are refused with bad_input, or are rounds that a resumed sweep can finish.
#include "results/partial.hpp"

#include "base/error.hpp"
#include "results/file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace results = gpubench::results;
  results::partial_run run;
  try {
    run = results::read_partial({data, size});
  } catch (const gpubench::bad_input&) {
    return 0;
  }
  if (run.whole_bytes > size || run.rounds.has_had(0, 1) != (run.rounds.find(0) != nullptr)) {
    std::abort();
  }
  results::to_text(std::move(run.rounds).finish(run.header.head));
  return 0;
}
