#include <random>

#include "render/drape/test_shapes.h"
#include "render/solids/ear_clipping.h"

namespace tellurion {
namespace {

using scene::Ring;

const LatLon kSite = latLon(46.5, 8);

scene::Item raised(scene::Drawing drawing, scene::Style style) {
  scene::Item item = itemOf(std::move(drawing), style);
  item.clamped = false;
  return item;
}

// The middle of what is red in the picture's middle column.
double redRow(const Image& image) {
  const int middle = image.width / 2;
  glm::dvec2 sum(0);
  for (int y = 0; y < image.height; ++y) {
    sum += glm::dvec2(y + 0.5, 1) * static_cast<double>(image.at(middle, y).r);
  }
  return sum.x / sum.y;
}

TEST_F(DrawnShapes, LinesStandAtTheHeightsOfKmlsAltitudeModes) {
  useLevelGround(1000);
  struct Mode {
    bool clamped;
    Datum datum;
    double aboveSea;
  };
  for (const auto& [clamped, datum, aboveSea] : {Mode{true, Datum::kSeaLevel, 1000},
                                                 {false, Datum::kGround, 2500},
                                                 {false, Datum::kSeaLevel, 1500}}) {
    const scene::Path line{{away(kSite, 2e4, 270), {1500, datum}},
                           {away(kSite, 2e4, 90), {1500, datum}}};
    scene::Item item = raised({.figure = {.lines = {line}}}, kRedLine);
    item.clamped = clamped;
    for (const double exaggeration : {1, 2}) {
      const Image image =
          draw({lookingAt(kSite, 9000, -20, 0, 1500 * exaggeration), kSize, exaggeration},
               pictureWith({item}));
      EXPECT_NEAR(redRow(image), pixelOf(kSite, aboveSea * exaggeration).y, clamped ? 1 : 0.3)
          << aboveSea;
    }
    const Image map = draw({asMap(lookingAt(kSite, 9000)), kSize}, pictureWith({item}));
    EXPECT_NEAR(redRow(map), 75, 0.3);
  }
}

TEST_F(DrawnShapes, ARaisedLineIsBlendedOnceAtItsJoinsAndHiddenByTheGround) {
  const StatedHeight high{200, Datum::kSeaLevel};
  const scene::Path zigzag{{away(kSite, 300, 300), high},
                           {kSite, high},
                           {away(kSite, 300, 30), high},
                           {away(kSite, 600, 90), {-400, Datum::kSeaLevel}}};
  const Image image = draw({lookingAt(kSite, 1500), kSize},
                           pictureWith({raised({.figure = {.lines = {zigzag}}},
                                               {.stroke = {255, 0, 0, 128}, .width = 6})}));
  EXPECT_EQ(std::ranges::max(image.pixels, {}, &Rgba::r).r, 128);
  EXPECT_EQ(colourAt(image, pixelOf(kSite, 200)).r, 128);
  EXPECT_EQ(colourAt(image, pixelOf(zigzag[3].place, -400)), kBlack);
}

TEST_F(DrawnShapes, AnExtrudedAreaHasWallsAndARoofWithItsHole) {
  const StatedHeight high{100, Datum::kGround};
  const scene::Polygon area{squareAround(kSite, 400, high), {squareAround(kSite, 250, high)}};
  const scene::Item block = raised({.figure = {.areas = {area}}, .extruded = true}, kRedFill);
  const scene::Item beneath = itemOf(Ring{.outerMetres = 900}, {.fill = kBlue}, kSite);
  const Image image = draw({lookingAt(kSite, 1500, -50), kSize}, pictureWith({block, beneath}));
  EXPECT_EQ(colourAt(image, pixelOf(away(kSite, 230, 90), 100)), kRed);
  EXPECT_EQ(colourAt(image, pixelOf(away(kSite, 283, 180), 30)), kRed);
  EXPECT_EQ(colourAt(image, pixelOf(kSite)), kBlue);
  EXPECT_EQ(colourAt(image, pixelOf(away(kSite, 330, 180))), kBlue);
}

// Steps along the ray as far as the ground, and sees whether it crosses the volume's boundary.
bool crosses(const Ray& ray, const Ring& ring) {
  const glm::dmat3 local = ecefFromLocal(kSite);
  const Ecef centre = kWgs84.toEcef({kSite});
  const auto holds = [&](double metres) {
    const glm::dvec3 p = (ray.at(metres) - centre) * local;
    const double range = ring.form == Ring::Form::kDome ? glm::length(p) : std::hypot(p.x, p.y);
    return range <= ring.outerMetres && range >= ring.innerMetres &&
           p.z >= (ring.floor ? ring.floor->metres : -1) &&
           p.z <= (ring.ceiling ? ring.ceiling->metres : ring.outerMetres) &&
           std::abs(std::remainder(std::atan2(p.x, p.y) - ring.bearing.radians(),
                                   2 * std::numbers::pi)) <= ring.sweep.radians() / 2;
  };
  const double middle = glm::dot(centre - ray.origin, ray.direction);
  if (glm::distance(ray.at(middle), centre) > 1.5 * ring.outerMetres) return false;
  const double start = std::max(middle - 1.5 * ring.outerMetres, 0.0);
  const double end = std::min(middle + 1.5 * ring.outerMetres, kWgs84.intersect(ray).value_or(1e9));
  const bool inside = holds(start);
  for (int step = 1; step <= 400; ++step) {
    if (holds(glm::mix(start, end, step / 400.0)) != inside) return true;
  }
  return false;
}

TEST_F(DrawnShapes, CylindersAndDomesCoverWhatRaysMeet) {
  const StatedHeight low{200, Datum::kGround}, high{600, Datum::kSeaLevel};
  const Camera outside = lookingAt(kSite, 3500, -30, 40, 300);
  for (const Ring::Form form : {Ring::Form::kCylinder, Ring::Form::kDome}) {
    const Ring cut{form, 500, 1000, Degrees(60), Degrees(form == Ring::Form::kDome ? 100 : 250),
                   low,  high};
    for (const auto& [ring, camera, quality] :
         {std::tuple(Ring{form}, outside, Quality::kLow),
          {cut, outside, Quality::kHigh},
          {Ring{form}, lookingAt(kSite, 400, -20), Quality::kLow}}) {
      SCOPED_TRACE(fmt::format("{} {}", static_cast<int>(form), ring.innerMetres));
      Picture picture =
          pictureWith({itemOf(ring, {.stroke = kRed, .fill = kRed, .width = 0}, kSite)});
      picture.quality = quality;
      expectRedWhere(draw({camera, {120, 90}}, picture),
                     [&, &shape = ring](const Ray& ray) { return crosses(ray, shape); });
    }
  }
}

TEST_F(DrawnShapes, ADomeIsOutlinedWhereItMeetsTheGround) {
  useLevelGround(1000);
  // A sphere of 500 m whose centre is 300 m up cuts the ground 400 m out.
  scene::Item dome = itemOf(Ring{Ring::Form::kDome, 0, 500}, kRedLine, kSite);
  dome.position.height = {300, Datum::kGround};
  dome.clamped = false;
  const Image image = draw({lookingAt(kSite, 2500, -50, 0, 1000), kSize}, pictureWith({dome}));
  for (int bearing = 0; bearing < 360; bearing += 5) {
    EXPECT_EQ(colourAt(image, pixelOf(away(kSite, 400, bearing), 1000)).r, 255) << bearing;
    EXPECT_EQ(colourAt(image, pixelOf(away(kSite, 100, bearing), 1000)).r, 0) << bearing;
  }
  const Image map = draw({asMap(lookingAt(kSite, 2500)), kSize}, pictureWith({dome}));
  EXPECT_EQ(colourAt(map, pixelOf(away(kSite, 500, 45))), kRed);
}

TEST(EarClipping, CoversPolygonsWithHolesExactly) {
  std::mt19937 random(3);
  const auto twiceArea = [](glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  for (int round = 0; round < 300; ++round) {
    std::vector<glm::dvec2> points;
    std::vector<std::uint32_t> sizes;
    // On odd rounds whole numbers put many corners in line.
    const auto addStar = [&](glm::dvec2 centre, double radius, std::size_t count) {
      const double way = random() % 2 == 0 ? 1 : -1;
      const std::size_t first = points.size();
      sizes.push_back(static_cast<std::uint32_t>(count));
      for (std::uint32_t i = 0; i < count; ++i) {
        const double angle = way * 2 * std::numbers::pi * i / sizes.back();
        const glm::dvec2 point = centre + glm::dvec2(std::cos(angle), std::sin(angle)) * radius *
                                              std::uniform_real_distribution(0.6, 1.0)(random);
        points.push_back(round % 2 == 0 ? point : glm::round(point));
      }
      double area = 0;
      for (std::size_t i = 0; i < count; ++i) {
        area += twiceArea(centre, points[first + i], points[first + (i + 1) % count]);
      }
      return std::abs(area);
    };
    double expected = addStar({0, 0}, 40, 8 + random() % 30);
    for (const glm::dvec2 centre : {glm::dvec2(-7, -7), {7, -7}, {-7, 7}, {7, 7}}) {
      if (random() % 3 != 0) expected -= addStar(centre, 5, 3 + random() % 6);
    }
    double covered = 0;
    for (const auto& [a, b, c] : clipEars(points, sizes)) {
      covered += std::abs(twiceArea(points[a], points[b], points[c]));
    }
    ASSERT_NEAR(covered, expected, 1e-6) << round;
  }
}

}  // namespace
}  // namespace tellurion
