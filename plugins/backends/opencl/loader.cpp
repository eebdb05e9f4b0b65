#include "loader.hpp"

#include <dlfcn.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <tuple>

#include "api.hpp"
#include "lib/loader/library.hpp"

namespace gpubench::opencl {
namespace {

void* address_of(const char* function) {
  // A preloaded library comes first, as it would if the loader were linked: tracers and the
  // oclgrind command work that way.
  if (void* preloaded = dlsym(RTLD_DEFAULT, function)) {
    return preloaded;
  }
  static const library loader(
      "libOpenCL.so.1",
      "There is no OpenCL loader (libOpenCL.so.1): install ocl-icd-libopencl1, which other "
      "distributions call ocl-icd.");
  return loader.symbol(function);
}

template <class Function>
struct signature;

template <class Result, class... Parameters>
struct signature<Result(Parameters...)> {
  using result = Result;
  template <std::size_t Index>
  using parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

}  // namespace

void require_loader() { address_of("clGetPlatformIDs"); }

// Defines the function that cl.h declares, for this plugin alone. A wrong count does not compile,
// and a function that is used but not listed does not link.
// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define GB_PARAMETER(unused, index, name) signature<decltype(::name)>::parameter<index> given##index
#define GB_FORWARD(name, count)                                                                   \
  extern "C" signature<decltype(::name)>::result name(BOOST_PP_ENUM(count, GB_PARAMETER, name)) { \
    static const auto function = reinterpret_cast<decltype(&::name)>(address_of(#name));          \
    return function(BOOST_PP_ENUM_PARAMS(count, given));                                          \
  }

GB_FORWARD(clBuildProgram, 6)
GB_FORWARD(clCompileProgram, 9)
GB_FORWARD(clCreateBuffer, 5)
GB_FORWARD(clCreateCommandQueue, 4)
GB_FORWARD(clCreateContext, 6)
GB_FORWARD(clCreateKernel, 3)
GB_FORWARD(clCreateProgramWithSource, 5)
GB_FORWARD(clCreateSubBuffer, 5)
GB_FORWARD(clCreateUserEvent, 2)
GB_FORWARD(clEnqueueCopyBuffer, 9)
GB_FORWARD(clEnqueueFillBuffer, 9)
GB_FORWARD(clEnqueueMapBuffer, 10)
GB_FORWARD(clEnqueueMarkerWithWaitList, 4)
GB_FORWARD(clEnqueueMigrateMemObjects, 7)
GB_FORWARD(clEnqueueNDRangeKernel, 9)
GB_FORWARD(clEnqueueReadBuffer, 9)
GB_FORWARD(clEnqueueUnmapMemObject, 6)
GB_FORWARD(clEnqueueWriteBuffer, 9)
GB_FORWARD(clFinish, 1)
GB_FORWARD(clGetDeviceIDs, 5)
GB_FORWARD(clGetDeviceInfo, 5)
GB_FORWARD(clGetEventProfilingInfo, 5)
GB_FORWARD(clGetKernelInfo, 5)
GB_FORWARD(clGetKernelWorkGroupInfo, 6)
GB_FORWARD(clGetPlatformIDs, 3)
GB_FORWARD(clGetPlatformInfo, 5)
GB_FORWARD(clGetProgramBuildInfo, 6)
GB_FORWARD(clGetProgramInfo, 5)
GB_FORWARD(clLinkProgram, 9)
GB_FORWARD(clReleaseCommandQueue, 1)
GB_FORWARD(clReleaseContext, 1)
GB_FORWARD(clReleaseDevice, 1)
GB_FORWARD(clReleaseEvent, 1)
GB_FORWARD(clReleaseKernel, 1)
GB_FORWARD(clReleaseMemObject, 1)
GB_FORWARD(clReleaseProgram, 1)
GB_FORWARD(clRetainCommandQueue, 1)
GB_FORWARD(clRetainContext, 1)
GB_FORWARD(clRetainDevice, 1)
GB_FORWARD(clRetainEvent, 1)
GB_FORWARD(clRetainKernel, 1)
GB_FORWARD(clRetainMemObject, 1)
GB_FORWARD(clRetainProgram, 1)
GB_FORWARD(clSetKernelArg, 4)
GB_FORWARD(clSetUserEventStatus, 2)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

}  // namespace gpubench::opencl
