#include "compiler.hpp"

#include <cuda.h>
#include <fmt/format.h>
#include <nvrtc.h>

#include <sstream>

#include "lib/c_like/source.hpp"
#include "lib/loader/library.hpp"
#include "prelude.inc.h"

namespace gpubench::cuda {
namespace {

struct nvrtc_calls {
  library from{fmt::format("libnvrtc.so.{}", CUDA_VERSION / 1000),
               fmt::format("Install NVRTC from the CUDA {} toolkit, and add its folder to "
                           "LD_LIBRARY_PATH.",
                           CUDA_VERSION / 1000)};
  GB_IMPORT(nvrtcAddNameExpression);
  GB_IMPORT(nvrtcCompileProgram);
  GB_IMPORT(nvrtcCreateProgram);
  GB_IMPORT(nvrtcDestroyProgram);
  GB_IMPORT(nvrtcGetCUBIN);
  GB_IMPORT(nvrtcGetCUBINSize);
  GB_IMPORT(nvrtcGetErrorString);
  GB_IMPORT(nvrtcGetLoweredName);
  GB_IMPORT(nvrtcGetNumSupportedArchs);
  GB_IMPORT(nvrtcGetProgramLog);
  GB_IMPORT(nvrtcGetProgramLogSize);
  GB_IMPORT(nvrtcGetSupportedArchs);
  GB_IMPORT(nvrtcVersion);
};

const nvrtc_calls& nvrtc() {
  static const nvrtc_calls calls;
  return calls;
}

void check_nvrtc(nvrtcResult code) {
  if (code != NVRTC_SUCCESS) {
    throw std::runtime_error(fmt::format("NVRTC failed: {}", nvrtc().nvrtcGetErrorString(code)));
  }
}

struct job {
  const char* kernel;
  const char* file;
  std::string text;
  std::string entry;
  std::vector<gb_source> headers;
  std::vector<std::string> options;
};

class nvrtc_program {
 public:
  explicit nvrtc_program(const job& work) {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const gb_source& each : work.headers) {
      names.push_back(each.name);
      texts.push_back(each.text);
    }
    check_nvrtc(nvrtc().nvrtcCreateProgram(&handle_, work.text.c_str(), work.file,
                                           static_cast<int>(names.size()), texts.data(),
                                           names.data()));
  }
  nvrtc_program(const nvrtc_program&) = delete;
  nvrtc_program& operator=(const nvrtc_program&) = delete;
  ~nvrtc_program() { nvrtc().nvrtcDestroyProgram(&handle_); }

  [[nodiscard]] nvrtcProgram get() const { return handle_; }

  [[nodiscard]] std::string log() const {
    std::size_t bytes = 0;
    check_nvrtc(nvrtc().nvrtcGetProgramLogSize(handle_, &bytes));
    std::vector<char> text(bytes + 1);
    check_nvrtc(nvrtc().nvrtcGetProgramLog(handle_, text.data()));
    return text.data();
  }

 private:
  nvrtcProgram handle_ = nullptr;
};

bool names_architecture(std::string_view option) {
  return option.starts_with("-arch") || option.starts_with("--gpu-architecture");
}

binary run(job work, int architecture) {
  if (std::ranges::none_of(work.options, names_architecture)) {
    work.options.push_back(fmt::format("-arch=sm_{}", architecture));
  }
  std::vector<const char*> options(work.options.size());
  std::ranges::transform(work.options, options.begin(), &std::string::c_str);

  const nvrtc_program program(work);
  check_nvrtc(nvrtc().nvrtcAddNameExpression(program.get(), work.entry.c_str()));
  const nvrtcResult code =
      nvrtc().nvrtcCompileProgram(program.get(), static_cast<int>(options.size()), options.data());
  if (code != NVRTC_SUCCESS) {
    throw c_like::compile_failure(work.kernel, nvrtc().nvrtcGetErrorString(code), program.log());
  }
  std::size_t bytes = 0;
  check_nvrtc(nvrtc().nvrtcGetCUBINSize(program.get(), &bytes));
  if (bytes == 0) {
    throw std::invalid_argument(fmt::format(
        "the options of kernel '{}' give no machine code; name a real architecture, such as "
        "-arch=sm_{}, or none",
        work.kernel, architecture));
  }
  const char* entry = nullptr;
  check_nvrtc(nvrtc().nvrtcGetLoweredName(program.get(), work.entry.c_str(), &entry));
  binary result{std::vector<char>(bytes), entry};
  check_nvrtc(nvrtc().nvrtcGetCUBIN(program.get(), result.cubin.data()));
  return result;
}

}  // namespace

std::string compiler_version() {
  int major = 0;
  int minor = 0;
  check_nvrtc(nvrtc().nvrtcVersion(&major, &minor));
  return fmt::format("{}.{}", major, minor);
}

bool compiler_supports(int architecture) {
  int count = 0;
  check_nvrtc(nvrtc().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> supported(count);
  check_nvrtc(nvrtc().nvrtcGetSupportedArchs(supported.data()));
  return std::ranges::contains(supported, architecture);
}

binary compile(const compilation& request, int architecture) {
  job work{request.kernel.name, request.form.source->name,
           c_like::translation_unit(request, c_like::with_line_mark(prelude_inc)),
           c_like::entry_name(request)};
  std::istringstream given(request.form.options != nullptr ? request.form.options : "");
  for (std::string word; given >> word;) {
    work.options.push_back(word);
  }
  if ((request.kernel.flags & GB_KERNEL_FAST_MATH) != 0) {
    work.options.emplace_back("--use_fast_math");
  }
  if (c_like::kind_of(request) == c_like::form_kind::own) {
    work.headers = request.headers;
    // For cuda_fp16.h, CUB and the like, where the toolkit that built this plugin is present.
    work.options.emplace_back("-I" CUDA_INCLUDE_DIR);
    work.options.emplace_back("-I" CUDA_INCLUDE_DIR "/cccl");
  } else {
    work.options.emplace_back("-w");
    work.options.push_back(fmt::format("-DGB_DEFAULT_BLOCK={}", default_block_items));
  }
  return run(std::move(work), architecture);
}

binary compile(const gb_source& source, const char* entry, int architecture) {
  return run({entry, source.name, source.text, entry}, architecture);
}

}  // namespace gpubench::cuda
