// The commit that a sweep measures.
#pragma once

#include "sweep/cases.hpp"

namespace gpubench::sweep {

/// That of the config's folder; else that of the first plugin in use which did not come with
/// gpubench and lies in a repository.
std::optional<std::string> find_commit(const config::sweep_config& config, const case_list& list);

}  // namespace gpubench::sweep
