// A seeded RapidCheck property as a doctest assertion.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <sstream>

namespace gpubench::test {

template <class Property>
void check_property(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20270102;
  parameters.maxSuccess = 300;
  const auto result =
      rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), message.str());
}

/// Uniform from `low` to `high`, both included.
inline std::uint64_t any_of(std::uint64_t low, std::uint64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

}  // namespace gpubench::test
