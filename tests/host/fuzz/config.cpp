// Any bytes are a config, or are refused with bad_input.
#include "config/read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    gpubench::config::read_config({data, size}, "fuzzed.json");
  } catch (const gpubench::bad_input&) {
    return 0;
  }
  return 0;
}
