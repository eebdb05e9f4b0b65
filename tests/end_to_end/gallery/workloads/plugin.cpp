#include "entries.hpp"

using namespace gpubench::gallery;

GB_EXPORT_WORKLOADS(workloads_of({wrong_output_plans(), stray_write_plans(), weak_check_plans(),
                                  reuse_plans(), elsewhere_plans(), mode_plans(), odd_step_plans(),
                                  odd_output_plans()}))
