// The text of a partial file: a header line, then one line for each round of each case.
#pragma once

#include <string_view>

#include "results/accumulator.hpp"

namespace gpubench::results {

struct partial_header {
  std::string schema = "gpubench.partial/1";
  document head;                              ///< without results
  std::uint64_t cases_hash = 0;               ///< of the cases' ids, in order
  std::map<std::string, std::string> inputs;  ///< each input file's hash, by path
};
GB_JSON_FIELDS(partial_header, schema, head, cases_hash, inputs)

struct partial_run {
  partial_header header;
  round_accumulator rounds;
  std::size_t whole_bytes = 0;  ///< up to the end of the last whole line
};

bool is_partial(std::string_view text);

/// A last line without its end was torn, and is left out. Throws bad_input for any other damage.
partial_run read_partial(std::string_view text);

std::string to_line(const partial_header& header);
std::string to_line(const round_entry& entry);

}  // namespace gpubench::results
