#include <numeric>
#include <random>

#include "render/drape/test_shapes.h"
#include "render/drape/tile_bins.h"
#include "scene/paths.h"
#include "terrain/ground_index.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using scene::Ring;
using Kind = scene::Drawing::Kind;

const LatLon kAlps = latLon(47.03, 11.02);

std::function<bool(LatLon)> within(const Ring& ring, LatLon centre) {
  return [=](LatLon place) {
    const Course course = courseBetween(centre, place);
    return course.metres <= ring.outerMetres && course.metres >= ring.innerMetres &&
           std::abs(std::remainder(course.bearing.degrees - ring.bearing.degrees, 360)) <=
               ring.sweep.degrees / 2;
  };
}

// By the angles that its edges make around the place, which must be in the same hemisphere.
bool encloses(const scene::Path& loop, LatLon place) {
  const glm::dvec3 up = upAt(place);
  if (glm::dot(up, upAt(loop[0].place)) < 0) return false;
  double turn = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const glm::dvec3 from = glm::cross(up, upAt(loop[i].place));
    const glm::dvec3 to = glm::cross(up, upAt(loop[(i + 1) % loop.size()].place));
    turn += std::atan2(glm::dot(up, glm::cross(from, to)), glm::dot(from, to));
  }
  return std::abs(turn) > 3;
}

scene::Drawing areaOf(const scene::Polygon& polygon) {
  return {.figure = {.areas = {polygon}}};
}

scene::Drawing lineOf(LatLon from, LatLon to, Kind kind = Kind::kPlain) {
  return {.kind = kind, .figure = {.lines = {{{from}, {to}}}}};
}

// In pixels of full red.
double redIn(const Image& image) {
  return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0,
                         [](double sum, Rgba pixel) { return sum + pixel.r / 255.0; });
}

double redInColumn(const Image& image, int x) {
  double sum = 0;
  for (int y = 0; y < image.height; ++y) sum += image.at(x, y).r / 255.0;
  return sum;
}

TEST_F(DrawnShapes, RingsAreGeodesicCirclesAtAnyRadius) {
  for (const double metres : {1.0, 500.0, 8e4, 2e6, 9e6, 1.6e7, 1.99e7}) {
    SCOPED_TRACE(metres);
    const Ring ring{.outerMetres = metres};
    const double range = std::min(3 * std::min(metres, 2e7 - metres), 4e6);
    expectRedOn(draw({lookingAt(away(kAlps, metres, 70), range, -60, 20), kSize},
                     pictureWith({itemOf(ring, kRedFill, kAlps)})),
                within(ring, kAlps));
  }
}

TEST_F(DrawnShapes, AHugeRingIsExactFromAMetreAway) {
  const Ring ring{.outerMetres = 5e6};
  expectRedOn(draw({lookingAt(away(kAlps, 5e6, 123), 1.5, -50, 40), kSize},
                   pictureWith({itemOf(ring, kRedFill, kAlps)})),
              within(ring, kAlps));
}

TEST_F(DrawnShapes, SectorsHoldOnTheCapsAndAcrossTheAntimeridian) {
  for (const LatLon centre : {kAlps, latLon(88.5, 50), latLon(-90, 0), latLon(-17, 179.5)}) {
    for (const auto& [inner, sweep] : {std::pair(0, 25), {2e5, 180}, {1e5, 290}, {0, 355}}) {
      SCOPED_TRACE(fmt::format("{} {}", centre.lat.degrees, sweep));
      const Ring ring{.innerMetres = 1.0 * inner,
                      .outerMetres = 7e5,
                      .bearing = Degrees(100),
                      .sweep = Degrees(sweep)};
      expectRedOn(
          draw({lookingAt(centre, 2e6), kSize}, pictureWith({itemOf(ring, kRedFill, centre)})),
          within(ring, centre));
    }
  }
}

TEST_F(DrawnShapes, ADiscOnTheNorthPoleReachesPastTheEquator) {
  const Ring ring{.outerMetres = 12.5e6};
  const Camera camera = lookingAt(latLon(-10, 30), 1.2e7);
  for (const Camera& either : {camera, asMap(camera)}) {
    const Image image = draw({either, kSize}, pictureWith({itemOf(ring, kRedFill, latLon(90, 0))}));
    EXPECT_EQ(colourAt(image, pixelOf(latLon(-20, 30))), kRed);
    EXPECT_EQ(colourAt(image, pixelOf(latLon(-25, 30))), kBlack);
    expectRedOn(image, within(ring, latLon(90, 0)));
  }
}

TEST_F(DrawnShapes, AreasWithHolesFillTheirInsideAnywhere) {
  std::mt19937 random(5);
  for (const auto& [centre, size] : {std::pair(kAlps, 20.0),
                                     {kAlps, 3e4},
                                     {latLon(10, 180), 2e6},
                                     {latLon(89, 20), 1e6},
                                     {latLon(-88, -100), 9e5},
                                     {latLon(85, 45), 1e5}}) {
    SCOPED_TRACE(fmt::format("{} {}", centre.lat.degrees, size));
    scene::Polygon area{.holes = {squareAround(centre, size / 4)}};
    for (int bearing = 0; bearing < 360; bearing += 20) {
      area.outer.push_back(
          {away(centre, size * std::uniform_real_distribution(0.4, 1.0)(random), bearing)});
    }
    if (random() % 2 == 0) std::ranges::reverse(area.outer);
    const Picture picture = pictureWith({itemOf(areaOf(area), kRedFill)});
    for (const Camera& camera :
         {lookingAt(centre, 2 * size, -65, 30), asMap(lookingAt(area.outer[3].place, size / 2))}) {
      expectRedOn(draw({camera, kSize}, picture), [&](LatLon place) {
        return encloses(area.outer, place) && !encloses(area.holes[0], place);
      });
    }
  }
}

TEST_F(DrawnShapes, ALongLineFollowsItsGeodesicFromCloseBy) {
  const LatLon from = latLon(51.5, -0.1), to = latLon(35.7, 139.7);
  const LatLon onIt = scene::between({from}, {to}, 0.37).place;
  const Image image =
      draw({lookingAt(onIt, 10), kSize}, pictureWith({itemOf(lineOf(from, to), kRedLine)}));
  for (const double metres : {-2, 0, 2}) {
    const double bearing = courseBetween(onIt, to).bearing.degrees;
    EXPECT_EQ(colourAt(image, pixelOf(away(onIt, metres, bearing))), kRed);
  }
}

TEST_F(DrawnShapes, BothOutlinesOfAHoledAreaKeepTheirWidthOverRidges) {
  useGround(mountains(10));
  const scene::Polygon area{squareAround(kAlps, 5000), {squareAround(kAlps, 2000)}};
  const Picture picture = pictureWith({itemOf(areaOf(area), kRedLine)});
  for (const double pitch : {-90, -45, -25}) {
    SCOPED_TRACE(pitch);
    const Image image = draw({lookingAt(kAlps, 15000, pitch, 25, 1500), {320, 240}}, picture);
    const GroundIndex ground(*frame_.snapshot);
    double length = 0;
    for (const scene::Path& loop : {area.outer, area.holes[0]}) {
      std::optional<glm::dvec2> last;
      for (int step = 0; step < 800; ++step) {
        const auto spot =
            scene::between(loop[step / 200], loop[(step / 200 + 1) % 4], step % 200 / 200.0);
        const Ecef point = ground.placeAnywhere(spot.place, spot.height);
        const glm::dvec2 pixel = view().project(point).value();
        const auto seen = frame_.snapshot->pick(pixel);
        const bool visible = seen && glm::distance(seen->position, point) < 60;
        if (visible) {
          // A pixel's centre may be across a crest from the line, so any of the nearest four will
          // do.
          std::vector<Rgba> nearest;
          for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
            nearest.push_back(colourAt(image, pixel + corner / 2.0));
          }
          ASSERT_THAT(nearest, testing::Contains(kRed)) << step;
          length += glm::distance(pixel, last.value_or(pixel));
        }
        last = pixel;
      }
    }
    EXPECT_GT(length, 350);
    EXPECT_NEAR(redIn(image) / length, 4, 0.5);
  }
}

TEST_F(DrawnShapes, ALineKeepsItsWidthAtAGrazingAngleAndOnASharpDisplay) {
  const LatLon spot = latLon(0, 20);
  Picture picture = pictureWith({itemOf(lineOf(latLon(0, 19), latLon(0, 21)), kRedLine)});
  for (const double pitch : {-90, -20, -6}) {
    for (const double ratio : {1, 2}) {
      picture.pixelRatio = ratio;
      const Image image = draw({lookingAt(spot, 2000, pitch), {400, 40}}, picture);
      for (const int x : {5, 200, 350})
        EXPECT_NEAR(redInColumn(image, x), 4 * ratio, 0.3 * ratio) << pitch;
    }
  }
}

TEST_F(DrawnShapes, AClearLineIsBlendedOnceWhereItCrossesItself) {
  const scene::Path square = squareAround(kAlps, 300);
  const scene::Drawing bow{.figure = {.lines = {{square[0], square[2], square[1], square[3]}}}};
  const Image image = draw({lookingAt(kAlps, 1000), kSize},
                           pictureWith({itemOf(bow, {.stroke = {255, 0, 0, 128}, .width = 8})}));
  EXPECT_EQ(std::ranges::max(image.pixels, {}, &Rgba::r).r, 128);
  EXPECT_EQ(colourAt(image, pixelOf(kAlps)).r, 128);
}

TEST_F(DrawnShapes, PatternsLeaveGapsInLinesAndRings) {
  const auto line = lineOf(away(kAlps, 400, 250), away(kAlps, 400, 70));
  for (const scene::Shape& shape : {scene::Shape(line), scene::Shape(Ring{.outerMetres = 300}),
                                    scene::Shape(Ring{.outerMetres = 400, .sweep = Degrees(60)})}) {
    const auto inkOf = [&, shape](scene::Dash dash) {
      scene::Style style = kRedLine;
      style.dash = dash;
      return redIn(
          draw({lookingAt(kAlps, 1000), {400, 300}}, pictureWith({itemOf(shape, style, kAlps)})));
    };
    const double solid = inkOf(scene::Dash::kSolid);
    EXPECT_NEAR(inkOf(scene::Dash::kDashed) / solid, 0.6, 0.07);
    EXPECT_NEAR(inkOf(scene::Dash::kDotted) / solid, 0.28, 0.1);
  }
}

TEST_F(DrawnShapes, LayersDrawInOrderWithTheirOpacityAtEveryQuality) {
  const scene::Layer ring = layerWith({itemOf(Ring{.outerMetres = 300}, kRedFill, kAlps)});
  scene::Layer area = layerWith({itemOf(areaOf({squareAround(kAlps, 200)}), {.fill = kBlue})});
  for (const Quality quality : {Quality::kLow, Quality::kMedium, Quality::kHigh}) {
    const auto middleOf = [&](std::vector<scene::Layer> layers) {
      Picture picture = pictureOf({std::move(layers)});
      picture.quality = quality;
      return draw({lookingAt(kAlps, 1000), kSize}, picture).at(100, 75);
    };
    area.opacity = 1;
    EXPECT_EQ(middleOf({ring, area}), kBlue);
    EXPECT_EQ(middleOf({area, ring}), kRed);
    area.opacity = 0.25;
    const Rgba mixed = middleOf({ring, area});
    EXPECT_NEAR(mixed.r, 191, 1);
    EXPECT_NEAR(mixed.b, 64, 1);
    EXPECT_EQ(middleOf({{.visible = false, .children = {ring}}}), kBlack);
  }
}

TEST_F(DrawnShapes, TheSelectionHasAHalo) {
  const scene::Item line = itemOf(lineOf(latLon(0, 19), latLon(0, 21)), kRedLine);
  Picture picture = pictureWith({line});
  const TerrainRequest request{lookingAt(latLon(0, 20), 1000), kSize};
  EXPECT_EQ(draw(request, picture).at(100, 78), kBlack);
  picture.selection = std::make_shared<scene::IdSet>(scene::IdSet{line.id});
  const Image image = draw(request, picture);
  EXPECT_EQ(image.at(100, 75), kRed);
  EXPECT_GT(image.at(100, 78).b, 240);
}

TEST_F(DrawnShapes, ATrailAndAFollowingRingKeepTime) {
  const auto at = [](double seconds) { return scene::Time(scene::Seconds(seconds)); };
  const auto along = [](double seconds) { return away(kAlps, 8 * seconds - 400, 90); };
  scene::Track track{.segments = {{}}, .trail = scene::Seconds(45)};
  for (const double seconds : {0, 10, 20, 70, 100})
    track.segments[0].push_back({at(seconds), {along(seconds)}});
  const scene::Item walker{.id = scene::newId(), .style = kRedLine, .track = track};
  Picture picture = pictureWith(
      {itemOf(Ring{.outerMetres = 200, .follows = walker.id}, {.stroke = {}, .fill = kBlue}),
       walker});
  for (const double now : {60, 85}) {
    picture.time = at(now);
    const Image image = draw({lookingAt(kAlps, 1000), {400, 200}}, picture);
    EXPECT_EQ(colourAt(image, pixelOf(along(now - 47))), kBlack);
    EXPECT_EQ(colourAt(image, pixelOf(along(now - 44))), kRed);
    EXPECT_EQ(colourAt(image, pixelOf(along(now - 8))), kRed);
    EXPECT_EQ(colourAt(image, pixelOf(along(now + 8))), kBlue);
  }
}

// Red in its top left quarter and green in the rest.
scene::Scene sceneWithPicture(const std::array<LatLon, 4>& corners,
                              std::vector<scene::Item> above = {}) {
  Image image(512, 512, {0, 255, 0, 255});
  for (int y = 0; y < 256; ++y) std::ranges::fill(image.row(y).first(256), kRed);
  scene::Scene scene;
  const std::string key = scene::addImage(scene.images, valueOf(encodePng(image)));
  above.insert(above.begin(), itemOf(scene::GroundImage{key, corners}, {}));
  scene.layers = {layerWith(above)};
  return scene;
}

TEST_F(DrawnShapes, AGroundImageIsInPerspectiveBetweenItsCorners) {
  // The diagonals of this trapezium cross at 0.5°N, where the picture's middle belongs.
  const scene::Scene scene = sceneWithPicture(
      {latLon(-1, 178.5), latLon(-1, -178.5), latLon(1, -179.5), latLon(1, 179.5)},
      {itemOf(Ring{.outerMetres = 2e4}, {.stroke = {}, .fill = kBlue}, latLon(-0.5, 180))});
  const Image image = draw({lookingAt(latLon(0, 180), 3.5e5), kSize}, pictureOf(scene));
  EXPECT_EQ(colourAt(image, pixelOf(latLon(-0.5, 180))), kBlue);
  EXPECT_EQ(colourAt(image, pixelOf(latLon(-0.5, -179.5))).g, 255);
  Image withoutRing = image;
  std::ranges::replace_if(
      withoutRing.pixels, [](Rgba pixel) { return pixel.g > 127; }, kBlack);
  expectRedOn(withoutRing, [](LatLon place) {
    const double lat = place.lat.degrees;
    return lat > 0.5 && lat < 1 && place.lon.degrees > 179 + lat / 2;
  });
}

TEST_F(DrawnShapes, AGroundImageMayCoverTheWorld) {
  const Picture picture = pictureOf(
      sceneWithPicture({latLon(-90, -180), latLon(-90, 180), latLon(90, 180), latLon(90, -180)}));
  const Image image = draw({lookingAt(latLon(50, -150), 1.2e7), kSize}, picture);
  EXPECT_EQ(colourAt(image, pixelOf(latLon(40, -140))), kRed);
  EXPECT_EQ(colourAt(image, pixelOf(latLon(40, 170))).g, 255);
  EXPECT_EQ(colourAt(image, pixelOf(latLon(-5, -150))).g, 255);
  EXPECT_EQ(colourAt(draw({lookingAt(latLon(88, -90), 1e5), kSize}, picture), {100, 75}), kRed);
}

TEST_F(DrawnShapes, OnlyWhatHasChangedIsBinnedAgain) {
  draw({lookingAt(kAlps, 5000), kSize});
  std::vector<scene::Item> items(300);
  for (std::size_t i = 0; i < items.size(); i += 3) {
    items[i] =
        itemOf(Ring{.outerMetres = 100}, kRedLine, away(kAlps, 1000, static_cast<double>(i)));
  }
  scene::Layer layer = layerWith(items);
  ShapeList shapes;
  TileBins bins;
  const auto binnedAfter = [&](const std::function<void(std::vector<scene::ItemPtr>&)>& edit) {
    auto list = *layer.items;
    edit(list);
    layer.items = std::make_shared<decltype(list)>(list);
    const std::size_t before = bins.shapesBinned();
    shapes.update(pictureOf({{layer}}));
    bins.update(shapes, *frame_.snapshot, {});
    return bins.shapesBinned() - before;
  };
  EXPECT_GE(binnedAfter([](auto&) {}), 100);
  EXPECT_EQ(binnedAfter([](auto&) {}), 0);
  EXPECT_EQ(binnedAfter([](auto& list) { list.erase(list.begin() + 1); }), 0);
  EXPECT_EQ(binnedAfter([](auto& list) { std::ranges::reverse(list); }), 0);
  EXPECT_EQ(shapes.entries().front().shape->item->id, items[297].id);
  const std::size_t moved = binnedAfter([](auto& list) {
    scene::Item item = *list[2];
    item.position.place = kAlps;
    list[2] = std::make_shared<scene::Item>(item);
  });
  EXPECT_THAT(moved, testing::AllOf(testing::Ge(1), testing::Le(4)));
  EXPECT_EQ(shapes.entries().size(), 100);
}

}  // namespace
}  // namespace tellurion
