#include "config/config.hpp"

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>

namespace gpubench::config {

using fields = boost::describe::describe_members<measure_options, boost::describe::mod_public>;

measure_options default_measure_options() {
  const protocol::sampling sampling;
  return {.precision = sampling.precision,
          .max_time = sampling.max_time,
          .timeout = seconds(120),
          .phases = sampling.phases,
          .cache = std::vector{results::cache_mode::warm},
          .seed = 1,
          .save_samples = false,
          .tune = false};
}

measure_options overlay(measure_options below, const measure_options& above) {
  boost::mp11::mp_for_each<fields>([&](auto field) {
    if (above.*field.pointer) {
      below.*field.pointer = above.*field.pointer;
    }
  });
  return below;
}

measure_options without(measure_options options, const measure_options& others) {
  boost::mp11::mp_for_each<fields>([&](auto field) {
    if (others.*field.pointer) {
      (options.*field.pointer).reset();
    }
  });
  return options;
}

}  // namespace gpubench::config
