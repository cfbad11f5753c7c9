#include <gmock/gmock.h>

#include "base/files.h"
#include "base/lru_cache.h"
#include "base/system.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using ::testing::HasSubstr;

TEST(LruCache, EvictsTheLeastRecentlyUsedToStayInBudget) {
  LruCache<int, char> cache(100);
  cache.insert(1, 'a', 40);
  cache.insert(2, 'b', 40);
  EXPECT_EQ(cache.find(1), 'a');
  cache.insert(3, 'c', 40);
  EXPECT_EQ(cache.find(2), std::nullopt);
  EXPECT_EQ(cache.find(1), 'a');
  cache.insert(3, 'd', 10);
  EXPECT_EQ(cache.find(3), 'd');
  EXPECT_EQ(cache.bytes(), 50U);
}

TEST(Files, AWriteReplacesTheFileAndLeavesNothingElse) {
  const TemporaryFolder folder;
  ASSERT_OK(writeFileAtomically(folder / "a", Bytes{1, 2, 3}));
  ASSERT_OK(writeFileAtomically(folder / "a", Bytes{4}));
  EXPECT_EQ(valueOf(readFile(folder / "a")), Bytes{4});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, FailuresNameTheFile) {
  const TemporaryFolder folder;
  EXPECT_EQ(errorOf(readFile(folder / "absent")).kind, ErrorKind::kMissing);
  EXPECT_THAT(errorOf(writeFileAtomically(folder / "no/such.png", Bytes{1})).message,
              HasSubstr("no/such.png: cannot be written"));
}

TEST(System, TheProcessIsOlderThanItsProcessorTime) {
  EXPECT_GT(threadCpuTime().count(), 0);
  EXPECT_GE(timeSinceProcessStart(), threadCpuTime());
}

}  // namespace
}  // namespace tellurion
