#include <semaphore>

#include "api/test_support.h"
#include "apps/cli/command.h"
#include "base/system.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion::api {
namespace {

constexpr Pose kOblique{{-0.03, 20, 2500, Datum::kEllipsoid}, 10, -35, 5};
constexpr Pose kDown{{0, 20, 5000, Datum::kEllipsoid}, 0, -90, 0};

// As a host's loop does it.
class Loop {
 public:
  GlobeSetup setup() {
    return {[this] { ready_.release(); }};
  }

  void finish(std::initializer_list<View*> views) {
    while (true) {
      bool complete = true, busy = false;
      for (View* view : views) {
        const Frame frame = view->draw();
        complete &= frame.complete;
        busy |= frame.busy;
      }
      if (complete) return;
      if (!busy) ready_.acquire();
    }
  }

 private:
  std::counting_semaphore<> ready_{0};
};

int differing(const Raster<Rgba>& part, const Raster<Rgba>& whole, int left = 0, int top = 0) {
  int count = 0;
  for (int y = 0; y < part.height; ++y) {
    for (int x = 0; x < part.width; ++x) {
      const Rgba a = part.at(x, y), b = whole.at(left + x, top + y);
      count += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 24;
    }
  }
  return count;
}

TEST(Views, MakeTheCommandLinesPicture) {
  const TemporaryFolder folder;
  const std::string dem = dataDirectory() / "example/sangre-de-cristo.tif";
  ASSERT_EQ(runCommand({"render", dem, "--look-at", "37.58,-105.49", "--range", "20km", "--heading",
                        "-30", "--contours", "--size", "160x90", "-o", folder / "program.png"}),
            0);
  View view(World({dem}), {{"look-at", "37.58,-105.49"},
                           {"range", "20km"},
                           {"heading", -30},
                           {"contours"},
                           {"size", "160x90"}});
  view.save(folder / "library.png");
  const Bytes expected = valueOf(readFile(folder / "program.png"));
  EXPECT_TRUE(valueOf(readFile(folder / "library.png")) == expected);
  const Image decoded = valueOf(decodeImage(expected));
  const Raster<Rgba> still = view.still();
  ASSERT_EQ(still.cells.size(), decoded.pixels.size());
  EXPECT_EQ(std::memcmp(still.cells.data(), decoded.pixels.data(), decoded.bytes()), 0);
}

TEST(Views, DrawWithoutWaitingAndSayWhenTheyAreComplete) {
  const auto slow = std::make_shared<Formula<Rgba>>([](LatLon) { return kRed; });
  Loop loop;
  View view(Globe(World::open({.imagery = {slow}}), loop.setup()), plain());
  view.setPose(kDown);
  slow->open = false;
  for (int i = 0; i < 3; ++i) {
    const Frame frame = view.draw();
    EXPECT_FALSE(frame.complete);
    EXPECT_GT(frame.tilesLoading, 0);
  }
  slow->open = true;
  slow->open.notify_all();
  loop.finish({&view});
  EXPECT_THAT(view.colours().cells, testing::Each(kRed));
}

TEST(Views, TakeAPoseAsAnglesOrVectors) {
  const World world = World::open(slopeSetup());
  View view(world, plain());
  // At 0°N 0°E, x is up, y east and z north. This looks east with its right side down.
  view.setPose({7e6, 0, 0}, {0, 2, 0}, {1, 0.5, -1});
  const Pose pose = view.pose();
  EXPECT_NEAR(pose.position.height, 7e6 - 6378137, 1e-6);
  EXPECT_NEAR(pose.heading, 90, 1e-9);
  EXPECT_NEAR(pose.pitch, 0, 1e-9);
  EXPECT_NEAR(pose.roll, 45, 1e-9);

  view.setFieldOfView(90);
  const Pixel corner = view.project({7e6, 1000, -1000}).value();  // 45° to the south.
  EXPECT_NEAR(corner.x, 48 + 48 * std::sqrt(0.5), 1e-6);
  EXPECT_NEAR(corner.y, 32 - 48 * std::sqrt(0.5), 1e-6);
  EXPECT_FALSE(view.project({7e6, -1000, 0}));

  view.lookAt({0, 20.01}, 3000, 270, -40);
  EXPECT_NEAR(world.cast(view.rayThrough({48, 32})).value().distance, 3000, 0.01);

  view.setPose({{0, 20, 0, Datum::kSeaLevel}});
  const Pose raised = view.drawComplete().pose;
  EXPECT_NEAR(raised.position.height, world.heights({{{0, 20}}}).hae[0] + 1, 0.5);
}

TEST(Views, WithAnOffCentreFrustumShowAPartOfTheCentredPicture) {
  View view(World::open(slopeSetup()), plain());
  view.setPose(kOblique);
  view.drawComplete();
  const Raster<Rgba> whole = view.colours();
  const Frustum centred = view.frustum();
  EXPECT_NEAR(centred.right, std::tan(std::numbers::pi / 6), 1e-12);

  view.resize(72, 32);
  view.setFrustum({centred.left, centred.right / 2, centred.bottom, 0});
  view.drawComplete();
  EXPECT_LE(differing(view.colours(), whole, 0, 32), 4);
  EXPECT_GT(differing(view.colours(), whole, 12, 16), 200);
  EXPECT_LE(differing(view.still(), whole, 0, 32), 4);
}

TEST(Views, InOrthographicKeepTheReliefAndOneScale) {
  const World world = World::open(slopeSetup());
  View view(world, plain());
  view.setPose({{0, 19.97, 4000, Datum::kEllipsoid}, 90, -45, 0});
  view.setFrustum({-960, 960, -400, 880, /*orthographic=*/true});
  view.drawComplete();
  const Raster<Rgba> colours = view.colours();
  const Raster<float> depth = view.depth();
  // Flat, the border would lie 35 pixels lower.
  const Pixel border = view.project(world.toEcef({0, 20})).value();
  EXPECT_EQ(colours.at(48, static_cast<int>(border.y) - 3), kBlue);
  EXPECT_EQ(colours.at(48, static_cast<int>(border.y) + 3), kRed);
  const Pixel north = view.project(world.toEcef({200 / 110'574.3, 20})).value();
  EXPECT_NEAR(border.x - north.x, 10, 0.01);
  for (const int y : {2, 30, 60}) {
    const double exact = world.cast(view.rayThrough({20.5, y + 0.5})).value().distance;
    EXPECT_NEAR(depth.at(20, y), exact, 1) << y;
  }
}

class Depth : public testing::TestWithParam<const char*> {};

TEST_P(Depth, IsMetresAheadAndInfinityInTheSky) {
  const World world = World::open(slopeSetup());
  View view(world, plain({{"quality", GetParam()}}));
  view.setPose({{0, 20, 200}, 90, 0, 0});
  view.drawComplete();
  const Raster<float> depth = view.depth();
  EXPECT_EQ(depth.at(48, 0), INFINITY);
  const double pixel = 2 * view.frustum().right / 96;
  for (const int y : {45, 63}) {
    // The ray falls, and the ground rises by 1 in 10. Four samples lie within 3/8 of a pixel.
    const double fall = (y + 0.5 - 32) * pixel, ahead = 200 / (0.1 + fall);
    EXPECT_NEAR(depth.at(10, y), ahead, GetParam() == std::string("high") ? 0.02 * ahead : 1.0);
    EXPECT_NEAR(view.pick({48, y + 0.5}).value().distance, ahead * std::hypot(1, fall), 1);
  }
  EXPECT_FALSE(view.pick({48, 0.5}));
  EXPECT_TRUE(view.depth().cells == depth.cells);
}

INSTANTIATE_TEST_SUITE_P(Views, Depth, testing::Values("low", "high"));

TEST(Views, OfOneGlobeLoadEachTileOnce) {
  const World world = World::open(slopeSetup());
  const Globe globe(world);
  const auto firstFrameOn = [](const Globe& shared, const Options& options) {
    View view(shared, plain(options));
    view.setPose(kOblique);
    return view.draw();
  };
  {
    View first(globe, plain());
    first.setPose(kOblique);
    first.drawComplete();
    EXPECT_EQ(firstFrameOn(globe, {}).tilesLoading, 0);
    EXPECT_GT(firstFrameOn(globe, {{"drain-sea"}}).tilesLoading, 0);
  }
  EXPECT_EQ(firstFrameOn(globe, {}).tilesLoading, 0);
  EXPECT_GT(firstFrameOn(Globe(world), {}).tilesLoading, 0);
}

TEST(Views, DrawnInTurnEachShowWhatTheyWouldAlone) {
  const World world = World::open(slopeSetup());
  Loop loop;
  const Globe globe(world, loop.setup());
  View near(globe, plain()), far(globe, plain({{"size", "50x70"}}));
  near.setPose(kOblique);
  far.setPose({{0.1, 20.1, 9000}, 200, -50, 0});
  loop.finish({&near, &far});
  for (View* view : {&near, &far}) {
    View alone(world, plain());
    alone.resize(view->width(), view->height());
    alone.setPose(view->pose());
    alone.drawComplete();
    EXPECT_TRUE(view->colours().cells == alone.colours().cells);
    EXPECT_TRUE(view->depth().cells == alone.depth().cells);
  }
}

TEST(Views, RefuseWhatMakesNoSenseAndGoOn) {
  const Globe globe(World::open(slopeSetup()));
  EXPECT_THAT([&] { View(globe, {{"crs", "EPSG:4326"}}); }, misused("not an option of a view"));
  EXPECT_THAT([&] { View(globe, {{"pitch", 100}}); }, misused("pitch: "));
  View view(globe, plain());
  EXPECT_THAT([&] { view.depth(); }, misused("draw()"));
  EXPECT_THAT([&] { view.resize(0, 5); }, misused("0x5"));
  EXPECT_THAT([&] { view.setPose({{}, NAN}); }, misused("angle"));
  EXPECT_THAT([&] { view.setPose({7e6, 0, 0}, {0, 1, 0}, {0, 2, 0}); }, misused("along forward"));
  EXPECT_THAT([&] { view.setFrustum({1, -1, -1, 1}); }, misused("Right must exceed left"));
  EXPECT_THAT([&] { view.setFieldOfView(180); }, misused("179"));
  EXPECT_THAT([&] { view.setTime(Time(std::chrono::duration<double>(NAN))); }, misused("time"));
  view.resize(60'000, 1);
  EXPECT_THAT([&] { view.draw(); }, refuses(ErrorKind::kInvalid, "this device draws"));
  view.resize(8, 8);
  EXPECT_TRUE(view.drawComplete().complete);
}

}  // namespace
}  // namespace tellurion::api
