#include "engine/bodies/test_bodies.h"
#include "engine/globe.h"

namespace tellurion {
namespace {

constexpr glm::ivec2 kSize(320, 240);
constexpr Rgba kRed{255, 0, 0, 255};

class BodyDrawing : public BodyTest {
 protected:
  void standOn(const std::vector<std::string>& inputs) {
    world = open(inputs);
    globe = std::move(Globe::create(world, {.warn = warn}).value());
  }

  void show(scene::Item item) {
    item.id = scene::newId();
    item.style.fill = item.style.stroke = kRed;
    item.style.width = 0;
    const scene::Layer layer{.id = scene::newId(),
                             .items = std::make_shared<const std::vector<scene::ItemPtr>>(
                                 1, std::make_shared<const scene::Item>(std::move(item)))};
    picture.scene = std::make_shared<const scene::Scene>(scene::Scene{
        .layers = {layer}, .settings = {.home = {world.body.name, world.body.ellipsoid}}});
  }

  Globe::Capture shot(const Camera& camera) {
    return valueOf(globe->capture(camera, picture, kSize));
  }

  // Each of its pixels is this wide.
  static Camera mapOf(LatLon place, double pixelMetres) {
    return {.position = {place, EllipsoidHeight(pixelMetres * kSize.x / 2)},
            .fov = Degrees(90),
            .projection = Projection::kMap};
  }

  struct Blot {
    glm::dvec2 middle{0};
    double pixels = 0;
  };
  // Of red on grey.
  static Blot blotIn(const Image& image) {
    const Rgba grey = image.at(0, image.height - 1);
    Blot blot;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const double share =
            (image.at(x, y).r - image.at(x, y).g - (grey.r - grey.g)) / (255.0 - (grey.r - grey.g));
        if (share < 0.05) continue;
        blot.middle += share * (glm::dvec2(x, y) + 0.5);
        blot.pixels += share;
      }
    }
    blot.middle /= blot.pixels;
    return blot;
  }

  World world;
  std::unique_ptr<Globe> globe;
  Picture picture{.light = Light::kFlat, .background = Rgba{0, 0, 0, 255}, .credits = false};
};

TEST_F(BodyDrawing, ARingHasItsRadiusInPixelsAndOnlyOnItsHome) {
  standOn({smoothMoon(50)});
  show({.position = {kSite}, .shape = scene::Shape(scene::Ring{.outerMetres = 4000})});
  Camera camera = mapOf(kSite, 50);
  const Blot ring = blotIn(shot(camera).image);
  EXPECT_NEAR(std::sqrt(ring.pixels / std::numbers::pi), 80, 0.5);
  EXPECT_LT(glm::distance(ring.middle, glm::dvec2(kSize) / 2.0), 0.1);

  camera.body = "Mercury";
  EXPECT_EQ(blotIn(shot(camera).image).pixels, 0);
  camera.body = "Moon";
  EXPECT_EQ(blotIn(shot(camera).image).pixels, ring.pixels);
  camera.body = "Vulcan";
  EXPECT_THAT(errorOf(globe->capture(camera, picture, kSize)).message,
              testing::HasSubstr("Vulcan"));
}

TEST_F(BodyDrawing, ContoursLieAtTheirHeights) {
  // A contour every 2 km, or 40 pixels.
  standOn({lunarDem("ramp.tif", 50, [](double, double north) { return (north + 25) / 20; })});
  const Image bare = shot(mapOf(kSite, 50)).image;
  picture.aids = {.contours = true, .contourMetres = 100};
  const Image lined = shot(mapOf(kSite, 50)).image;
  for (const int row : {40, 80, 160, 200}) {
    double sum = 0, weights = 0;
    for (int y = row - 15; y <= row + 15; ++y) {
      const double ink = std::abs(lined.at(7, y).g - bare.at(7, y).g);
      sum += ink * y;
      weights += ink;
    }
    EXPECT_NEAR(sum / weights, row, 0.25);
  }
}

TEST_F(BodyDrawing, APickFindsThePlaceAndItsHeight) {
  standOn({lunarDem("ramp.tif", 50, [](double, double north) { return north / 20 - 1000; })});
  const Camera camera =
      cameraLookingAt({kSite, EllipsoidHeight(-1000)}, 5000, {}, Degrees(-40), kMoon);
  const auto surface = shot(camera).report.surface;
  const LatLon place = onMoon(1500, 0);
  const auto hit =
      surface->pick(surface->view().project(kMoon.toEcef({place, EllipsoidHeight(-925)})).value());
  ASSERT_TRUE(hit);
  EXPECT_LT(courseBetween(hit->place, place, kMoon).metres, 1);
  EXPECT_NEAR(hit->height.metres, -925, 0.5);
}

// A mark on the ground is followed for 40 mm, in which floats at Pluto's radius would not move at
// all.
TEST_F(BodyDrawing, NothingJittersTwoMetresAbovePluto) {
  constexpr double kGround = 1500;
  const LatLon site = latLon(24.3217, 177.6543);
  standOn({writeRaster(folder / "pluto.tif", {.crs = "IAU_2015:99900",
                                              .transform = {{site.lon.degrees - 0.032, 0.001, 0,
                                                             site.lat.degrees + 0.024, 0, -0.001}},
                                              .value = [=](int, int, int) { return kGround; }})});
  const Ellipsoid pluto = world.body.ellipsoid;
  const LatLon mark = destination(site, {2, Degrees(30)}, pluto);
  show({.position = {mark}, .shape = scene::Shape(scene::Ring{.outerMetres = 0.1})});

  glm::dvec2 least(HUGE_VAL), most(-HUGE_VAL), first, last;
  for (int step = 0; step <= 20; ++step) {
    picture.time = scene::Time(scene::Seconds(1.75e9 + 3600.0 * step));
    const Camera camera{
        {destination(site, {0.002 * step, Degrees(100)}, pluto), EllipsoidHeight(kGround + 2)},
        Degrees(30),
        Degrees(-45)};
    last = blotIn(shot(camera).image).middle;
    if (step == 0) first = last;
    const glm::dvec2 miss = last - viewOf(camera, kSize, pluto)
                                       .project(pluto.toEcef({mark, EllipsoidHeight(kGround)}))
                                       .value();
    EXPECT_LT(glm::length(miss), 1) << step;
    least = glm::min(least, miss);
    most = glm::max(most, miss);
  }
  EXPECT_GT(glm::distance(first, last), 3);
  RecordProperty("jitter_pixels", fmt::format("{:.3f}", glm::distance(least, most)));
  EXPECT_LT(glm::distance(least, most), 0.1);
}

}  // namespace
}  // namespace tellurion
