// The first instructions of functions, as GCC 12 and Clang 19 compile them with frame pointers.
#include "measure/unoptimised.hpp"

#include <doctest/doctest.h>

namespace gpubench::test {
namespace {

bool on_x86_64(std::vector<unsigned char> code) {
  code.resize(256);
  return measure::looks_unoptimised_x86_64(code.data());
}

bool on_aarch64(std::vector<std::uint32_t> code) {
  code.resize(64);
  return measure::looks_unoptimised_aarch64(reinterpret_cast<const unsigned char*>(code.data()));
}

TEST_CASE("on x86-64, arguments that are stored and loaded straight back show -O0") {
  // push rbp; mov rbp, rsp; sub rsp, 32; rdi, rsi and rdx to [rbp - 8], [rbp - 16] and [rbp - 24]
  const auto after_stores = [](const std::vector<unsigned char>& rest) {
    std::vector<unsigned char> code{0x55, 0x48, 0x89, 0xe5, 0x48, 0x83, 0xec, 0x20, 0x48, 0x89,
                                    0x7d, 0xf8, 0x48, 0x89, 0x75, 0xf0, 0x48, 0x89, 0x55, 0xe8};
    code.insert(code.end(), rest.begin(), rest.end());
    return on_x86_64(code);
  };
  CHECK(after_stores({0x48, 0x8b, 0x45, 0xf8}));                           // mov rax, [rbp - 8]
  CHECK(!after_stores({0xe8, 0, 0, 0, 0, 0x48, 0x8b, 0x7d, 0xf8}));        // a call comes first
  CHECK(!after_stores({0x48, 0x8d, 0x45, 0xf8, 0x48, 0x8b, 0x45, 0xf8}));  // its address is taken
  CHECK(!on_x86_64({0x55, 0x48, 0x89, 0xe5, 0x48, 0x8b, 0x07, 0x5d, 0xc3}));
}

TEST_CASE("on AArch64, one function is told apart at -O0 and -O1") {
  SUBCASE("GCC") {
    CHECK(on_aarch64({0xa9bc7bfd, 0x910003fd, 0xf90017e0, 0xf90013e1, 0xf9000fe2, 0x9100a3e0,
                      0xf9001be0, 0x910083e0, 0xf9001fe0, 0x9100c3e0, 0xd2800002, 0xf9400fe1,
                      0x94000000}));
    CHECK(!on_aarch64({0xa9bd7bfd, 0x910003fd, 0xf9000fe0, 0xf9000be1, 0xaa0203e1, 0x910063e0,
                       0xf90013e0, 0x910043e0, 0xf90017e0, 0xd2800002, 0x910083e0, 0x94000000}));
  }
  SUBCASE("Clang") {
    CHECK(on_aarch64({0xd10103ff, 0xa9037bfd, 0x9100c3fd, 0xd10023a9, 0xf81f83a0, 0xd10043a8,
                      0xf81f03a1, 0xf9000fe2, 0x910023e0, 0xf90007e9, 0xf9000be8, 0xf9400fe1,
                      0xaa1f03e2, 0x94000000}));
    CHECK(!on_aarch64({0xd100c3ff, 0xa9027bfd, 0x910083fd, 0x910043e9, 0xf81f83a0, 0xd10023a8,
                       0xa90087e9, 0x910003e0, 0xaa0203e1, 0xaa1f03e2, 0xf90003e8, 0x94000000}));
  }
}

}  // namespace
}  // namespace gpubench::test
