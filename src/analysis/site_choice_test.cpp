#include "analysis/site_choice.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "testing/support.h"

namespace tellurion {
namespace {

TEST(SiteChoice, FindsWhatTryingEveryChoiceFinds) {
  std::mt19937 random(1);
  const auto weightOf = [](int y) { return 100.0 + y; };
  for (int trial = 0; trial < 10; ++trial) {
    std::vector<CellSet> covers;
    for (int site = 0; site < 10; ++site) {
      const Window window{static_cast<int>(random() % 60) - 50, static_cast<int>(random() % 10) - 5,
                          70, 12};
      covers.push_back(CellSet::where(window, [&](int, int) { return random() % 3 == 0; }));
    }
    std::vector<double> weights(1U << covers.size());
    for (int y = -5; y < 20; ++y) {
      for (int x = -50; x < 80; ++x) {
        unsigned seenBy = 0;
        for (std::size_t i = 0; i < covers.size(); ++i)
          seenBy |= covers[i].contains(x, y) ? 1U << i : 0;
        for (unsigned set = 0; set < weights.size(); ++set) {
          if (std::popcount(set) == 4 && (set & seenBy) != 0) weights[set] += weightOf(y);
        }
      }
    }
    const SiteChoice choice = valueOf(chooseSites(covers, 4, weightOf));
    unsigned set = 0;
    for (const std::size_t site : choice.chosen) set |= 1U << site;
    EXPECT_TRUE(choice.provenBest);
    EXPECT_EQ(weights[set], std::ranges::max(weights));
  }
}

TEST(SiteChoice, PassesOverTheLargestWhereTwoOthersDoBetter) {
  const auto run = [](int from, int count) {
    return CellSet::where({from, 0, count, 1}, [](int, int) { return true; });
  };
  const std::vector covers{run(40, 120), run(0, 100), run(100, 100)};
  EXPECT_THAT(valueOf(chooseSites(covers, 2)).chosen, testing::ElementsAre(1, 2));
}

TEST(CellSet, HoldsWhatRingsWindAround) {
  const std::vector<std::vector<glm::dvec2>> rings{{{-70, 0}, {10, 0}, {10, 10}, {-70, 10}},
                                                   {{5, 5}, {20, 5}, {20, 20}, {5, 20}},
                                                   {{0, 2}, {0, 4}, {2, 4}, {2, 2}}};
  const CellSet set = CellSet::within({-66, -3, 100, 30}, rings);
  int count = 0;
  for (int y = -9; y < 40; ++y) {
    for (int x = -99; x < 99; ++x) count += set.contains(x, y) ? 1 : 0;
  }
  EXPECT_EQ(count, 76 * 10 + 15 * 15 - 5 * 5 - 2 * 2);
  EXPECT_FALSE(set.contains(1, 3));
}

}  // namespace
}  // namespace tellurion
