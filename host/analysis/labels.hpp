// Short texts for the parts of a result, the same in every report.
#pragma once

#include "base/text/names.hpp"
#include "results/flags.hpp"
#include "results/model.hpp"

namespace gpubench::report {

/// "range=100 type=f32"
std::string settings_text(const results::setting_map& settings);

/// What, beside workload and size, makes two results answers to one problem: "type=f32 cache=cold".
std::string problem_text(const results::case_result& result);

/// The device with its backend's options: "cpu-threaded:0 threads=2".
std::string target_text(const results::case_result& result);

/// "GPU", "integrated GPU", "software (runs on the CPU)" and so on.
std::string kind_text(const results::device_record& device);

/// "12.3×"
std::string factor_text(double factor);

/// "FLOP/s", or "OP/s" for whole numbers.
const char* flop_unit(const results::case_result& result);

struct rate {
  double per_s;
  const char* unit;
};

/// The rate that says most about the result: of flops, of bytes or of items.
std::optional<rate> telling_rate(const results::case_result& result);
std::string rate_text(const results::case_result& result);

/// The workload's own figures, as "name=value name=value".
std::string metrics_text(const results::case_result& result);

}  // namespace gpubench::report
