// OpenCL's functions are found at run time, so that the plugin loads without the ICD loader.
#pragma once

namespace gpubench::opencl {

/// Throws `unsupported`, with advice, where the loader is missing. Call it before any of OpenCL.
void require_loader();

}  // namespace gpubench::opencl
