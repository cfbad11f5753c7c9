#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "testing/support.h"
#include "tiles/blend.h"
#include "tiles/compression.h"
#include "vector/places.h"
#include "vector/style.h"
#include "vector/test_tiles.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Ring = std::vector<glm::dvec2>;

constexpr Rgba kBlack{0, 0, 0, 255};

Image pictureOf(const Canvas& canvas) {
  Image image(static_cast<int>(canvas.size().x), static_cast<int>(canvas.size().y));
  canvas.copyTo(image, 0, 0);
  return image;
}

void addRing(Canvas& canvas, const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i)
    canvas.addEdge(ring[i], ring[(i + 1) % ring.size()]);
}

// The reference: cuts the ring to the pixel, and measures what is left.
double areaInPixel(Ring ring, glm::dvec2 corner) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&](glm::dvec2 at) {
      return side < 2 ? at[side] - corner[side] : corner[side - 2] + 1 - at[side - 2];
    };
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const glm::dvec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if (depth(a) * depth(b) < 0) kept.push_back(glm::mix(a, b, depth(a) / (depth(a) - depth(b))));
    }
    ring = kept;
  }
  double twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const glm::dvec2 a = ring[i] - corner, b = ring[(i + 1) % ring.size()] - corner;
    twice += a.x * b.y - a.y * b.x;
  }
  return std::abs(twice) / 2;
}

TEST(Canvas, GivesEachPixelItsExactArea) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> share;
  for (int trial = 0; trial < 60; ++trial) {
    // Some have corners a hundred million pixels away.
    const double radius = trial % 3 == 2 ? 1e8 : 30;
    const glm::dvec2 centre{share(random) * 40, share(random) * 24};
    Ring star;
    for (int corner = 0; corner < 14; ++corner) {
      const double angle = (corner + share(random)) * std::numbers::pi / 7;
      const double reach = share(random) * (corner % 2 == 0 ? radius : 9);
      star.push_back(centre + reach * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    Canvas canvas(37 + trial % 5, 24);
    addRing(canvas, star);
    canvas.fill(kBlack);
    const Image image = pictureOf(canvas);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        ASSERT_NEAR(image.at(x, y).a, 255 * areaInPixel(star, {x, y}), 1.01)
            << "trial " << trial << " at " << x << ", " << y;
      }
    }
  }
}

TEST(Canvas, LeavesNoHairlineBetweenRingsAndKeepsColours) {
  Canvas canvas(16, 16);
  addRing(canvas, {{0, 0}, {3.3, 0}, {11.7, 16}, {0, 16}});
  addRing(canvas, {{3.3, 0}, {16, 0}, {16, 16}, {11.7, 16}});
  canvas.fill({200, 100, 50, 128});
  for (const Rgba pixel : pictureOf(canvas).pixels) {
    ASSERT_NEAR(pixel.a, 128, 1);
    ASSERT_NEAR(pixel.r, 200, 1);
    ASSERT_NEAR(pixel.g, 100, 1);
    ASSERT_NEAR(pixel.b, 50, 1);
  }
}

TEST(Pen, CoversTheAreaOfItsLineDashesAndDots) {
  const auto areaOfStroke = [](Stroke stroke, auto draw) {
    Canvas canvas(100, 100);
    Pen pen(canvas);
    pen.setStroke(stroke);
    draw(pen);
    pen.lift();
    canvas.fill(kBlack);
    return coveredArea(pictureOf(canvas));
  };
  const auto slant = [](Pen& pen) {
    pen.moveTo({20, 10});
    pen.lineTo({68, 74});  // 80 long.
  };
  EXPECT_NEAR(areaOfStroke({3, 0, 0, false}, slant), 240, 0.5);
  EXPECT_NEAR(areaOfStroke({3, 6, 4, false}, slant), 144, 0.5);
  EXPECT_NEAR(areaOfStroke({10}, slant), 800 + 25 * std::numbers::pi, 3);
  EXPECT_NEAR(areaOfStroke({10},
                           [](Pen& pen) {
                             pen.dot({50.3, 50});
                           }),
              25 * std::numbers::pi, 1.2);
  const auto endless = [](Pen& pen) {
    pen.moveTo({-1e9, 50});
    pen.lineTo({1e9, 50});
  };
  EXPECT_NEAR(areaOfStroke({2, 6, 4, false}, endless), 120, 0.5);
}

// A polygon with a hole, from section 4.3.5.6 of the specification, in a layer "a" of extent 32.
TEST(VectorTile, DecodesTheSpecificationsExample) {
  const Bytes geometry{9, 0,  0,  26, 20, 0, 0, 20, 19, 0, 15, 9, 22, 2, 26, 18, 0,
                       0, 18, 17, 0,  15, 9, 4, 13, 26, 0, 8,  8, 0,  0, 7,  15};
  Bytes bytes{0x1a, 44, 0x0a, 1, 'a', 0x12, 37, 0x18, 3, 0x22, 33};
  for (const std::uint8_t byte : geometry) bytes.push_back(byte);
  for (const std::uint8_t byte : Bytes{0x28, 32}) bytes.push_back(byte);
  const VectorTile tile = valueOf(decodeVectorTile(gzipped(bytes)));
  ASSERT_EQ(tile.paths.size(), 3U);
  constexpr int kUnit = kTileUnits / 32;
  EXPECT_EQ(tile.paths[1].of(tile.vertices)[2], Vertex(20, 20) * kUnit);
  EXPECT_EQ(areaOf(tile.paths[2].of(tile.vertices)) / kUnit / kUnit, -16);

  const Bytes written = tileOf({{"a",
                                 Shape::kArea,
                                 {rectangle(0, 0, 10, 10),
                                  rectangle(11, 11, 20, 20),
                                  {{13, 13}, {13, 17}, {17, 17}, {17, 13}}}}});
  EXPECT_NE(std::search(written.begin(), written.end(), geometry.begin(), geometry.end()),
            written.end());
}

constexpr TileKey kFile{14, 8710, 5744};

std::vector<TestFeature> openMapTilesTown() {
  return {{"water", Shape::kArea, {rectangle(-64, -64, 1000, 4160)}, {{"class", "lake"}}},
          {"landcover", Shape::kArea, {rectangle(3000, -64, 4160, 1000)}, {{"class", "wood"}}},
          {"building", Shape::kArea, {rectangle(1500, 500, 1900, 900)}},
          {"transportation", Shape::kLines, {{{-64, 2048}, {4160, 2048}}}, {{"class", "motorway"}}},
          {"transportation",
           Shape::kLines,
           {{{2048, -64}, {2048, 4160}}},
           {{"class", "minor"}, {"brunnel", "bridge"}}},
          {"transportation",
           Shape::kLines,
           {{{1100, 4100}, {2500, 1300}, {4100, 3900}}},
           {{"class", "path"}, {"subclass", "footway"}}},
          {"place",
           Shape::kPoints,
           {{{3072, 3072}}},
           {{"name", "Wien"}, {"name:en", "Vienna"}, {"name:de", "Wien"}, {"class", "city"}}}};
}

std::vector<TestFeature> protomapsTown() {
  std::vector<TestFeature> town = openMapTilesTown();
  const std::vector<std::pair<std::string_view, std::vector<TextTag>>> sorted{
      {"water", {{"kind", "ocean"}}},
      {"landuse", {{"kind", "forest"}}},
      {"buildings", {{"kind", "building"}}},
      {"roads", {{"kind", "highway"}, {"kind_detail", "motorway"}}},
      {"roads", {{"kind", "minor_road"}, {"kind_detail", "residential"}, {"is_bridge", "true"}}},
      {"roads", {{"kind", "path"}, {"kind_detail", "sidewalk"}}},
      {"places",
       {{"name", "Wien"}, {"name:en", "Vienna"}, {"kind", "locality"}, {"kind_detail", "city"}}}};
  for (std::size_t i = 0; i < town.size(); ++i) std::tie(town[i].layer, town[i].tags) = sorted[i];
  town.push_back({"earth", Shape::kArea, {rectangle(1000, -64, 4160, 4160)}, {{"kind", "earth"}}});
  return town;
}

class StreetMapTest : public testing::Test {
 protected:
  auto mapOf(Bytes tile, MapStyle style = MapStyle::kLight) {
    auto own = std::make_shared<MemoryStore>(store);
    own->tiles[kFile] = std::move(tile);
    return streetMapOf(own, style, [&](const std::string& text) { warnings.push_back(text); });
  }
  static Rgba at(const TileSource<Rgba>& map, int x, int y, std::uint32_t level = 17) {
    return colourAt(map, placeInTile(kFile, glm::dvec2(x, y) / 4096.0), level);
  }

  MemoryStore store;
  std::vector<std::string> warnings;
};

TEST_F(StreetMapTest, DrawsEachClassOverAnOpaqueGround) {
  const auto map = mapOf(tileOf(openMapTilesTown()));
  EXPECT_TRUE(isSolid(drawnTile(*map, kFile)));
  EXPECT_TRUE(isBlue(at(*map, 500, 500)));
  const Rgba wood = at(*map, 3500, 500), motorway = at(*map, 3500, 2048);
  EXPECT_GT(wood.g, std::max(wood.r, wood.b) + 15);
  EXPECT_GT(motorway.r, motorway.b + 80);
  EXPECT_LT(at(*map, 1700, 700).r, groundOf(MapStyle::kLight).r - 15);
  EXPECT_EQ(at(*map, 2048, 2048), rgb(0xffffff)) << "the bridge crosses the motorway";
  EXPECT_EQ(at(*map, 3072, 3072), groundOf(MapStyle::kLight)) << "names are not drawn";
  EXPECT_EQ(drawnTile(*map, {14, 8000, 5000}), Image(kTileSize, kTileSize));
}

TEST_F(StreetMapTest, BothSchemasGiveTheSameMapInEachStyle) {
  for (const MapStyle style : {MapStyle::kLight, MapStyle::kDark, MapStyle::kOverlay}) {
    EXPECT_EQ(drawnTile(*mapOf(tileOf(protomapsTown()), style), kFile),
              drawnTile(*mapOf(gzipped(tileOf(openMapTilesTown())), style), kFile));
  }
  EXPECT_LT(at(*mapOf(tileOf(protomapsTown()), MapStyle::kDark), 3072, 3072).g, 64);
  const auto overlay = mapOf(tileOf(protomapsTown()), MapStyle::kOverlay);
  EXPECT_EQ(at(*overlay, 500, 500).a, 0);
  EXPECT_GT(at(*overlay, 3500, 2048).a, 128);
}

TEST_F(StreetMapTest, NeighboursAgreeOnTheirBorders) {
  const auto map = mapOf(tileOf(openMapTilesTown()));
  for (std::uint32_t level = 15; level <= kMaxLevel; ++level) {
    const TileKey key = tileAt(placeInTile(kFile, glm::dvec2(2499.9, 1300) / 4096.0), level);
    const Image own = drawnTile(*map, key, kTileBorder);
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
      const Image next = drawnTile(*map, {level, key.x + step.x, key.y + step.y}, kTileBorder);
      const glm::ivec2 shift = step * kTileSize;
      for (int y = shift.y; y < kTileSpan; ++y) {
        for (int x = shift.x; x < kTileSpan; ++x) {
          ASSERT_NEAR(own.at(x, y).b, next.at(x - shift.x, y - shift.y).b, 2) << toString(key);
        }
      }
    }
  }
}

TEST_F(StreetMapTest, EdgesStaySharpAndTrueFarBelowTheLastZoomAtAnyExtent) {
  for (const int extent : {256, 1000, 8192}) {
    const auto map = mapOf(tileOf({{"plots",
                                    Shape::kArea,
                                    {{{0, 0}, {extent, 0}, {extent, extent}}},
                                    {{"fill-opacity", "1"}, {"stroke-width", "0"}}}},
                                  extent));
    for (const std::uint32_t level : {14, 18, 24}) {
      const TileKey key = tileAt(placeInTile(kFile, {0.37, 0.37}), level);
      const Image image = drawnTile(*map, key);
      EXPECT_TRUE(map->refines(key));
      EXPECT_NEAR(coveredArea(image), kTileSize * kTileSize / 2.0, 2) << extent << ' ' << level;
      EXPECT_THAT((std::array{image.at(99, 100).a, image.at(101, 100).a}), ElementsAre(0, 255));
    }
  }
}

TEST_F(StreetMapTest, OtherSchemasArePlainOverlays) {
  const auto map = mapOf(tileOf(
      {{"water", Shape::kArea, {rectangle(0, 0, 900, 900)}, {{"fill", "#0f8"}, {"kind", "x"}}},
       {"places", Shape::kPoints, {{{2000, 2000}}}, {{"marker-color", "102030"}}},
       {"roads", Shape::kLines, {{{0, 3000}, {4096, 3000}}}, {{"stroke", "red?"}}}}));
  EXPECT_EQ(at(*map, 3000, 1000).a, 0);
  EXPECT_NEAR(at(*map, 400, 400).a, 0.6 * 255, 1);
  EXPECT_NEAR(at(*map, 400, 400).b, 0x88, 1);
  EXPECT_NEAR(at(*map, 1, 400).a, 0.6 * 255, 1) << "the tile's edge is no outline";
  EXPECT_EQ(at(*map, 2000, 2000), rgb(0x102030));
  EXPECT_GT(at(*map, 2000, 3000).a, 200);
  EXPECT_FALSE(map->refines(tileAt(placeInTile(kFile, {0.8, 0.2}), 18)));
}

TEST_F(StreetMapTest, AnEmptyTileOfAStreetMapIsGround) {
  store.tiles[kFile.parent()] = tileOf(openMapTilesTown());
  EXPECT_EQ(at(*mapOf({}), 500, 500), groundOf(MapStyle::kLight));
}

TEST_F(StreetMapTest, ADamagedTileWarnsOnceAndShowsItsParent) {
  store.tiles[kFile.parent()] = tileOf(openMapTilesTown());
  Bytes cut = tileOf(protomapsTown());
  cut.resize(cut.size() - 7);
  EXPECT_FALSE(checkVectorTile(cut));
  const auto map = mapOf(cut);
  for (const std::uint32_t level : {15, 16, 20}) EXPECT_TRUE(isBlue(at(*map, 1500, 500, level)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("tile 14/8710/5744: it is not a whole vector tile")));
}

TEST_F(StreetMapTest, AnyChangedByteIsRefusedOrDrawn) {
  const Bytes sound = tileOf(openMapTilesTown());
  std::mt19937 random(5);
  std::size_t refused = 0;
  for (std::size_t i = 0; i < sound.size(); ++i) {
    Bytes changed = sound;
    changed[i] = static_cast<std::uint8_t>(random());
    const bool isSound = checkVectorTile(changed).has_value();
    refused += isSound ? 0 : 1;
    warnings.clear();
    mapOf(changed)->read(kFile.child(0), {200, 200, 56, 56}, Fidelity::kExact, {});
    // Drawing does not read the layers of labels.
    ASSERT_LE(warnings.size(), isSound ? 0U : 1U) << "byte " << i;
  }
  EXPECT_GT(refused, sound.size() / 8);
}

TEST_F(StreetMapTest, ListsEachPlaceOnceFromItsDeepestTile) {
  for (const auto& town : {openMapTilesTown(), protomapsTown()}) {
    store.tiles[kFile] = tileOf(town);
    TestFeature city = town[6], shop = {"poi", Shape::kPoints, {{{9, 9}}}, {{"name", "Spar"}}};
    city.paths = {{{1537, 1536}}};
    store.tiles[kFile.parent()] = tileOf({shop, city});
    const std::vector<Place> places = placesIn(store, {});
    ASSERT_EQ(places.size(), 2U);
    EXPECT_EQ(places[0],
              (Place{"Wien", {"Vienna"}, "city", placeInTile(kFile, {0.75, 0.75}), 0.75}));
    EXPECT_EQ(places[1].name, "Spar");
  }
}

}  // namespace
}  // namespace tellurion
