#include <GeographicLib/UTMUPS.hpp>

#include <random>

#include "render/grids/grid_labels.h"
#include "render/grids/grid_regions.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

using GeographicLib::UTMUPS;
using scene::GridKind;
using testing::Contains;

constexpr int kSide = 200;

// The zone and band, or the half of UPS, make a third coordinate.
glm::dvec3 exactly(GridKind kind, LatLon place) {
  if (kind == GridKind::kLatLon) return {place.lon.degrees, place.lat.degrees, 0};
  if (kind == GridKind::kBritish) {
    const GridPoint point = toBritishGrid(place);
    return {point.easting, point.northing, 0};
  }
  int zone = 0;
  bool north = false;
  glm::dvec3 point;
  UTMUPS::Forward(place.lat.degrees, place.lon.degrees, zone, north, point.x, point.y);
  point.z = 100 * zone + (zone == 0 ? double(place.lon.degrees < 0)
                                    : std::floor(std::min(place.lat.degrees, 79.0) / 8));
  return point;
}

LatLon utmPlace(int zone, bool north, double easting, double northing) {
  LatLon place;
  UTMUPS::Reverse(zone, north, easting, northing, place.lat.degrees, place.lon.degrees);
  return place;
}

class Grids : public Drawing {
 protected:
  void SetUp() override {
    auto ground = std::make_shared<TestGround>();
    ground->height = [](LatLon) { return 2800.0; };
    ground->colour = [](LatLon) { return Rgba{255, 255, 255, 255}; };
    use(ground, {kWgs84, valueOf(Geoid::egm96())});
  }

  // From above, without the labels.
  Image drawFrom(double metres, LatLon place, GridKind kind) {
    Picture picture = kOnMagenta;
    picture.aids.grid = kind;
    const auto clear = std::make_shared<Image>(kSide, kSide / 5);
    for (int i = 0; i < 5; ++i) picture.overlays.push_back({clear, {0, i * kSide / 5}});
    renderer_->viewState() = {};
    const EllipsoidHeight height =
        valueOf(Geoid::egm96()).toEllipsoid(MslHeight(2800 + metres), place);
    return draw({{{place, height}, Degrees(25), Degrees(-90)}, {kSide, kSide}}, picture);
  }

  // Along some rows and columns, there is ink within a pixel of each exact line and nowhere else.
  void expectExact(double metres, LatLon place, GridKind kind) {
    SCOPED_TRACE(testing::Message()
                 << metres << " m over " << place.lat.degrees << "," << place.lon.degrees);
    const Image image = drawFrom(metres, place, kind);
    const GridSpacing spacing = gridSpacingFor(kind, *renderer_->viewState().aidScale);
    const glm::dvec3 apart(spacing.hasLines() ? spacing.apart() : glm::dvec2(1e9), 1);
    const auto squareAt = [&](glm::dvec2 pixel) {
      const LatLon spot = frame_.snapshot->pick(pixel).value().place;
      return glm::floor(exactly(kind, spot) / apart);
    };
    const auto isCrossed = [&](glm::dvec2 centre, double reach) {
      const glm::dvec3 square = squareAt(centre);
      return std::ranges::any_of(
          std::array<glm::dvec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
          [&](glm::dvec2 way) { return squareAt(centre + reach * way) != square; });
    };
    int crossings = 0;
    for (int i = 0; i < 2 * (kSide - 8); ++i) {
      const glm::ivec2 pixel = i % 2 == 0 ? glm::ivec2(4 + i / 2, 61) : glm::ivec2(139, 4 + i / 2);
      const glm::dvec2 centre = glm::dvec2(pixel) + 0.5;
      if (image.at(pixel.x, pixel.y).g < 190) {
        ASSERT_TRUE(isCrossed(centre, 1.5)) << pixel.x << "," << pixel.y;
        crossings += isCrossed(centre, 0.3);
      } else {
        ASSERT_FALSE(isCrossed(centre, 0.3)) << pixel.x << "," << pixel.y;
      }
    }
    EXPECT_GE(crossings, 1);
  }
};

TEST_F(Grids, UtmLinesLieOnTheExactConversionFromAMetreUp) {
  for (const double metres : {1.2, 3e3, 3e5}) {
    expectExact(metres, utmPlace(32, true, 680000, 5240000), GridKind::kMgrs);
    expectExact(metres, utmPlace(19, false, 300000, 3800000), GridKind::kUtm);
  }
}

TEST_F(Grids, ZonesMeetAtTheirEdgesWithNorwayAndSvalbard) {
  for (const LatLon place : {latLon(0, 180), latLon(56, 3), latLon(64, 12), latLon(72, 9),
                             latLon(84, 21), latLon(-80, 42)}) {
    for (const double metres : {2e4, 9e5}) expectExact(metres, place, GridKind::kMgrs);
  }
}

TEST_F(Grids, UpsAndDegreesCoverThePoles) {
  for (const double metres : {1.2, 3e3, 3e5}) {
    expectExact(metres, utmPlace(0, false, 2000000, 2000000), GridKind::kMgrs);
    // On a crease of the cap.
    expectExact(metres, utmPlace(0, true, 2200000, 1800000), GridKind::kMgrs);
    expectExact(metres, latLon(-87, 135), GridKind::kLatLon);
  }
  expectExact(3e3, latLon(90, 0), GridKind::kLatLon);
}

TEST_F(Grids, DegreesAndTheBritishGridLieOnTheExactConversion) {
  for (const double metres : {1.2, 3e3, 3e5}) {
    expectExact(metres, latLon(47, 180), GridKind::kLatLon);
    expectExact(metres, fromBritishGrid({320000, 510000}), GridKind::kBritish);
  }
  expectExact(4e6, latLon(50, 10), GridKind::kLatLon);
  const Image inFrance = drawFrom(3e4, latLon(49.5, 2), GridKind::kBritish);
  EXPECT_TRUE(std::ranges::all_of(inFrance.pixels, [](Rgba pixel) { return pixel.r == 255; }));
}

TEST(GridZones, AreThoseOfGeographicLib) {
  const std::vector<GridRegion> zones = gridZonesIn({});
  // 60 zones in 20 bands, less three around Svalbard, and four at the poles.
  EXPECT_EQ(zones.size(), 1201);
  std::mt19937 random(4);
  for (const GridRegion& zone : zones) {
    const Bounds& box = zone.bounds;
    const double lat = std::uniform_real_distribution(box.south, box.north)(random);
    for (const double lon : {box.west + 1e-9, box.east - 1e-9}) {
      ASSERT_EQ(zone.zone.number, UTMUPS::StandardZone(lat, lon)) << lat << "," << lon;
    }
  }
}

std::vector<std::string> textsIn(LatLon place, std::uint32_t level, GridKind kind,
                                 double pixelMetres) {
  std::vector<std::string> texts;
  const GridSpacing spacing = gridSpacingFor(kind, {pixelMetres, place.lat});
  for (const Caption& label : gridLabelsIn(tileAt(place, level), {spacing})) {
    texts.push_back(label.text);
  }
  return texts;
}

TEST(GridLabels, ReadAsOnPrintedMaps) {
  using testing::IsSupersetOf;
  // Scafell Pike is at NY 215 072, and Innsbruck at 32T PT 81 37.
  const LatLon pike = latLon(54.4542, -3.2116), town = latLon(47.26, 11.39);
  EXPECT_THAT(textsIn(pike, 11, GridKind::kBritish, 10), IsSupersetOf({"21", "07", "NY"}));
  EXPECT_THAT(textsIn(pike, 14, GridKind::kBritish, 1), IsSupersetOf({"215", "072"}));
  EXPECT_THAT(textsIn(town, 11, GridKind::kMgrs, 10), IsSupersetOf({"81", "37", "32T PT"}));
  EXPECT_THAT(textsIn(town, 11, GridKind::kUtm, 10),
              IsSupersetOf({"681000 mE", "5237000 mN", "32T"}));
  EXPECT_THAT(textsIn(town, 3, GridKind::kMgrs, 5000), IsSupersetOf({"32T", "31V", "32V"}));
  EXPECT_THAT(textsIn(town, 10, GridKind::kLatLon, 10), IsSupersetOf({"47°15′N", "11°23′E"}));
  EXPECT_EQ(degreesText(-0.0125, "E", "W"), "0°00′45″W");
  EXPECT_EQ(degreesText(47 + 0.5 / 3600, "N", "S"), "47°00′00.5″N");
  EXPECT_EQ(degreesText(-180, "E", "W"), "180°");
}

TEST(GridLabels, SayWhereTheyStandAndBelongToOneTileEach) {
  const GridSpacing kilometres{GridKind::kMgrs, {3, 3}};
  const TileKey key = tileAt(latLon(60, 12), 10);
  std::size_t inChildren = 0;
  for (std::uint32_t i = 0; i < 4; ++i)
    inChildren += gridLabelsIn(key.child(i), {kilometres, 5}).size();
  const std::vector<Caption> labels = gridLabelsIn(key, {kilometres, 5});
  EXPECT_EQ(labels.size(), inChildren);
  EXPECT_GT(labels.size(), 100);
  for (const Caption& label : labels) {
    if (label.text.size() != 2) continue;
    const glm::dvec3 point = exactly(GridKind::kMgrs, label.place);
    EXPECT_THAT((std::array{std::fmod(point.x + 0.5, 1e5), std::fmod(point.y + 0.5, 1e5)}),
                Contains(testing::DoubleNear(1e3 * std::stoi(label.text) + 0.5, 0.01)));
  }
}

}  // namespace
}  // namespace tellurion
