#include <random>

#include "io/pack/blob.h"
#include "io/pack/integer_codec.h"
#include "io/pack/patch_codec.h"
#include "io/pack/patches.h"
#include "io/pack/schema.h"
#include "testing/support.h"

namespace tellurion {
namespace {

Patch<float> hills(int width, int height) {
  Patch<float> patch = blankPatch<float>({0, 0, width, height});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      patch.texels.at(x, y) = static_cast<float>(900 * std::sin(x / 19.0) * std::cos(y / 23.0));
    }
  }
  return patch;
}

Patch<float> decoded(const Bytes& blob, Window area) {
  return decodePatch<float>(blob, area).value_or(Patch<float>());
}

TEST(PackCodec, IntegersOfAnySizeAndRangeRoundTrip) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 300; ++trial) {
    Raster<std::int32_t> values(1 + trial % 41, 1 + trial % 37), read = values;
    for (std::int32_t& value : values.pixels)
      value = static_cast<std::int32_t>(random()) >> trial % 32;
    Bytes blob;
    appendIntegers(blob, values, std::nullopt);
    ByteSpan rest = blob;
    ASSERT_TRUE(takeIntegers(rest, read) && rest.empty()) << trial;
    ASSERT_TRUE(read == values) << trial;
  }
}

TEST(PackCodec, HeightsAreExactWithoutAStep) {
  for (const double step : {0.0, 1.0, 0.1, 1.0 / 256}) {
    Patch<float> patch = hills(100, 70);
    for (float& height : patch.texels.pixels) {
      if (step > 0) height = static_cast<float>(std::round(height / step) * step);
    }
    if (step == 0) patch.texels.at(5, 5) = -3e30F;
    EXPECT_TRUE(decoded(encodeHeightPatch(patch, 0), patch.area).texels == patch.texels) << step;
  }
}

TEST(PackCodec, RoundedHeightsStateTheirRangeAndError) {
  const Patch<float> patch = hills(264, 264);
  const Bytes blob = encodeHeightPatch(patch, 0.1875);
  EXPECT_LT(blob.size(), 264 * 264 / 3);  // Smooth ground takes under three bits a height.
  ByteSpan start = blob;
  HeightSummary summary{};
  ASSERT_TRUE(take(start, summary));
  const Raster<float> read = decoded(blob, patch.area).texels;
  float worst = 0;
  for (std::size_t i = 0; i < read.pixels.size(); ++i) {
    worst = std::max(worst, std::abs(read.pixels[i] - patch.texels.pixels[i]));
  }
  EXPECT_EQ(summary.error, worst);
  EXPECT_LT(worst, 0.1);
  const auto [lowest, highest] = std::ranges::minmax(read.pixels);
  EXPECT_NEAR(summary.lowest, lowest - 0.1, 0.1);
  EXPECT_NEAR(summary.highest, highest + 0.1, 0.1);
}

TEST(PackCodec, VoidsTheOutsideAndSharesStayApart) {
  Patch<float> patch = hills(8, 8);
  patch.shares = {8, 8, 1.0F};
  patch.texels.at(0, 0) = kVoidHeight;
  patch.texels.at(1, 0) = kOutsideHeight;
  patch.shares.at(2, 0) = 0.5F;
  patch.shares.at(3, 0) = -0.25F;
  const Patch<float> read = decoded(encodeHeightPatch(patch, 0), patch.area);
  EXPECT_TRUE(std::isnan(read.texels.at(0, 0)));
  EXPECT_EQ(read.texels.at(1, 0), kOutsideHeight);
  EXPECT_NEAR(read.shares.at(2, 0), 0.5, 0.005);
  EXPECT_NEAR(read.shares.at(3, 0), -0.25, 0.005);
  EXPECT_EQ(read.shares.at(4, 0), 1);
}

TEST(PackCodec, BlobsCutShortAreRefused) {
  Patch<float> patch = hills(20, 20);
  patch.texels.at(3, 3) = kVoidHeight;
  const Bytes blob = encodeHeightPatch(patch, 0.1875);
  for (std::size_t size = 0; size < blob.size(); ++size) {
    EXPECT_FALSE(decodePatch<float>(ByteSpan(blob).first(size), patch.area)) << size;
  }
}

TEST(PackCodec, ClearPixelsDoNotDarkenTheirNeighbours) {
  Patch<Rgba> patch = blankPatch<Rgba>({0, 0, 32, 32});
  for (int y = 5; y < 20; ++y)
    std::ranges::fill(patch.texels.row(y).subspan(7, 9), Rgba{250, 200, 40, 255});
  const Image read =
      decodePatch<Rgba>(valueOf(encodeColourPatch(patch)), patch.area).value_or(patch).texels;
  EXPECT_EQ(read.at(6, 5).a, 0);
  EXPECT_EQ(read.at(7, 5).a, 255);
  EXPECT_NEAR(read.at(7, 5).r, 250, 2);
  EXPECT_NEAR(read.at(6, 4).r, 250, 2);
}

TEST(PackPatches, HalvingLeavesOutWhatIsUnknown) {
  Patch<float> fine = blankPatch<float>({0, 0, 6, 2});
  fine.texels.pixels = {10, 20, 500,         kVoidHeight, kOutsideHeight, kOutsideHeight,
                        30, 40, kVoidHeight, kVoidHeight, kOutsideHeight, kOutsideHeight};
  const Patch<float> coarse = halvedPatch(fine);
  EXPECT_EQ(coarse.texels.pixels, (std::vector{25.0F, 500.0F, kOutsideHeight}));
  EXPECT_EQ(coarse.shares.at(0, 0), 1);
  EXPECT_EQ(coarse.shares.at(1, 0), -0.25);
}

TEST(PackSchema, IdsBelowATileAreOneRange) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 500; ++trial) {
    TileKey key = kRootTiles[trial % 3];
    while (key.level < kMaxLevel) key = key.child(random() % 4);
    const TileKey above = key.ancestorAt(1 + trial % kMaxLevel);
    const TileKey beside = above.parent().child((above.quadrant() + 1) % 4);
    EXPECT_EQ(tileWithId(tileId(above)), above);
    const auto isBelow = [&](const TileKey& one) {
      return tileId(one) >= tileId(above) && tileId(one) <= lastTileIdBelow(above);
    };
    EXPECT_TRUE(isBelow(key));
    EXPECT_FALSE(isBelow(beside) || isBelow(above.parent()));
  }
}

}  // namespace
}  // namespace tellurion
