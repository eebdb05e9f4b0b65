// For a preloaded library that stands between the backend and the OpenCL loader.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_ext.h>
#include <dlfcn.h>

/// The loader's function of this name.
#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
