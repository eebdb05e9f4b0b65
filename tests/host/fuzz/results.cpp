// Any bytes are refused with bad_input, or are results that can be written and read again.
#include "base/error.hpp"
#include "results/file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace results = gpubench::results;
  results::document read;
  try {
    read = results::from_text({data, size});
  } catch (const gpubench::bad_input&) {
    return 0;
  }
  if (results::from_text(results::to_text(read)).results.size() != read.results.size()) {
    std::abort();
  }
  return 0;
}
