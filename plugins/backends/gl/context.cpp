#include "context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <filesystem>
#include <gpubench/cpp/boundary.hpp>

#include "lib/loader/library.hpp"

namespace gpubench::gl {
namespace {

struct egl_functions {
  library from{"libEGL.so.1", "Install the EGL loader (apt install libegl1)"};
  GB_IMPORT(eglBindAPI);
  GB_IMPORT(eglCreateContext);
  GB_IMPORT(eglGetError);
  GB_IMPORT(eglGetPlatformDisplay);
  GB_IMPORT(eglGetProcAddress);
  GB_IMPORT(eglInitialize);
  GB_IMPORT(eglMakeCurrent);
  GB_IMPORT(eglTerminate);
};

const egl_functions& egl() {
  static const egl_functions loaded;
  return loaded;
}

context_api api_in_use;

template <class Function>
Function egl_function(const char* name) {
  return reinterpret_cast<Function>(egl().eglGetProcAddress(name));
}

[[noreturn]] void refuse(std::string_view what) {
  throw unsupported(fmt::format("{} (EGL error {:#x})", what, egl().eglGetError()));
}

/// Ending a display frees its contexts.
void end_display(EGLDisplay display) {
  egl().eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  egl().eglTerminate(display);
}

bool make_current(EGLDisplay display, EGLenum api, const std::vector<EGLint>& version) {
  if (egl().eglBindAPI(api) != EGL_TRUE) {
    return false;
  }
  // Only a context that asks hears of a GPU reset, and not every driver can tell.
  std::vector<EGLint> attributes = version;
  attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                       EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE});
  const auto create = [&] {
    return egl().eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  };
  EGLContext created = create();
  if (created == EGL_NO_CONTEXT) {
    attributes[version.size()] = EGL_NONE;
    created = create();
  }
  return created != EGL_NO_CONTEXT &&
         egl().eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, created) == EGL_TRUE;
}

bool start_desktop(EGLDisplay display) {
  if (!make_current(display, EGL_OPENGL_API,
                    {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
                     EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT}) ||
      gladLoadGL(egl().eglGetProcAddress) == 0) {
    return false;
  }
  api_in_use = {.buffer_storage = GLAD_GL_ARB_buffer_storage != 0 ? glBufferStorage : nullptr,
                .query_counter = glQueryCounter,
                .query_result = glGetQueryObjectui64v};
  return true;
}

bool start_es(EGLDisplay display) {
  if (!make_current(display, EGL_OPENGL_ES_API,
                    {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1}) ||
      gladLoadGLES2(egl().eglGetProcAddress) == 0) {
    return false;
  }
  api_in_use = {.is_es = true,
                .buffer_storage = GLAD_GL_EXT_buffer_storage != 0 ? glBufferStorageEXT : nullptr};
  GLint timestamp_bits = 0;  // the extension may come with intervals alone
  if (GLAD_GL_EXT_disjoint_timer_query != 0) {
    glGetQueryivEXT(GL_TIMESTAMP_EXT, GL_QUERY_COUNTER_BITS_EXT, &timestamp_bits);
  }
  if (timestamp_bits != 0) {
    api_in_use.query_counter = glQueryCounterEXT;
    api_in_use.query_result = glGetQueryObjectui64vEXT;
  }
  return true;
}

}  // namespace

const context_api& current_api() { return api_in_use; }

std::vector<egl_device> egl_devices() {
  const auto query = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) != EGL_TRUE || count == 0) {
    return {};
  }
  std::vector<egl_device> devices(count);
  query(count, devices.data(), &count);
  devices.resize(count);
  return devices;
}

context::context(egl_device device)
    : device_(device),
      display_(egl().eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr),
               &end_display) {
  if (egl().eglInitialize(display_.get(), nullptr, nullptr) != EGL_TRUE) {
    refuse("its driver does not start; check your rights to /dev/dri and /dev/nvidia*");
  }
  if (!start_desktop(display_.get()) && !start_es(display_.get())) {
    refuse("it has neither OpenGL 4.3 nor OpenGL ES 3.1, one of which compute shaders need");
  }
}

std::string context::pci_address() const { return name_on_bus("pci"); }

bool context::is_platform_device() const { return !name_on_bus("platform").empty(); }

std::string context::name_on_bus(std::string_view bus) const {
  namespace fs = std::filesystem;
  const char* node = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(
      device_, EGL_DRM_DEVICE_FILE_EXT);
  if (node == nullptr) {
    return "";
  }
  std::error_code absent;
  const fs::path device = "/sys/class/drm" / fs::path(node).filename() / "device";
  return fs::read_symlink(device / "subsystem", absent).filename() == bus
             ? fs::read_symlink(device, absent).filename()
             : "";
}

void check_errors(std::string_view doing) {
  constexpr GLenum context_lost = 0x0507;  // of GL 4.5 and KHR_robustness
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) {
    return;
  }
  if (error == context_lost) {
    throw device_lost(fmt::format("the GPU was reset while {}", doing));
  }
  for (int flag = 0; flag < 8; ++flag) {  // each kind of error may have a flag of its own
    glGetError();
  }
  if (error == GL_OUT_OF_MEMORY) {
    throw unsupported(fmt::format("GL ran out of memory while {}", doing));
  }
  throw std::runtime_error(fmt::format("GL error {:#06x} while {}", error, doing));
}

}  // namespace gpubench::gl
