#include "render/renderer.h"

#include <gmock/gmock.h>

#include "geo/geodesic.h"
#include "render/credits.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

constexpr Rgba kWhite{255, 255, 255, 255};

// The first row of ground in a column.
int skyline(const Image& image, int x) {
  int y = 0;
  while (y < image.height && image.at(x, y) == kMagenta) ++y;
  return y;
}

int holesIn(const Image& image) {
  int holes = 0;
  for (int x = 0; x < image.width; ++x) {
    for (int y = skyline(image, x); y < image.height; ++y) holes += image.at(x, y) == kMagenta;
  }
  return holes;
}

// The centre of what is red, over a ground that has none.
glm::dvec2 centreOfRed(const Image& image) {
  glm::dvec3 sum(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) != kMagenta)
        sum += glm::dvec3(x + 0.5, y + 0.5, 1) * (1.0 * image.at(x, y).r);
    }
  }
  return glm::dvec2(sum) / sum.z;
}

std::function<Rgba(LatLon)> redSpotAt(LatLon centre, double radiusMetres) {
  const double squeeze = std::cos(centre.lat.radians());
  return [=](LatLon place) {
    const double east = (place.lon.degrees - centre.lon.degrees) * squeeze;
    const double north = place.lat.degrees - centre.lat.degrees;
    const double away = std::sqrt(east * east + north * north) * 111e3 / radiusMetres;
    return Rgba{static_cast<std::uint8_t>(255 * std::max(0.0, 1 - away)), 90, 90, 255};
  };
}

TEST_F(Drawing, TheHorizonOfASmoothPlanetIsWhereTrigonometryPutsIt) {
  use(std::make_shared<TestGround>());
  for (const double metres : {1.7, 1e4, 4e5}) {
    // Eastward along the equator the section is a circle.
    const double dip = std::acos(6378137 / (6378137 + metres));
    const Image image = draw({cameraAt(0, 20, metres, 90, 0), {400, 400}});
    EXPECT_NEAR(skyline(image, 200), 200 + 200 * std::sqrt(3.0) * std::tan(dip), 1) << metres;
    EXPECT_EQ(holesIn(image), 0);
  }
}

TEST_F(Drawing, TheAdaptiveMeshMovesTheSkylineOnePixelAtMost) {
  use(mountains(11));
  for (const Camera& camera :
       {cameraAt(47, 11, 3400, 70, -3), cameraAt(47.2, 11.3, 2400, 200, 4)}) {
    const Image adaptive = draw({camera, {640, 240}});
    const int triangles = frame_.snapshot->triangles();
    const Image full = draw({.camera = camera, .size = {640, 240}, .meshErrorPixels = 0});
    EXPECT_LT(2 * triangles, frame_.snapshot->triangles());
    for (int x = 0; x < full.width; ++x) {
      ASSERT_LE(std::abs(skyline(adaptive, x) - skyline(full, x)), 1) << x;
    }
  }
}

TEST_F(Drawing, ACliffAcrossLevelsShowsNoCracksEvenWhileLoading) {
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon p) {
    return p.lon.degrees - 11 > 0.07 * (p.lat.degrees - 47) ? 2000.0 : 0.0;
  };
  ground->heightsZoom = 14;
  use(ground);
  draw({cameraAt(47, 11, 1e7, 0, -90), {64, 64}});
  TerrainFrame frame;
  do {
    terrain_->waitForTiles();
    frame = terrain_->update({cameraAt(46.98, 10.98, 2600, 15, -12), {480, 300}});
    ASSERT_EQ(holesIn(draw(frame)), 0);
  } while (!frame.complete);
}

TEST_F(Drawing, NoBackgroundShowsAtThePolesTheAntimeridianOrTheCapsEdges) {
  use(mountains(5), {kWgs84, valueOf(Geoid::egm96())});
  for (Camera camera : {cameraAt(90, 0, 1.5e6, 0, -90), cameraAt(-90, 0, 1.5e6, 0, -90),
                        cameraAt(90, 0, 5000, 0, -90), cameraAt(-89.99, 45, 8000, 180, -50),
                        cameraAt(85.05, 135, 2e4, 0, -90), cameraAt(-85.04, 180, 9000, 90, -45),
                        cameraAt(10, 180, 3e5, 0, -90), cameraAt(-20, -179.99, 6000, 270, -40)}) {
    for (const Projection projection : {Projection::kPerspective, Projection::kMap}) {
      camera.projection = projection;
      EXPECT_EQ(std::ranges::count(draw({camera, {400, 300}}).pixels, kMagenta), 0)
          << camera.position.place.lat.degrees << " from " << camera.position.height.metres;
    }
  }
}

TEST_F(Drawing, TinyPoolsLeaveNoHoles) {
  use(mountains(), {}, {.pools = PoolLimits{8, 8, 12}});
  for (const double heading : {0.0, 120.0, 240.0}) {
    EXPECT_EQ(std::ranges::count(draw({cameraAt(47, 11, 5000, heading, -40), {320, 200}}).pixels,
                                 kMagenta),
              0);
    EXPECT_TRUE(frame_.limited);
  }
}

TEST_F(Drawing, AMarkLandsWhereIndependentGeodesyProjectsIt) {
  // The eye is 3 km above and 4 km south of the mark, by the geodesic. On the meridian's circle of
  // curvature the rest is plane trigonometry.
  const LatLon mark = latLon(47, 11);
  const LatLon below = destination(mark, {4000, Degrees(180)});
  const Geoid geoid = valueOf(Geoid::egm96());
  const double radius = 6369620;
  const double markRadius = radius + 1000 + geoid.seaLevel(mark).metres;
  const double ahead = markRadius * std::sin(4000 / radius);
  const double down = radius + 4000 - markRadius * std::cos(4000 / radius);
  const double belowAxis = std::atan2(down, ahead) - 30 * kRadiansPerDegree;

  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon) { return 1000.0; };
  ground->colour = redSpotAt(mark, 50);
  ground->imageryZoom = 14;
  use(ground, {kWgs84, geoid});
  const glm::dvec2 found =
      centreOfRed(draw({cameraAt(below.lat.degrees, 11, 4000, 0, -30), {600, 400}}));
  EXPECT_LT(glm::distance(found, {300, 200 + 300 * std::sqrt(3.0) * std::tan(belowAxis)}), 0.25);
  EXPECT_LT(courseBetween(frame_.snapshot->pick(found).value().place, mark).metres, 3);
}

TEST_F(Drawing, CentimetreStepsMoveThePictureSmoothlyOnAHighPlateau) {
  const LatLon mark = latLon(27.99, 86.93);
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon) { return 8800.0; };
  ground->colour = redSpotAt(mark, 0.2);
  ground->imageryZoom = 23;
  use(ground);
  // Each step is 1 cm at sea level, seen from 2 m.
  const double expected = 0.01 * (1 + 8800 / 6.383e6) / 2 * 160 * std::sqrt(3.0);
  std::optional<double> previous;
  for (int step = 0; step < 8; ++step) {
    const LatLon place = destination(mark, {0.01 * step, Degrees(90)});
    const double x = centreOfRed(draw({cameraAt(place.lat.degrees, place.lon.degrees, 8802, 0, -90),
                                       {320, 200}}))
                         .x;
    if (previous) {
      EXPECT_NEAR(*previous - x, expected, 0.03) << step;
    }
    previous = x;
  }
}

TEST_F(Drawing, PicksMeetExactlyTheDrawnPixels) {
  use(mountains());
  const Image image = draw({cameraAt(47, 11, 5200, 300, 0), {240, 120}, 1.5});
  int disagreements = 0;
  for (int x = 0; x < image.width; ++x) {
    const int y = skyline(image, x);
    ASSERT_GT(y, 0);
    disagreements += !frame_.snapshot->pick({x + 0.5, y + 0.5}) ||
                     frame_.snapshot->pick({x + 0.5, y - 0.5}).has_value();
  }
  // The rasteriser rounds corners to 1/256 of a pixel.
  EXPECT_LE(disagreements, 2);
}

TEST_F(Drawing, HillshadeFollowsTheLightAndIgnoresExaggerationAndFlattening) {
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon p) {
    return 1000 - std::min(1000.0, 4e4 * std::abs(p.lon.degrees - 11));
  };
  ground->colour = [](LatLon) { return Rgba{120, 120, 120, 255}; };
  ground->heightsZoom = 12;
  use(ground);
  Camera map = cameraAt(47, 11, 6000, 0, -90);
  map.projection = Projection::kMap;
  const Image fromWest = draw({map, {300, 100}}, {.lightAzimuth = Degrees(270)});
  EXPECT_EQ(fromWest.at(10, 50), (Rgba{120, 120, 120, 255}));
  EXPECT_GT(fromWest.at(110, 50).g, 135);
  EXPECT_LT(fromWest.at(190, 50).g, 95);
  const Image fromEast = draw({map, {300, 100}}, {.lightAzimuth = Degrees(90)});
  EXPECT_NEAR(fromEast.at(190, 50).g, fromWest.at(110, 50).g, 1);
  const Image steep =
      draw({cameraAt(47, 11, 6000, 0, -90), {300, 100}, 3}, {.lightAzimuth = Degrees(270)});
  EXPECT_NEAR(steep.at(110, 50).g, fromWest.at(110, 50).g, 3);
}

TEST_F(Drawing, EveryQualityKeepsFlatColoursAndAgreesOnTheLight) {
  use(std::make_shared<TestGround>());
  const TerrainRequest request{cameraAt(47, 11, 2000, 0, 0), {160, 120}};
  const Rgba backdrop{200, 250, 30, 255};
  const Image reference = draw(request, {.quality = Quality::kLow});
  const int triangles = frame_.snapshot->triangles();
  EXPECT_GT(reference.at(80, 5).b, reference.at(80, 5).r + 30);
  for (const Quality quality : {Quality::kLow, Quality::kMedium, Quality::kHigh}) {
    EXPECT_EQ(draw(request, {.light = Light::kFlat, .quality = quality}).at(80, 110),
              (Rgba{40, 160, 60, 255}));
    EXPECT_EQ(draw(request, {.quality = quality, .background = backdrop}).at(80, 5), backdrop);
    const Image lit = draw(request, {.quality = quality});
    for (const int y : {5, 50, 70, 110})
      EXPECT_NEAR(lit.at(80, y).g, reference.at(80, y).g, 2) << y;
    EXPECT_EQ(frame_.snapshot->triangles(), triangles);
  }
}

TEST_F(Drawing, OverlaysLandPixelForPixel) {
  use(std::make_shared<TestGround>());
  auto image = std::make_shared<Image>(3, 2, Rgba{0, 0, 0, 0});
  image->at(2, 1) = kWhite;
  Picture picture = kOnMagenta;
  picture.overlays = {{image, {10, 20}}};
  const Image drawn = draw({cameraAt(0, 0, 100, 0, 80), {64, 48}}, picture);
  EXPECT_EQ(drawn.at(12, 21), kWhite);
  EXPECT_EQ(std::ranges::count(drawn.pixels, kMagenta), 64 * 48 - 1);
}

TEST(Credits, WrapIntoTheCornerAndAreSetOnce) {
  CreditsPanel panel;
  const std::vector<std::string> credits{"© Étude des reliefs", "NASA Blue Marble", "NOAA ETOPO5"};
  const Overlay wide = valueOf(panel.overlay(credits, {1280, 720}, 1));
  EXPECT_EQ(wide.topLeft + glm::ivec2(wide.image->width, wide.image->height),
            glm::ivec2(1280, 720));
  EXPECT_GT(std::ranges::count_if(wide.image->pixels, [](Rgba p) { return p.r > 200; }), 100);
  EXPECT_EQ(valueOf(panel.overlay(credits, {1280, 720}, 1)).image, wide.image);
  const Overlay narrow = valueOf(panel.overlay(credits, {200, 720}, 1));
  EXPECT_LT(narrow.image->width, 200);
  EXPECT_GT(narrow.image->height, wide.image->height);
}

}  // namespace
}  // namespace tellurion
