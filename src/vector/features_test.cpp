#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "base/system.h"
#include "testing/support.h"
#include "tiles/blend.h"
#include "tiles/built_in_earth.h"
#include "tiles/mbtiles_store.h"
#include "vector/coastline.h"
#include "vector/envelope_index.h"
#include "vector/feature_set.h"
#include "vector/outlines.h"
#include "vector/places.h"
#include "vector/style.h"
#include "vector/test_tiles.h"

namespace tellurion {
namespace {

const std::vector<TextTag> kSolid{{"fill-opacity", "1"}, {"stroke-width", "0"}};

std::vector<Path> projected(Shape shape, std::vector<DegreePath> parts) {
  std::vector<Path> paths;
  project(shape, std::move(parts), 180, paths);
  return paths;
}

std::shared_ptr<const TileStore> tilesOf(Shape shape, const std::vector<Path>& paths,
                                         const std::vector<TextTag>& names = {}) {
  FeatureSet set;
  set.add(kFeaturesLayer, shape, paths, kSolid, names);
  return tilesOfFeatures(std::move(set), "test");
}

double totalArea(const std::vector<Path>& rings) {
  double area = 0;
  for (const Path& ring : rings) area += areaOf(ring);
  return area;
}

TEST(EnvelopeIndex, FindsWhatASearchOfAllFinds) {
  std::mt19937 random(2);
  const auto anyBox = [&] {
    const Vertex low{random() % 10000, random() % 10000};
    return Envelope{low, low + Vertex{random() % 400, random() % 400}};
  };
  std::vector<Envelope> boxes(5000);
  std::ranges::generate(boxes, anyBox);
  const EnvelopeIndex index(boxes);
  for (int trial = 0; trial < 50; ++trial) {
    const Envelope box = anyBox();
    std::set<std::uint32_t> found, expected;
    index.anyOf(box, [&](std::uint32_t number) { return !found.insert(number).second; });
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      if (boxes[i].meets(box)) expected.insert(i);
    }
    ASSERT_EQ(found, expected);
  }
}

TEST(FeatureTiles, KeepADiscsAreaAtEveryZoomWithFewerVerticesFarOut) {
  constexpr double kRadius = 400'000;
  const glm::dvec2 centre(kWorldUnits / 2 + 123'456, kWorldUnits / 4 - 54'321);
  Path disc;
  for (int i = 0; i < 20'000; ++i) {
    const double angle = i * std::numbers::pi / 10'000;
    disc.emplace_back(centre + kRadius * glm::dvec2(std::cos(angle), std::sin(angle)));
  }
  const auto tiles = tilesOf(Shape::kArea, {disc});
  const auto map = streetMapOf(tiles, MapStyle::kLight, {});
  for (const std::uint32_t level : {8, 10, 12}) {
    const TileKey middle = tileAt(placeOf(centre), level);
    double area = 0;
    for (std::uint32_t i = 0; i < 25; ++i) {
      area += coveredArea(drawnTile(*map, {level, middle.x - 2 + i % 5, middle.y - 2 + i / 5}));
    }
    const double radius = std::ldexp(kRadius, static_cast<int>(level) + 8 - kWorldBits);
    EXPECT_NEAR(std::sqrt(area / std::numbers::pi), radius, 0.15) << level;
  }
  EXPECT_LT(valueOf(tiles->read(tileAt(placeOf(centre), 7))).size(), 400U);
  EXPECT_FALSE(tiles->holds(tileAt(latLon(0, 0), 7)));
}

TEST(FeatureTiles, ACrowdOfSmallThingsStaysVisibleAndSmall) {
  FeatureSet set;
  for (int i = 0; i < 40'000; ++i) {
    const Vertex corner = Vertex(i % 200, i / 200) * 1000 + 300'000'000;
    set.add(kFeaturesLayer, Shape::kArea, std::array{Envelope{corner, corner + 300}.ring()}, {},
            {});
  }
  const auto tiles = tilesOfFeatures(std::move(set), "houses");
  const LatLon middle = placeOf(Vertex(300'100'000));
  EXPECT_EQ(tiles->zooms().last, 14U);
  EXPECT_LT(valueOf(tiles->read(tileAt(middle, 6))).size(), 2000U);
  EXPECT_GT(colourAt(*streetMapOf(tiles, MapStyle::kLight, {}), middle, 7).a, 128);
}

TEST(FeatureTiles, CrossTheAntimeridianTheShortWay) {
  for (const double east : {-178.0, 182.0}) {
    const auto tiles = tilesOf(
        Shape::kArea,
        projected(Shape::kArea, {{{177, -19}, {east, -19}, {east, -16}, {177, -16}},
                                 {{-179.5, -18}, {-179, -18}, {-179, -17}, {-179.5, -17}}}));
    EXPECT_NEAR(tiles->bounds().west, 177, 1e-6);
    EXPECT_NEAR(tiles->bounds().east, 182, 1e-6);
    const auto map = streetMapOf(tiles, MapStyle::kLight, {});
    for (const double lon : {177.5, 179.999, -179.999, -178.5}) {
      EXPECT_EQ(colourAt(*map, latLon(-17.5, lon), 8).a, 255) << lon;
    }
    for (const double lon : {0.0, 176.5, -179.25, -177.5}) {
      EXPECT_EQ(colourAt(*map, latLon(-17.5, lon), 8).a, 0) << lon;
    }
  }
}

TEST(FeatureTiles, RingsMaySpanTheWorldOrCircleAPole) {
  const double south = 1.0 * kWorldUnits * (kWorldUnits - vertexAt({0, -70}).y);
  EXPECT_EQ(
      totalArea(projected(Shape::kArea, {{{-180, -70}, {180, -70}, {180, -90}, {-180, -90}}})),
      south);
  EXPECT_NEAR(
      totalArea(projected(Shape::kArea, {{{-135, -70}, {-45, -70}, {45, -70}, {135, -70}}})), south,
      south * 1e-8);
}

TEST(FeatureTiles, NameALargeAreaOnceAndInsideIt) {
  const auto paths = projected(Shape::kArea, {{{0, 0}, {90, 0}, {90, 60}, {0, 60}},
                                              {{10, 10}, {60, 10}, {60, 50}, {10, 50}}});
  const auto places = placesIn(*tilesOf(Shape::kArea, paths, {{"name", "Ring"}}), {});
  ASSERT_EQ(places.size(), 1U);
  EXPECT_NEAR(places[0].position.lon.degrees, 75, 1e-5);
}

TEST(Coastline, ClosesTheSeaAlongTheBox) {
  const Envelope box{{0, 0}, {100, 100}};
  // Southward, in two pieces, with the sea to the west.
  const std::vector<Path> shore{{{30, 40}, {30, 120}}, {{30, -20}, {30, 40}}};
  EXPECT_EQ(totalArea(seaOf(shore, box)), 3000);
  EXPECT_EQ(totalArea(seaOf({{{30, 95}, {30, 5}}}, box)), 7000) << "it stops short";
  const Path island{{10, 10}, {10, 20}, {20, 20}, {20, 10}, {10, 10}};
  EXPECT_EQ(totalArea(seaOf({island}, box)), 9900);
  EXPECT_EQ(totalArea(seaOf({shore[0], island, shore[1]}, box)), 2900);
  EXPECT_EQ(totalArea(seaOf({{{60, -9}, {60, 109}}, {{40, 109}, {40, -9}}}, box)), 2000)
      << "strait";
  EXPECT_EQ(totalArea(seaOf({{{40, -9}, {40, 109}}, {{60, 109}, {60, -9}}}, box)), 8000) << "spit";
  EXPECT_TRUE(seaOf({}, box).empty());
}

class OutlinesTest : public testing::Test {
 protected:
  Rgba shownAt(LatLon place, std::uint32_t level) const {
    Image pixel(1, 1, colourAt(*outlines, place, level));
    putBeneath(Image(1, 1, colourAt(*imagery, place, level)), pixel);
    return pixel.at(0, 0);
  }

  int opened = 0;
  std::shared_ptr<const TileSource<Rgba>> imagery = valueOf(openBuiltInEarth({})).imagery.source;
  std::shared_ptr<const TileSource<Rgba>> outlines = outlinesOver(
      imagery,
      [this] {
        ++opened;
        return openMbtiles(dataDirectory() / "outlines.mbtiles");
      },
      [](const std::string& text) { ADD_FAILURE() << text; });
};

TEST_F(OutlinesTest, PartLandFromSeaAndLakes) {
  EXPECT_EQ(opened, 0);
  // Each is some 3 km from the shore, in cells of the imagery that are 7 km wide.
  for (const std::uint32_t level : {8, 9, 12}) {
    EXPECT_TRUE(isBlue(shownAt(latLon(35.95, -5.58), level))) << "off Tarifa";
    EXPECT_TRUE(isBlue(shownAt(latLon(46.45, 6.55), level))) << "Lake Geneva";
    const Rgba malta = shownAt(latLon(35.88, 14.43), level);
    EXPECT_GT(malta.g, malta.b);
  }
  EXPECT_EQ(opened, 1);
}

TEST_F(OutlinesTest, BordersFadeOutAndOpenCountryCostsNoTiles) {
  EXPECT_GT(coveredArea(drawnTile(*outlines, tileAt(latLon(22, 28), 7))), 100) << "Egypt and Sudan";
  EXPECT_EQ(coveredArea(drawnTile(*outlines, tileAt(latLon(22, 28), 10))), 0);
  EXPECT_FALSE(outlines->refines(tileAt(latLon(22, 28), 11)));
  EXPECT_FALSE(outlines->refines(tileAt(latLon(-40, -120), 7))) << "the open Pacific";
  EXPECT_FALSE(outlines->refines(tileAt(latLon(-22, 126), 8))) << "the Australian desert";
}

}  // namespace
}  // namespace tellurion
