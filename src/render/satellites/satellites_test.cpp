#include "astro/satellites/teme.h"
#include "astro/satellites/test_satellites.h"
#include "render/drape/test_shapes.h"
#include "render/satellites/satellite_shapes.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

using astro::kTestEpoch;

scene::Item satellite(const scene::Orbit& orbit, const scene::Style& style) {
  return {.id = scene::newId(), .style = style, .orbit = orbit};
}

Picture pictureAt(scene::Time time, const std::vector<scene::Item>& items) {
  Picture picture = pictureWith(items);
  picture.time = time;
  return picture;
}

LatLon placeOf(const scene::Orbit& orbit, scene::Time time) {
  return positionOn(orbit, time).value().place;
}

TEST_F(DrawnShapes, AnOrbitRunsThroughItsSatelliteAndBehindTheEarth) {
  const scene::Orbit orbit{astro::lowOrbit()};
  const Image image = draw({lookingAt(away(placeOf(orbit, kTestEpoch), 2e6, 0), 2e7), kSize},
                           pictureAt(kTestEpoch, {satellite(orbit, kRedLine)}));
  for (const double turns : {-0.15, 0.1, 0.2, 0.45}) {
    const auto then = astro::Sgp4(orbit.elements).at(kTestEpoch + turns * orbit.elements.period());
    const Ecef point = (astro::fixedFromTeme(kTestEpoch) * then.state.position).xyz;
    EXPECT_EQ(colourAt(image, view().project(point).value()), turns < 0.4 ? kRed : kBlack) << turns;
  }
}

TEST_F(DrawnShapes, ASatelliteIsDrawnAloftUnlessItIsBehindTheEarthOrHasDecayed) {
  scene::Orbit orbit{astro::lowOrbit(), false};
  orbit.elements.drag = 0.004;
  const scene::Position at = positionOn(orbit, kTestEpoch).value();
  Picture picture = pictureAt(kTestEpoch, {satellite(orbit, kRedLine)});
  const auto showsFromOver = [&](LatLon place) {
    const Image image = draw({lookingAt(place, 2e7), kSize}, picture);
    return std::ranges::count(image.pixels, kRed) > 0;
  };
  const LatLon beside = away(at.place, 8e6, 90), opposite = away(at.place, 19e6, 90);
  const Image image = draw({lookingAt(beside, 2e7), kSize}, picture);
  EXPECT_EQ(colourAt(image, pixelOf(at.place, at.height.metres)), kRed);
  EXPECT_FALSE(showsFromOver(opposite));
  picture.time += std::chrono::days(1000);
  for (const LatLon place : {at.place, beside, opposite}) EXPECT_FALSE(showsFromOver(place));
}

TEST_F(DrawnShapes, DockedSatellitesShareOneSmoothLine) {
  const scene::Orbit orbit{astro::lowOrbit()};
  const auto drawn = [&](int count) {
    std::vector<scene::Item> items;
    items.reserve(count);
    for (int i = 0; i < count; ++i) items.push_back(satellite(orbit, kRedLine));
    // The markers are behind the Earth.
    return draw({lookingAt(away(placeOf(orbit, kTestEpoch), 19e6, 90), 2e7), kSize},
                pictureAt(kTestEpoch, items));
  };
  const Image one = drawn(1);
  EXPECT_GT(std::ranges::count(one.pixels, kRed), 50);
  EXPECT_TRUE(one.pixels == drawn(8).pixels);
}

TEST_F(DrawnShapes, ASatelliteWithOldElementsIsFaded) {
  const scene::Orbit orbit{astro::lowOrbit()};
  const auto redAfter = [&](int days) {
    const scene::Time time = kTestEpoch + std::chrono::days(days);
    const Image image = draw({lookingAt(placeOf(orbit, time), 2e7), kSize},
                             pictureAt(time, {satellite(orbit, kRedLine)}));
    return std::ranges::count(image.pixels, kRed);
  };
  EXPECT_GT(redAfter(13), 50);
  EXPECT_EQ(redAfter(15), 0);
  EXPECT_EQ(redAfter(-15), 0);
}

TEST_F(DrawnShapes, AFootprintIsTheGroundThatSeesTheSatellite) {
  const scene::Orbit orbit{astro::lowOrbit(), false, false, true, Degrees(10)};
  const auto [place, height] = positionOn(orbit, kTestEpoch).value();
  const Ecef aloft = kWgs84.toEcef({place, EllipsoidHeight(height.metres)});
  // From under the satellite, whose marker is then out of view.
  Camera camera = lookingAt(place, 350e3);
  camera.fov = Degrees(170);
  scene::Item item = satellite(orbit, kRedFill);
  expectRedOn(draw({camera, kSize}, pictureAt(kTestEpoch, {item})), [&](LatLon ground) {
    return glm::dot(upAt(ground), glm::normalize(aloft - kWgs84.toEcef({ground}))) >
           std::sin(Degrees(10).radians());
  });
}

TEST(SatelliteShapes, FollowTheSelectionEditsAndTheProjection) {
  const scene::Item quiet = satellite({astro::lowOrbit(), false}, {});
  const scene::Item lined = satellite({astro::geostationary()}, {});
  Picture picture = pictureAt(kTestEpoch, {quiet, lined});
  SatelliteShapes shapes;
  const auto counts = [&](bool flat = false) {
    shapes.update(picture, flat);
    return std::pair<int, int>(shapes.lines().size(), shapes.draped()->size());
  };
  EXPECT_EQ(counts(), std::pair(1, 0));
  EXPECT_EQ(counts(true), std::pair(0, 1));
  picture.selection = std::make_shared<scene::IdSet>(scene::IdSet{quiet.id});
  EXPECT_EQ(counts(), std::pair(2, 2));

  const scene::Time ahead = kTestEpoch + std::chrono::minutes(30);
  const scene::Path& track = shapes.draped()->front()->as<scene::Drawing>()->figure.lines.at(0);
  EXPECT_TRUE(std::ranges::any_of(track, [&](const scene::Position& vertex) {
    return courseBetween(vertex.place, placeOf(*quiet.orbit, ahead)).metres < 70e3;
  }));

  picture.selection = nullptr;
  scene::Scene edited = *picture.scene;
  edited.layers[0].items =
      std::make_shared<std::vector<scene::ItemPtr>>(1, edited.layers[0].items->back());
  picture.scene = std::make_shared<scene::Scene>(edited);
  EXPECT_EQ(counts(), std::pair(1, 0));
  EXPECT_EQ(shapes.lines().at(0).satellite->id, lined.id);
}

}  // namespace
}  // namespace tellurion
