#include "tiles/tile_folder.h"

#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "testing/support.h"
#include "tiles/codecs.h"
#include "tiles/layer_stack.h"
#include "tiles/test_grids.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr LatLon kPlace = latLon(47.3, 11.4);

Rgba pixelOf(double code) {
  const auto bits = static_cast<std::uint32_t>(std::lround(code));
  return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
          static_cast<std::uint8_t>(bits), 255};
}

Rgba terrarium(double metres) {
  return pixelOf((metres + 32768) * 256);
}

Rgba terrainRgb(double metres) {
  return pixelOf((metres + 10000) * 10);
}

// Crosses steps of the red channel in both encodings.
double ramp(LatLon place) {
  return 3050 + 2000 * (place.lon.degrees - kPlace.lon.degrees) +
         900 * (place.lat.degrees - kPlace.lat.degrees);
}

class Folder : public testing::Test {
 protected:
  std::filesystem::path pathOf(const TileKey& key, const char* extension = ".png") const {
    return folder / (toString(key) + extension);
  }

  void write(const TileKey& key, const Image& image, const char* extension = ".png") const {
    std::filesystem::create_directories(pathOf(key).parent_path());
    const Bytes bytes = valueOf(extension[1] == 'p' ? encodePng(image) : encodeJpeg(image, 90));
    ASSERT_OK(writeFileAtomically(pathOf(key, extension), bytes));
  }

  void writeRamp(const TileKey& key, Rgba (*encode)(double), int size = 256) const {
    Image image(size, size);
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        image.at(x, y) = encode(ramp(placeInTile(key, (glm::dvec2(x, y) + 0.5) / (1.0 * size))));
      }
    }
    write(key, image);
  }

  TileFolder open(TileKind kind = TileKind::kAny) {
    return valueOf(openTileFolder(folder.path(), kind,
                                  [&](const std::string& text) { warnings.push_back(text); }));
  }

  std::shared_ptr<const LayerStack> stack(bool builtInEarth = false) {
    const TileFolder tiles = open();
    StackContents contents{.builtInEarth = builtInEarth};
    if (tiles.elevation) contents.elevation.push_back({.source = tiles.elevation});
    if (tiles.imagery) contents.imagery.push_back({.source = tiles.imagery});
    return valueOf(LayerStack::create(contents));
  }

  static void expectRamp(const LayerStack& layers, const TileKey& key, int border,
                         double tolerance) {
    const auto tile = layers.elevation(key, Fidelity::kExact, {});
    for (int y = kTileBorder - border; y < kTileSpan - kTileBorder + border; ++y) {
      for (int x = kTileBorder - border; x < kTileSpan - kTileBorder + border; ++x) {
        ASSERT_NEAR(tile->heights.at(x, y), ramp(placeOfTexel(key, x, y)), tolerance)
            << toString(key) << " " << x << " " << y;
      }
    }
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
};

TEST_F(Folder, IsRecognisedByATile) {
  std::filesystem::create_directories(folder / "3/4");
  ASSERT_OK(writeFileAtomically(folder / "3/4/2.tif", {}));
  ASSERT_OK(writeFileAtomically(folder / "3/4/8.png", {}));
  EXPECT_FALSE(isTileFolder(folder.path()));
  EXPECT_FALSE(isTileFolder(folder / "absent"));
  EXPECT_THAT(errorOf(openTileFolder(folder.path(), TileKind::kAny, {})).message,
              HasSubstr("no tiles"));

  ASSERT_OK(writeFileAtomically(folder / "3/4/2.png", {}));
  EXPECT_TRUE(isTileFolder(folder.path()));
  EXPECT_THAT(errorOf(openTileFolder(folder.path(), TileKind::kAny, {})).message,
              HasSubstr("3/4/2.png: it is empty"));
  write({3, 4, 2}, Image(300, 300));
  EXPECT_THAT(errorOf(openTileFolder(folder.path(), TileKind::kAny, {})).message,
              HasSubstr("300 × 300"));
}

TEST_F(Folder, DetectsItsKindFromThePixels) {
  const TileKey key = tileAt(kPlace, 10);
  const auto kindOf = [&](const Image& image) {
    write(key, image);
    return open().kind;
  };
  writeRamp(key, terrarium);
  EXPECT_EQ(open().kind, TileKind::kTerrarium);
  EXPECT_EQ(open(TileKind::kImagery).kind, TileKind::kImagery);
  writeRamp(key, terrainRgb);
  EXPECT_EQ(open().kind, TileKind::kTerrainRgb);
  EXPECT_EQ(open(TileKind::kElevation).kind, TileKind::kTerrainRgb);
  EXPECT_EQ(kindOf({256, 256, terrarium(0)}), TileKind::kTerrarium);
  EXPECT_EQ(kindOf({256, 256, terrainRgb(500)}), TileKind::kTerrainRgb);
  for (const Rgba colour :
       {Rgba{0, 0, 255, 255}, {0, 255, 0, 255}, {128, 128, 128, 255}, {255, 0, 0, 255}, {}}) {
    EXPECT_EQ(kindOf({256, 256, colour}), TileKind::kImagery);
  }
  // A photograph whose reds are those of Terrarium's heights.
  std::mt19937 random(4);
  Image desert(256, 256);
  for (Rgba& pixel : desert.pixels)
    pixel = pixelOf(0x806040 + 0x010101 * static_cast<int>(random() % 9));
  EXPECT_EQ(kindOf(desert), TileKind::kImagery);
}

TEST_F(Folder, TilesAreCopiedWithBordersFromTheirNeighbours) {
  const TileKey key = tileAt(kPlace, 12);
  for (std::uint32_t i = 0; i < 9; ++i)
    writeRamp({12, key.x + i % 3 - 1, key.y + i / 3 - 1}, terrarium);
  const auto layers = stack();
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (int i = 0; i < 3; ++i)
    threads.emplace_back([&] { expectRamp(*layers, key, kTileBorder, 0.003); });
  expectRamp(*layers, key.child(0).child(3).child(1), kTileBorder, 0.01);
  EXPECT_NEAR(valueOf(layers->ground(kPlace))->height.metres, 3050, 0.01);
  EXPECT_THAT(layers->elevation(key, Fidelity::kExact, {})->detail.finer, testing::Each(false));
}

TEST_F(Folder, LargeTilesAreReadOneLevelLower) {
  const TileKey key = tileAt(kPlace, 10);
  writeRamp(key, terrainRgb, 512);
  const auto layers = stack();
  EXPECT_THAT(layers->elevation(key, Fidelity::kExact, {})->detail.finer, testing::Each(true));
  EXPECT_THAT(layers->elevation(key.child(2), Fidelity::kExact, {})->detail.finer,
              testing::Each(false));
  expectRamp(*layers, key.child(2), 0, 0.051);
  expectRamp(*layers, key, 0, 0.051);
  EXPECT_NEAR(open().elevation->resolutionMetres(), 51.8, 0.2);
}

TEST_F(Folder, OnlyDeepLevelsAreReachedFromTheRootAndAveragedUpward) {
  const TileKey parent = tileAt(kPlace, 13);
  for (std::uint32_t i = 0; i < 4; ++i) writeRamp(parent.child(i), terrarium);
  const auto layers = stack();
  for (std::uint32_t level = 1; level <= 13; ++level) {
    const TileKey key = parent.ancestorAt(level);
    const auto finer = layers->elevation(key.parent(), Fidelity::kExact, {})->detail.finer;
    EXPECT_TRUE(finer[key.quadrant()]);
    EXPECT_EQ(std::ranges::count(finer, true), 1);
  }
  expectRamp(*layers, parent, 0, 0.01);
  EXPECT_EQ(open().elevation->bounds(), boundsOf(parent));
  EXPECT_FALSE(valueOf(layers->ground(latLon(40, 11))));
}

TEST_F(Folder, ABrokenTileIsCoveredByItsParentAndNamedOnce) {
  const TileKey parent = tileAt(kPlace, 8);
  write(parent, {256, 256, terrarium(100)});
  for (std::uint32_t i = 0; i < 3; ++i) write(parent.child(i), {256, 256, terrarium(200)});
  std::filesystem::resize_file(pathOf(parent.child(1)), 100);
  const auto layers = stack();
  const auto middleOf = [&](std::uint32_t quadrant) {
    return layers->elevation(parent.child(quadrant), Fidelity::kExact, {})->heights.at(128, 128);
  };
  EXPECT_THAT((std::array{middleOf(0), middleOf(1), middleOf(2), middleOf(3), middleOf(1)}),
              ElementsAre(200, 100, 200, 100, 100));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(pathOf(parent.child(1)).string())));
  EXPECT_THAT(errorOf(layers->ground(boundsOf(parent.child(1)).centre())).message,
              HasSubstr(toString(parent.child(1))));
  EXPECT_EQ(valueOf(layers->ground(boundsOf(parent.child(3)).centre()))->height.metres, 100);
}

TEST_F(Folder, SpansTheAntimeridian) {
  write({6, 63, 30}, {256, 256, {250, 0, 0, 255}});
  write({6, 0, 30}, {256, 256, {250, 250, 250, 255}}, ".jpg");
  const Bounds bounds = open().imagery->bounds();
  EXPECT_DOUBLE_EQ(bounds.west, 174.375);
  EXPECT_DOUBLE_EQ(bounds.east, 185.625);
  const Image colours = stack()->imagery({6, 63, 30}, Fidelity::kExact, {})->colours;
  EXPECT_EQ(colours.at(kTileSpan - kTileBorder - 1, 100), (Rgba{250, 0, 0, 255}));
  EXPECT_EQ(colours.at(kTileSpan - kTileBorder, 100), (Rgba{250, 250, 250, 255}));
}

TEST_F(Folder, LeavesTheCapsToTheBuiltInEarth) {
  write({0, 0, 0}, {256, 256, {255, 0, 255, 255}});
  const auto bare = valueOf(LayerStack::create({}));
  for (const TileKey& cap : {kRootTiles[1], kRootTiles[2]}) {
    EXPECT_TRUE(stack(true)->imagery(cap, Fidelity::kExact, {})->colours ==
                bare->imagery(cap, Fidelity::kExact, {})->colours);
  }
  EXPECT_THAT(stack(true)->imagery({}, Fidelity::kExact, {})->detail.finer, testing::Each(false));
}

TEST(RealFolders, HaveTheirKindsAndHeights) {
  SKIP_WITHOUT_TEST_DATA();
  const auto heightIn = [](const char* name, TileKind kind, LatLon place) {
    const TileFolder tiles = valueOf(openTileFolder(testData("tiles") / name, TileKind::kAny, {}));
    EXPECT_EQ(tiles.kind, kind);
    EXPECT_EQ(tiles.tileSize, 512);
    return valueOf(tiles.elevation->sample(place)).value;
  };
  // Innsbruck's runway, and the Elbe.
  EXPECT_NEAR(heightIn("innsbruck-terrain-rgb", TileKind::kTerrainRgb, latLon(47.2602, 11.344)),
              581, 8);
  EXPECT_NEAR(heightIn("badschandau-terrarium", TileKind::kTerrarium, latLon(50.9163, 14.15)), 117,
              8);
}

}  // namespace
}  // namespace tellurion
