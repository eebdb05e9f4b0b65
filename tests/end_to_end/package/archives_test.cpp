// The .deb and the tarball that CPack makes.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "base/files/input.hpp"
#include "must_run.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

void pack(const std::string& generator, const scratch_dir& dir) {
  must_run(
      {"cpack", "--config", fs::path(BUILD_DIR) / "CPackConfig.cmake", "-G", generator, "-B", "."},
      dir.path());
}

/// The command, as it runs in a mount namespace where the system lacks these libraries.
words without(const words& libraries, const words& command) {
  const char* script = R"sh(
    folder=/usr/lib/$(uname -m)-linux-gnu
    mkdir -p layer && mount -t tmpfs none layer && mkdir layer/upper layer/work
    mount -t overlay none -o "lowerdir=$folder,upperdir=layer/upper,workdir=layer/work" "$folder"
    while [ "$1" != -- ]; do rm -f "$folder/$1"*; shift; done
    shift
    exec "$@")sh";
  return words{"unshare", "--map-root-user", "--mount", "sh", "-ec", script, "sh"} + libraries +
         words{"--"} + command;
}

struct unpacked_tarball {
  scratch_dir dir;
  fs::path prefix = dir / "unpacked: here";
  std::string host = dir / "link";
  words bundled;

  unpacked_tarball() {
    pack("TGZ", dir);
    fs::create_directory(prefix);
    must_run({"sh", "-c", "tar -xf ../*.tar.gz --strip-components 1"}, prefix);
    fs::create_symlink(prefix / "bin/gpubench-host", host);
    for (const fs::path& folder : fs::directory_iterator(prefix / "lib/gpubench/bundled")) {
      // Every system has some libgcc_s, and PoCL links its kernels to it.
      if (const std::string name = folder.filename();
          name.contains(".so") && !name.contains("gcc_s")) {
        bundled.push_back(folder.filename());
      }
    }
  }

  void check_contents() const {
    CHECK(std::stoull(must_run({"sh", "-c", "stat -c %s ./*.tar.gz"}, dir.path())) < 40U << 20U);
    CHECK(fs::exists(prefix / "share/cmake/gpubench/gpubench-config.cmake"));
    const std::string licences = files::read_file(prefix / "share/gpubench/licences/README");
    for (const std::string name : {"libhwloc", "libudev", "libfmt", "libgomp", "ocl-icd"}) {
      CHECK_MESSAGE(contains(licences, name), name);
    }
    CHECK(fs::exists(prefix / "share/gpubench/licences/common/LGPL-2.1"));
  }

  /// The files that the dynamic loader starts, in the host and its workers.
  [[nodiscard]] std::string loaded(const words& absent) const {
    const std::string log =
        run(without(absent, {"env", "LD_DEBUG=files", host, "list"}), {}, dir.path()).err;
    std::string files;
    for (std::size_t at = 0; (at = log.find("calling init: ", at)) != std::string::npos; ++at) {
      files += log.substr(at, log.find('\n', at) + 1 - at);
    }
    return files;
  }

  void check_system_is_preferred() const {
    const std::string complete = loaded({});
    CHECK(contains(complete, "libOpenCL.so.1"));
    CHECK(!contains(complete, "/bundled/"));
    const std::string lacking = loaded({"libOpenCL.so"});
    CHECK(contains(lacking, "/bundled/libOpenCL.so.1/"));
    CHECK(!contains(lacking, "/bundled/libhwloc"));
  }

  /// Runs the default sweep, which must be ok on exactly these backends. Returns its messages.
  std::string check_sweep(const words& absent, const words& backends) const {
    const finished ended = run(without(absent, words{host} + briefly), {}, dir.path());
    REQUIRE_MESSAGE(!ended.out.empty(), ended.err);
    const sweep_outcome sweep{ended, results::from_text(ended.out)};
    check_all_ok(sweep);
    std::set<std::string> ran;
    for (const results::case_result& each : sweep.results) {
      ran.insert(each.backend);
    }
    ran.erase("cuda");
    CHECK(ran == std::set(backends.begin(), backends.end()));
    return ended.err;
  }

  void check_unlisted_nvidia_driver_is_tried() const {
    const std::string drivers = BUILD_DIR "/tests/plugins/backends/native/absent_drivers";
    const auto tries = [&](const std::string& prepare) {
      const std::string log =
          run(without({"libOpenCL.so"},
                      {"sh", "-ec", prepare + R"(; LD_DEBUG=files exec "$0" list)", host}),
              {{"LD_LIBRARY_PATH", drivers}}, dir.path())
              .err;
      return contains(log, "libnvidia-opencl.so.1 [0];  dynamically loaded by " + prefix.string() +
                               "/libexec/../lib/gpubench/bundled/libOpenCL.so.1");
    };
    CHECK(tries("mount -t tmpfs none /etc/OpenCL"));
    CHECK(!tries("mount -t tmpfs none /etc/OpenCL; export OCL_ICD_VENDORS=/etc/OpenCL"));
  }
};

}  // namespace

TEST_SUITE_BEGIN("slow");

TEST_CASE("the .deb holds a working tree, which uses the system's libraries") {
  const scratch_dir dir;
  pack("DEB", dir);
  must_run({"sh", "-c", "dpkg -x ./*.deb deb"}, dir.path());
  CHECK(contains(must_run({"sh", "-c", "dpkg -f ./*.deb Depends"}, dir.path()), "libhwloc"));
  CHECK(contains(must_run({dir / "deb/usr/bin/gpubench-host", "list"}, dir.path()),
                 "cpu-threaded:0"));
  CHECK(fs::exists(dir / "deb/usr/share/cmake/gpubench/gpubench-config.cmake"));
  CHECK(!fs::exists(dir / "deb/usr/lib/gpubench/bundled"));
}

// One case, as packing takes a while.
TEST_CASE_FIXTURE(unpacked_tarball, "the tarball brings what a system lacks, and no more") {
  check_contents();
  check_system_is_preferred();
  check_unlisted_nvidia_driver_is_tried();

  const words libraries = bundled + words{"libhwloc", "libfmt", "libgomp", "libOpenCL", "libhwy"};
  check_sweep(libraries, required_backends());
  const std::string messages = check_sweep(libraries + words{"libEGL.so", "libvulkan.so"},
                                           {"cpu-scalar", "cpu-threaded", "opencl"});
  CHECK_MESSAGE(contains(messages, "apt install libegl1"), messages);
  CHECK(contains(messages, "apt install libvulkan1"));
}

TEST_SUITE_END();

}  // namespace gpubench::test
