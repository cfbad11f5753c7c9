#include "fuzz/target.h"
#include "testing/support.h"

namespace tellurion::fuzz {
namespace {

// Else a search would never get past the first check.
TEST(Fuzz, EachTargetAcceptsItsSeeds) {
  for (const Target& target : allTargets()) {
    EXPECT_FALSE(target.seeds.empty()) << target.name;
    for (std::size_t i = 0; i < target.seeds.size(); ++i)
      EXPECT_TRUE(target.read(target.seeds[i])) << target.name << " " << i;
  }
}

// Most of them show only under a sanitizer: ./test asan -R Fuzz
TEST(Fuzz, WhatWasFoundStaysMended) {
  int count = 0;
  for (const Target& target : allTargets()) {
    for (const auto& file : findingsOf(target)) {
      EXPECT_NO_THROW(target.read(valueOf(readFile(file)))) << file;
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace tellurion::fuzz
