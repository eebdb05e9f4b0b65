#include "context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <array>
#include <filesystem>
#include <gpubench/cpp/boundary.hpp>

namespace gpubench::gl {
namespace {

template <class Function>
Function egl_function(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

[[noreturn]] void refuse(std::string_view what) {
  throw unsupported(fmt::format("{} (EGL error {:#x})", what, eglGetError()));
}

/// Ending a display frees its contexts.
void end_display(EGLDisplay display) {
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display);
}

EGLContext create_context(EGLDisplay display, EGLint on_reset) {
  const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                         4,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                         on_reset,
                                         EGL_NONE};
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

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
      display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr), &end_display) {
  if (eglInitialize(display_.get(), nullptr, nullptr) != EGL_TRUE) {
    refuse("its driver does not start; check your rights to /dev/dri and /dev/nvidia*");
  }
  eglBindAPI(EGL_OPENGL_API);
  // Only a context that asks hears of a GPU reset, and not every driver can tell.
  EGLContext created = create_context(display_.get(), EGL_LOSE_CONTEXT_ON_RESET);
  if (created == EGL_NO_CONTEXT) {
    created = create_context(display_.get(), EGL_NO_RESET_NOTIFICATION);
  }
  if (created == EGL_NO_CONTEXT ||
      eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, created) != EGL_TRUE ||
      gladLoadGL(eglGetProcAddress) == 0) {
    refuse("it lacks OpenGL 4.3, which compute shaders need; a newer driver may have it");
  }
}

std::string context::pci_address() const {
  namespace fs = std::filesystem;
  const char* node = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(
      device_, EGL_DRM_DEVICE_FILE_EXT);
  if (node == nullptr) {
    return "";
  }
  std::error_code absent;
  const fs::path device = "/sys/class/drm" / fs::path(node).filename() / "device";
  return fs::read_symlink(device / "subsystem", absent).filename() == "pci"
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
