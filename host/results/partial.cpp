#include "results/partial.hpp"

#include <fmt/format.h>

#include "base/json/reflect.hpp"
#include "results/file.hpp"

namespace gpubench::results {

bool is_partial(std::string_view text) {
  return text.starts_with(R"({"schema": "gpubench.partial/)");
}

partial_run read_partial(std::string_view text) {
  partial_run run;
  std::size_t number = 1;
  try {
    for (std::size_t end = 0; (end = text.find('\n', run.whole_bytes)) != std::string_view::npos;
         ++number) {
      const json::value line = json::parse(text.substr(run.whole_bytes, end - run.whole_bytes));
      if (number > 1) {
        auto entry = json::from_value<round_entry>(line);
        require_consistent(entry.result);
        if (entry.result.time && entry.result.kernel_time()->rounds_ns.size() != 1) {
          throw bad_input("it does not hold one round");
        }
        run.rounds.add(std::move(entry));
      } else if (run.header = json::from_value<partial_header>(line);
                 run.header.schema != partial_header().schema) {
        throw bad_input(fmt::format(
            "its schema {} is newer than this version reads; upgrade gpubench", run.header.schema));
      }
      run.whole_bytes = end + 1;
    }
  } catch (const bad_input& error) {
    throw bad_input(
        fmt::format("record {} of the partial file is damaged: {}", number, error.what()));
  }
  if (number == 1) {
    throw bad_input("the partial file is truncated before the end of its header");
  }
  return run;
}

std::string to_line(const partial_header& header) {
  return json::write(json::to_value(header)) + '\n';
}

std::string to_line(const round_entry& entry) { return json::write(json::to_value(entry)) + '\n'; }

}  // namespace gpubench::results
