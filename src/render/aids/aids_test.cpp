#include <glm/geometric.hpp>

#include "geo/geodesic.h"
#include "render/contours/contour_numbers.h"
#include "render/contours/slope_legend.h"
#include "render/pulses/wave.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

constexpr LatLon kSummit = latLon(47, 11);
constexpr Rgba kWhite{255, 255, 255, 255}, kGrey{128, 128, 128, 255};
constexpr int kSide = 320;

// East and north, in the plane that touches the ellipsoid there.
glm::dvec2 fromSummit(LatLon place) {
  return glm::dvec2(place.lon.degrees - 11, place.lat.degrees - 47) * glm::dvec2(76056.0, 111171.0);
}

std::shared_ptr<TestGround> groundOf(std::function<double(LatLon)> height, std::uint32_t zoom,
                                     Rgba colour = kWhite) {
  auto ground = std::make_shared<TestGround>();
  ground->height = std::move(height);
  ground->colour = [=](LatLon) { return colour; };
  ground->heightsZoom = zoom;
  return ground;
}

// 1,010 m high, with a slope of one in two.
double cone(LatLon place) {
  return std::max(0.0, 1010 - glm::length(fromSummit(place)) / 2);
}

TerrainRequest mapAt(double pixelMetres, LatLon centre = kSummit) {
  Camera camera{{centre, EllipsoidHeight(pixelMetres * kSide / 2 * std::sqrt(3.0))}};
  camera.projection = Projection::kMap;
  return {camera, {kSide, kSide}};
}

Picture showing(scene::Aids aids) {
  Picture picture = kOnMagenta;
  picture.aids = aids;
  return picture;
}

struct Line {
  double middle, ink;  // In pixels.
};

// The lines that a row crosses from the picture's middle rightward, over white.
std::vector<Line> linesRightOfMiddle(const Image& image) {
  std::vector<Line> lines;
  Line line{};
  const std::span<const Rgba> row = image.row(kSide / 2);
  for (int x = kSide / 2; x < kSide; ++x) {
    const double ink = (255 - row[x].r) / 255.0;
    line = {line.middle + ink * (x + 0.5 - kSide / 2.0), line.ink + ink};
    if (ink > 0 || line.ink == 0) continue;
    lines.push_back({line.middle / line.ink, line.ink});
    line = {};
  }
  return lines;
}

int count(const Image& image, Rgba colour) {
  return static_cast<int>(std::ranges::count(image.pixels, colour));
}

class Aids : public Drawing {
 protected:
  // Without the numbers, which would lie over the lines.
  Image lines(const TerrainRequest& request, Picture picture) {
    const auto clear = std::make_shared<Image>(kSide, kSide / 5);
    for (int i = 0; i < 5; ++i) picture.overlays.push_back({clear, {0, i * kSide / 5}});
    return draw(request, picture);
  }
};

TEST_F(Aids, AConesContoursLieAtTheirRadiiAndKeepTheirWidth) {
  // Samples of 1.6 and of 13 pixels: bilinear, then cubic.
  for (const std::uint32_t zoom : {15, 12}) {
    use(groundOf(cone, zoom));
    const auto found = linesRightOfMiddle(lines(mapAt(2), showing({true, 20.0})));
    ASSERT_EQ(found.size(), 8);
    // The first is within a coarse sample of the point, which the spline rounds.
    for (int i = 1; i < 8; ++i) {
      EXPECT_NEAR(found[i].middle, 10.0 + 20.0 * i, 0.25) << zoom;
      const bool index = (1000 - 20 * i) % 100 == 0;
      EXPECT_NEAR(found[i].ink, index ? 1.05 : 0.35, 0.05) << zoom << " " << i;
    }
  }
}

TEST_F(Aids, ContoursKeepTrueHeightsWhateverTheExaggeration) {
  use(groundOf(cone, 14), {kWgs84, valueOf(Geoid::egm96())});
  for (const double exaggeration : {0.5, 2.0}) {
    const Camera camera = cameraAt(47, 11, 1010 * exaggeration + 600, 0, -90);
    const auto found =
        linesRightOfMiddle(lines({camera, {kSide, kSide}, exaggeration}, showing({true, 50.0})));
    ASSERT_GE(found.size(), 3);
    for (int i = 0; i < 3; ++i) {
      const auto hit = frame_.snapshot->pick({kSide / 2.0 + found[i].middle, kSide / 2.0});
      EXPECT_NEAR(cone(hit->place), 1000 - 50 * i, 0.7) << exaggeration;
    }
  }
}

TEST_F(Aids, AContourKeepsItsWidthFromAMetreAway) {
  use(groundOf([](LatLon place) { return 3000 + fromSummit(place).x / 10; }, 12));
  const auto found = linesRightOfMiddle(
      lines(mapAt(0.002, destination(kSummit, {0.1, Degrees(270)})), showing({true, 1.0})));
  ASSERT_EQ(found.size(), 1);
  EXPECT_NEAR(found[0].ink, 1.05, 0.05);
}

TEST_F(Aids, LevelWaterAndVoidsHaveNoContours) {
  const auto lake = [](LatLon place) { return std::max(500.0, 500 + fromSummit(place).x / 2); };
  for (const std::uint32_t zoom : {15, 12}) {
    use(groundOf(lake, zoom));
    const Image image = lines(mapAt(2), showing({true, 20.0}));
    EXPECT_GE(linesRightOfMiddle(image).size(), 7);
    for (int x = 0; x < kSide / 2 - 14; ++x) ASSERT_EQ(image.at(x, 100), kWhite) << x;
  }
  const auto filled = groundOf(cone, 12);
  filled->flags = kUnknownGround;
  use(filled);
  EXPECT_EQ(count(draw(mapAt(2), showing({.contours = true, .slope = true})), kWhite),
            kSide * kSide);
}

TEST_F(Aids, CrowdedContoursFadeAndLeaveTheIndexOnes) {
  use(groundOf(cone, 12));
  // Every second pixel, and the index contours every tenth.
  std::vector<Line> found = linesRightOfMiddle(lines(mapAt(2), showing({true, 2.0})));
  std::erase_if(found, [](const Line& line) { return line.middle < 15; });
  ASSERT_EQ(found.size(), 14);
  for (int i = 0; i < 14; ++i) EXPECT_NEAR(found[i].middle, 20 + 10 * i, 0.3);
  const Image crowded = lines(mapAt(2), showing({true, 0.05}));
  EXPECT_GT(count(crowded, kWhite), kSide * kSide - 400);
}

TEST_F(Aids, TheIntervalFollowsTheViewWithHysteresis) {
  use(std::make_shared<TestGround>());
  const auto intervalAt = [&](double pixelMetres, scene::Aids aids = {true}) {
    draw(mapAt(pixelMetres), showing(aids));
    return renderer_->viewState().contourMetres;
  };
  EXPECT_EQ(intervalAt(0.01), 1);
  EXPECT_EQ(intervalAt(3), 10);
  // Without history it changes at 4.35 m a pixel.
  for (const double metres : {4.2, 4.7, 4.0, 4.7}) EXPECT_EQ(intervalAt(metres), 10);
  EXPECT_EQ(intervalAt(5.5), 20);
  for (const double metres : {4.7, 4.0, 4.7, 4.0}) EXPECT_EQ(intervalAt(metres), 20);
  EXPECT_EQ(intervalAt(3.5), 10);
  EXPECT_EQ(intervalAt(5000), 500);
  EXPECT_EQ(intervalAt(5000, {true, 25.0}), 25);
  EXPECT_EQ(intervalAt(5000, {}), 0);
}

TEST_F(Aids, NumbersLieAlongTheirContoursAndStayPut) {
  use(groundOf(cone, 13));
  ContourNumbers numbers;
  const auto numbersAt = [&](double pixelMetres, LatLon centre) {
    draw(mapAt(pixelMetres, centre));
    std::vector<Caption> captions;
    numbers.add(*frame_.snapshot, 20, 1, captions);
    return captions;
  };
  const std::vector<Caption> far = numbersAt(4, kSummit);
  const std::vector<Caption> near = numbersAt(2, destination(kSummit, {90, Degrees(40)}));
  ASSERT_GE(far.size(), 3);
  int kept = 0;
  for (const Caption& number : far) {
    EXPECT_EQ(std::stoi(number.text) % 100, 0);
    EXPECT_NEAR(cone(number.place), std::stoi(number.text), 1);
    const glm::dvec2 at = fromSummit(number.place);
    EXPECT_NEAR(glm::dot(glm::normalize(at), glm::normalize(fromSummit(*number.towards) - at)), 0,
                0.05);
    for (const Caption& later : near) {
      kept += later.key == number.key && glm::distance(fromSummit(later.place), at) < 4;
    }
  }
  EXPECT_GE(kept, 2);
}

TEST_F(Aids, SlopesFallInTheirClassesAtAnyScale) {
  const std::vector<std::pair<double, Rgba>> classes{{29.3, kWhite},         {30.7, {245, 228, 30}},
                                                     {35.7, {248, 140, 30}}, {44.3, {226, 30, 60}},
                                                     {45.7, {170, 70, 200}}, {70, {60, 50, 130}}};
  for (const auto& [degrees, colour] : classes) {
    const glm::dvec2 rise = std::tan(degrees * kRadiansPerDegree) * glm::dvec2(0.6, -0.8);
    use(groundOf(
        [=](LatLon p) { return std::clamp(3000 + glm::dot(fromSummit(p), rise), 0.0, 6e3); }, 12));
    for (const double pixelMetres : {1.0, 30.0, 100.0}) {
      TerrainRequest request = mapAt(pixelMetres);
      request.size = {8, 8};
      request.camera.position.height.metres *= 8.0 / kSide;
      const Rgba drawn = draw(request, showing({.slope = true})).at(4, 4);
      for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
        EXPECT_NEAR(drawn.*channel, 0.6 * colour.*channel + 0.4 * 255, 2)
            << degrees << "° at " << pixelMetres;
      }
      // The legend warns when the data has more to show.
      EXPECT_EQ(slopeAveragingMetres(*frame_.snapshot).has_value(), pixelMetres == 100);
    }
  }
}

TEST(Wave, EasesOutAndFadesWithinItsLife) {
  for (const Pulse::Form form : {Pulse::Form::kDisc, Pulse::Form::kRing}) {
    const auto at = [&](double share) {
      return waveOf({.form = form, .age = share * Pulse::kLife});
    };
    EXPECT_EQ(at(0).strength, 0);
    EXPECT_EQ(at(0.3).strength, 1);
    EXPECT_LT(at(0.98).strength, 0.02);
    EXPECT_EQ(at(1).strength, 0);
    EXPECT_NEAR(at(0.99).front, 1, 0.001);
    EXPECT_GT(at(0.2).front - at(0.1).front, at(0.5).front - at(0.4).front);
  }
}

TEST_F(Aids, APulseReachesTheSameShareOfThePictureAtAnyScale) {
  use(groundOf([](LatLon) { return 0.0; }, 0, kGrey));
  Picture picture = kOnMagenta;
  for (const double pixelMetres : {1.0, 1000.0}) {
    for (const Pulse::Form form : {Pulse::Form::kDisc, Pulse::Form::kRing}) {
      picture.pulses = {{kSummit, {}, form, false, scene::Seconds(2)}};
      const Image image = draw(mapAt(pixelMetres), picture);
      const auto row = image.row(kSide / 2).subspan(kSide / 2);
      const auto front =
          static_cast<int>(std::ranges::max_element(row, {}, &Rgba::g) - row.begin());
      EXPECT_NEAR(front + 0.5, 0.36 * kSide * waveOf(picture.pulses[0]).front, 1);
      EXPECT_EQ(row[front + 3], kGrey);
      EXPECT_EQ(row[0] == kGrey, form == Pulse::Form::kRing);
    }
  }
}

TEST_F(Aids, APulseLightsContoursWarmAboveAndCoolBelow) {
  use(groundOf([](LatLon place) { return std::clamp(1010 + fromSummit(place).x / 3, 0.0, 2e3); },
               12, kGrey));
  Picture picture = kOnMagenta;
  picture.pulses = {{kSummit, {}, Pulse::Form::kDisc, true, scene::Seconds(2)}};
  for (const Quality quality : {Quality::kLow, Quality::kHigh}) {
    picture.quality = quality;
    const Image image = draw(mapAt(3), picture);
    // The index contours at 1,050 and 950 m.
    const Rgba above = image.at(kSide / 2 + 40, kSide / 2),
               below = image.at(kSide / 2 - 60, kSide / 2);
    EXPECT_TRUE(above.r > 230 && above.b < 130) << int{above.r} << " " << int{above.b};
    EXPECT_TRUE(below.b > 230 && below.r < 130) << int{below.b} << " " << int{below.r};
    EXPECT_LT(image.at(kSide / 2 + 15, kSide / 2).b, 128);
  }
}

TEST_F(Aids, SixteenPulsesShowAtOnceAndFollowTheirEntities) {
  use(groundOf([](LatLon) { return 0.0; }, 0, kGrey));
  const TerrainRequest request = mapAt(10);
  const View view = viewOf(request.camera, request.size);
  std::vector<scene::ItemPtr> items;
  Picture picture = kOnMagenta;
  const auto spot = [](int i) { return glm::ivec2(40, 40) + 80 * glm::ivec2(i % 4, i / 4); };
  for (int i = 0; i < 16; ++i) {
    const LatLon place = kWgs84.toGeodetic(view.rayThrough(spot(i)).at(1000)).place;
    const scene::Item item{.id = scene::newId(), .position = {place}};
    picture.pulses.push_back(
        {latLon(0, 0), item.id, Pulse::Form::kDisc, true, scene::Seconds(0.2)});
    items.push_back(std::make_shared<scene::Item>(item));
  }
  picture.scene = std::make_shared<scene::Scene>(
      scene::Scene{.layers = {{.id = scene::newId(),
                               .items = std::make_shared<std::vector<scene::ItemPtr>>(items)}}});
  const Image image = draw(request, picture);
  for (int i = 0; i < 16; ++i) {
    EXPECT_LT(image.at(spot(i).x - 14, spot(i).y).r, 110) << i;
    EXPECT_EQ(image.at(spot(i).x - 39, spot(i).y - 39), kGrey) << i;
  }
}

}  // namespace
}  // namespace tellurion
