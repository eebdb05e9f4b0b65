#include "plugins/workloads/checks.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

namespace gpubench::test {

sweep_outcome check_everywhere(const words& selection) {
  words command = selection + briefly + words{"--phases", "kernel"};
  for (const std::string& backend : required_backends()) {
    command = command + words{"--backend", backend};
  }
  sweep_outcome outcome = run_sweep(command);
  check_all_ok(outcome);
  std::set<std::string> backends;
  for (const results::case_result& each : outcome.results) {
    backends.insert(each.backend);
  }
  CHECK(backends.size() == required_backends().size());
  return outcome;
}

sweep_outcome run_wrapped(const std::string& fixture, const std::string& workload,
                          environment fault, const words& more) {
  fault.try_emplace("TAMPER_PLUGIN", PLUGIN_DIR "/" + workload + ".so");
  words command{"--plugin-dir", fixture_dir(fixture), "--workload",
                workload,       "--backend",          "cpu-scalar"};
  for (const words& usual : {words{"--variant", "baseline"}, words{"--size", "1009"}}) {
    if (!std::ranges::contains(more, usual.front())) {
      command = command + usual;
    }
  }
  return run_sweep(command + briefly + more, fault);
}

void check_caught(const std::string& workload, const std::string& buffer,
                  const std::string& element, const words& more, environment fault) {
  INFO(workload, " ", buffer, "[", element, "]");
  fault.insert({{"TAMPER_BUFFER", buffer}, {"TAMPER_ELEMENT", element}});
  const sweep_outcome outcome = run_wrapped("tampering", workload, std::move(fault), more);
  CHECK(outcome.exit_code == 1);
  REQUIRE(outcome.only().status == results::case_status::wrong_result);
  CHECK(outcome.only().verification.value().mismatches >= 1);
  CHECK(!outcome.only().time);
}

}  // namespace gpubench::test
