// What ./quickstart does on each system. Its tools are fakes, which log how they were called.
#include <doctest/doctest.h>

#include "base/files/input.hpp"
#include "support/process.hpp"

namespace gpubench::test {
namespace {

constexpr const char* debian_12 = "ID=debian\nVERSION_CODENAME=bookworm";
constexpr const char* debian_13 = "ID=debian\nVERSION_CODENAME=trixie";
constexpr const char* ubuntu_24 = "ID=ubuntu\nVERSION_CODENAME=noble\nUBUNTU_CODENAME=noble";
constexpr const char* mint_22 = "ID=linuxmint\nVERSION_CODENAME=wilma\nUBUNTU_CODENAME=noble";

struct fake_system {
  scratch_dir dir;
  std::string calls;

  fake_system() {
    fs::copy(SOURCE_DIR "/quickstart", dir.path());
    for (const std::string tool : {"apt-get", "ctest", "dpkg-query"}) {
      fake("bin/" + tool, "");
    }
    fake("bin/c++", "echo 16.1.0");
    fake_cmake("4.10.0");
    fake("tests/plugins/backends/opencl/with-driver", "");
    fake("bin/sudo", R"(exec "$@")");
    fake("build/bin/gpubench-host", "");
  }

  void fake(const std::string& path, const std::string& script) const {
    fs::permissions(dir.write(path, "#!/bin/sh\necho \"${0##*/} $*\" >>\"$CALLS\"\n" + script),
                    fs::perms::owner_all);
  }

  void fake_cmake(const std::string& version, const std::string& then = "") const {
    fake("bin/cmake", "echo cmake version " + version + '\n' + then);
  }

  finished quickstart(const std::string& os_release, const words& arguments = {}) {
    const std::string log = dir.write("calls", "");
    const finished ended = run(words{dir / "quickstart"} + arguments,
                               {{"OS_RELEASE", dir.write("os-release", os_release)},
                                {"PATH", dir / "bin" + ":/usr/bin:/bin"},
                                {"CXX", ""},
                                {"CALLS", log}});
    calls = files::read_file(log);
    return ended;
  }
};

TEST_CASE_FIXTURE(fake_system, "quickstart installs each known release's Boost, builds and runs") {
  for (const auto& [release, boost] : {std::pair{debian_12, "libboost-json1.81-dev"},
                                       {debian_13, "libboost-json1.83-dev"},
                                       {ubuntu_24, "libboost-json1.83-dev"},
                                       {mint_22, "libboost-json1.83-dev"}}) {
    CHECK(quickstart(release).exit_code == 0);
    CHECK(contains(calls, std::string(boost) + ' '));
    CHECK(contains(calls, "apt-get install -y -qq --no-remove"));
    CHECK(calls.ends_with("gpubench-host --output build/results.json\n"));
  }
}

TEST_CASE_FIXTURE(fake_system, "quickstart unpacks Boost where another version is installed") {
  fake("bin/dpkg-query", R"(case "$*" in *'[0-9]'*) echo installed libboost1.88-dev ;; esac)");
  fake("bin/dpkg", "mkdir -p unpacked/usr");
  CHECK(quickstart(debian_13).exit_code == 0);
  CHECK(contains(calls, "apt-get download -qq libboost1.83-dev"));
  CHECK(!contains(calls, "--no-install-recommends libboost"));
}

TEST_CASE_FIXTURE(fake_system, "quickstart leaves out Ubuntu's stub of Chromium") {
  CHECK(quickstart(debian_13, {"tools"}).exit_code == 0);
  CHECK(contains(calls, "chromium"));
  CHECK(contains(quickstart(ubuntu_24, {"tools"}).err, "snap"));
  CHECK(contains(calls, "slurmd"));
  CHECK(!contains(calls, "chromium"));
}

TEST_CASE_FIXTURE(fake_system, "elsewhere quickstart builds, or says at once what to install") {
  for (const std::string release : {"PRETTY_NAME=\"Other 43\"\nID=fedora\nVERSION_CODENAME=\"\"",
                                    "PRETTY_NAME=\"Other 43\"\nID=arch",
                                    "PRETTY_NAME=\"Other 43\"\nID=ubuntu\nUBUNTU_CODENAME=jammy"}) {
    fake_cmake("4.4.0");
    CHECK(quickstart(release, {"test"}).exit_code == 0);
    CHECK(calls.ends_with("ctest --preset default\n"));
    CHECK(!contains(calls, "apt-get"));

    fake_cmake("4.4.0", "[ $1 = --version ]");
    const finished refused = quickstart(release);
    CHECK(refused.exit_code == 2);
    CHECK(contains(refused.err, "this is Other 43"));
    CHECK(contains(refused.err, "Boost 1.81"));
    CHECK(!contains(calls, "apt-get"));
    CHECK(!contains(calls, "--build"));
  }
}

TEST_CASE_FIXTURE(fake_system, "quickstart names an old GCC or CMake before it installs anything") {
  fake_cmake("3.31.6");
  CHECK(contains(quickstart(debian_13).err, "needs CMake 4.4 or later, and found 3.31.6"));
  fake("bin/c++", "echo 14");
  const finished refused = quickstart(debian_13, {"test"});
  CHECK(refused.exit_code == 2);
  CHECK(contains(refused.err, "needs GCC 16 or later, and found 14"));
  CHECK(!contains(calls, "apt-get"));
}

TEST_CASE_FIXTURE(fake_system, "quickstart refuses a 32-bit system") {
  fake("bin/getconf", "echo 32");
  const finished refused = quickstart("ID=raspbian\nVERSION_CODENAME=bookworm");
  CHECK(refused.exit_code == 2);
  CHECK(contains(refused.err, "64-bit"));
  CHECK(!contains(calls, "apt-get"));
}

}  // namespace
}  // namespace gpubench::test
