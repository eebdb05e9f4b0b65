// From what was asked for to a list of cases, by asking workers what this machine has.
#pragma once

#include "sweep/selection.hpp"

namespace gpubench::sweep {

/// The plugins that a config and the run options lead to.
plugin_index find_plugins(const config::sweep_config& config, const config::overrides& given);

/// Lists the devices of the chosen backends alone, with a notice for each that has advice.
case_list list_cases(const config::sweep_config& config, const config::overrides& given,
                     const plugin_index& plugins);

}  // namespace gpubench::sweep
