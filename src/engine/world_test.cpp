// Opening inputs, and the heights and cameras that follow from them.
#include "engine/world.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "engine/camera_request.h"
#include "engine/example.h"
#include "engine/height_job.h"
#include "engine/info_job.h"
#include "engine/test_inputs.h"
#include "scene/scene_file.h"
#include "terrain/view.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

constexpr glm::ivec2 kSize{1280, 720};
constexpr LatLon kInside = latLon(48.18, 11.03);

auto level(double metres) {
  return [=](int, int, int) { return metres; };
}

class Worlds : public InputTest {
 protected:
  Worlds() { options.builtInEarth = true; }

  std::string plain(const char* name, double metres, double cellDegrees = 0.001) {
    return writeRaster(folder / name, {.transform{{11, cellDegrees, 0, 48.2, 0, -cellDegrees}},
                                       .value = level(metres)});
  }

  static PointHeight heightAt(const World& world, LatLon place) {
    return valueOf(heightsAt(world, {&place, 1})).at(0);
  }

  std::string tile(const fs::path& root, std::array<int, 3> colour) {
    writeRaster(root / "0/0/0.png", {.width = 256,
                                     .height = 256,
                                     .bands = 3,
                                     .type = "Byte",
                                     .crs = "",
                                     .transform = {},
                                     .value = [=](int, int, int band) { return colour[band]; }});
    return root;
  }
};

TEST_F(Worlds, TheFinestElevationIsOnTopInAnyOrder) {
  const std::string fine = plain("fine.tif", 510);
  const std::string coarse = plain("coarse.tif", 490, 0.002);
  for (const World& world : {open({fine, coarse}), open({coarse, fine})}) {
    const std::vector<LatLon> places{latLon(48.12, 11.1), latLon(0, 0), kInside};
    const auto points = valueOf(heightsAt(world, places));
    EXPECT_EQ(points[0].ground->source, coarse);
    EXPECT_TRUE(points[1].ground->builtIn);
    EXPECT_NEAR(points[1].aboveEllipsoid.metres - points[1].ground->height.metres, 17.16, 0.01);
    EXPECT_EQ(points[2].ground->source, fine);
    EXPECT_NEAR(points[2].ground->height.metres, 510, 1e-3);
  }
}

TEST_F(Worlds, HeightsInterpolateAcrossFilesAndAGapInThemIsNoVoid) {
  const auto piece = [&](const char* name, double west, double north, double metres) {
    return writeRaster(folder / name,
                       {.transform{{west, 0.001, 0, north, 0, -0.001}}, .value = level(metres)});
  };
  const World world = open({piece("a.tif", 11, 48.2, 500), piece("b.tif", 11.064, 48.2, 520),
                            piece("c.tif", 11, 48.152, 500)});
  EXPECT_NEAR(heightAt(world, latLon(48.18, 11.06425)).ground->height.metres, 515, 1e-3);
  const PointHeight gap = heightAt(world, latLon(48.13, 11.1));
  ASSERT_TRUE(gap.ground);
  EXPECT_TRUE(gap.ground->builtIn);
  const TileKey key = tileAt(gap.place, 15);
  EXPECT_EQ(world.layers->elevation(key, Fidelity::kExact, {})->flags.at(132, 132), kBuiltInGround);
}

TEST_F(Worlds, LaterImageryIsOnTopWithinItsLevels) {
  const auto grey = [&](const char* name, int value) {
    return writeRaster(folder / name, {.type = "Byte", .value = level(value)});
  };
  const World world = open({grey("under.tif", 40), "levels=14-15:" + grey("over.tif", 200)});
  const auto middleOf = [&](TileKey key) {
    return world.layers->imagery(key, Fidelity::kExact, {})->colours.at(132, 132).g;
  };
  const TileKey key{14, 8694, 5683};
  EXPECT_EQ(middleOf(key), 200);
  EXPECT_EQ(middleOf(key.parent()), 40);
}

TEST_F(Worlds, AFolderOfTileFoldersOpensThemAll) {
  tile(folder / "tiles/heights", {130, 0, 0});
  tile(folder / "tiles/photo", {30, 200, 90});
  const InputReport report = valueOf(describeInput(folder / "tiles", {}, {}));
  ASSERT_EQ(report.layers.size(), 2U);
  EXPECT_EQ(report.kind, "mixed");
  EXPECT_EQ(report.layers[0].kind, "terrarium");
  EXPECT_EQ(report.layers[1].kind, "imagery");
  const World stated = open({"terrain-rgb:" + tile(folder / "rgb", {1, 150, 0})});
  EXPECT_NEAR(heightAt(stated, kInside).ground->height.metres, 393.6, 0.01);
}

TEST_F(Worlds, FeetDoNotPassAsMetres) {
  // Bavaria at 500 m is 1640 feet high.
  EXPECT_THAT(errorOf(tryOpen({plain("high.tif", 12000)})).message,
              HasSubstr("--vertical-unit ft"));
  const std::string wide = writeRaster(
      folder / "wide.tif", {.transform{{11, 0.015, 0, 48.9, 0, -0.015}}, .value = level(1500)});
  EXPECT_THAT(errorOf(tryOpen({wide})).message, HasSubstr("--vertical-unit ft"));
  EXPECT_NEAR(
      heightAt(open({"vertical-unit=ft:" + wide}), latLon(48.5, 11.5)).ground->height.metres, 457.2,
      1e-3);
  open({plain("metres.tif", 500)});
  EXPECT_THAT(warnings, ElementsAre());

  const std::string small = plain("small.tif", 1640);
  open({small});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("--vertical-unit ft")));
  options.metresPerVerticalUnit = 1;
  open({small, wide});
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Worlds, OnlyTheRealFileInFeetIsDoubted) {
  SKIP_WITHOUT_TEST_DATA();
  options.crs = "EPSG:4326";
  for (const fs::path& file : fs::directory_iterator(testData("dem"))) {
    if (file.extension() == ".raw" || file.extension() == ".bil") continue;
    EXPECT_EQ(tryOpen({file}).has_value(), file.filename() != "colorado_feet.tif") << file;
  }
  options.crs = "EPSG:27700";
  open({testData("uk/lidar"), testData("uk/terrain50"), testData("uk/hampstead_dsm_2m.tif"),
        testData("uk/lake_district_terrain50.tif")});
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Worlds, InputsAreKnownByAnyName) {
  const World world = open({plain("dems/a.asc", 500), tile(folder / "tiles", {30, 200, 90})});
  fs::create_symlink(folder / "dems/a.asc", folder / "soft.png");
  fs::create_hard_link(folder / "dems/a.asc", folder / "hard.png");
  for (const char* name : {"dems/a.asc", "dems/a.prj", "dems/../dems/a.asc", "soft.png", "hard.png",
                           "tiles/0/0/0.png", "tiles/1/0/0.png"}) {
    EXPECT_TRUE(isInput(world, folder / name)) << name;
  }
  EXPECT_FALSE(isInput(world, folder / "dems/picture.png"));
  EXPECT_FALSE(isInput(world, folder / "tiles.png"));
}

using Cameras = Worlds;

TEST_F(Cameras, HeightsCountFromTheirDatums) {
  const World world = open({plain("plain.tif", 500)});
  const auto aboveSea = [&](LatLon place, StatedHeight altitude, double exaggeration = 1) {
    const Camera camera =
        valueOf(resolveCamera(world, {.at = place, .altitude = altitude}, kSize, exaggeration));
    return world.body.geoid.toMsl(camera.position.height, place).metres;
  };
  EXPECT_NEAR(aboveSea(kInside, {900, Datum::kSeaLevel}), 900, 1e-6);
  EXPECT_NEAR(aboveSea(kInside, {2, Datum::kGround}), 502, 1e-3);
  EXPECT_NEAR(aboveSea(kInside, {2, Datum::kGround}, 3), 1502, 1e-3);
  EXPECT_NEAR(aboveSea(latLon(0, 0), {2, Datum::kGround}), 2, 1e-6);
  EXPECT_NEAR(aboveSea(latLon(0, 0), {100, Datum::kEllipsoid}), 100 - 17.16, 0.01);
}

TEST_F(Cameras, StandOnTheFillOfAVoid) {
  const auto holed = [](int x, int y, int) {
    return std::hypot(x - 30, y - 20) < 4 ? -32768 : 900;
  };
  const World world = open({writeRaster(folder / "holed.tif", {.value = holed})});
  EXPECT_FALSE(heightAt(world, kInside).ground);
  const Camera camera =
      valueOf(resolveCamera(world, {.at = kInside, .altitude{{2, Datum::kGround}}}, kSize));
  EXPECT_NEAR(world.body.geoid.toMsl(camera.position.height, kInside).metres, 902, 5);
}

TEST_F(Cameras, PutWhatTheyLookAtInTheMiddle) {
  const World world = open({plain("plain.tif", 500)});
  const Ecef target = kWgs84.toEcef({kInside, heightAt(world, kInside).aboveEllipsoid});
  const CameraRequest byRange{.lookAt = kInside, .range = 3000, .heading = Degrees(70)};
  for (const CameraRequest& request : {byRange, {.at = latLon(48, 11.2), .lookAt = kInside}}) {
    const View view = viewOf(valueOf(resolveCamera(world, request, kSize)), kSize);
    EXPECT_LT(glm::distance(*view.project(target), glm::dvec2(640, 360)), 1e-3);
    if (request.range) {
      EXPECT_NEAR(glm::distance(view.eye, target), 3000, 1e-3);
    }
  }
  EXPECT_EQ(errorOf(resolveCamera(world, {.at = kInside, .range = 1}, kSize)).kind,
            ErrorKind::kUsage);
}

TEST_F(Cameras, FrameAnyBoundsWholeAndLarge) {
  options.builtInEarth = false;
  const World world = open({});
  for (const Bounds& box : {Bounds{11, 47, 12, 48}, Bounds{-0.2, 51.5, -0.199, 51.501},
                            Bounds{170, -30, 190, -10}, Bounds{-180, -90, 180, -70}}) {
    for (const glm::ivec2 size : {kSize, glm::ivec2(400, 900)}) {
      for (const Projection projection : {Projection::kPerspective, Projection::kMap}) {
        const View view =
            viewOf(valueOf(cameraFraming(world, box, size, 1, {.projection = projection})), size);
        double farthest = 0;  // From the picture's middle, where its edge is at 1.
        for (const double lat : {box.south, box.north}) {
          for (const double share : {0.0, 0.25, 0.5, 1.0}) {
            const LatLon place = latLon(lat, std::lerp(box.west, box.east, share));
            const EllipsoidHeight ground = projection == Projection::kMap
                                               ? EllipsoidHeight()
                                               : world.body.geoid.seaLevel(place);
            const glm::dvec2 offset =
                *view.project(kWgs84.toEcef({place, ground})) / glm::dvec2(size) * 2.0 - 1.0;
            farthest = std::max({farthest, std::abs(offset.x), std::abs(offset.y)});
          }
        }
        EXPECT_NEAR(farthest, 0.9, 0.1) << box.west << " in " << size.x;
      }
    }
  }
}

TEST_F(Cameras, WithNoInputsShowTheWholeEarth) {
  const View view = viewOf(valueOf(resolveCamera(open({}), {}, kSize)), kSize);
  EXPECT_FALSE(kWgs84.intersect(view.rayThrough({640, 10})));
  EXPECT_TRUE(kWgs84.intersect(view.rayThrough({640, 60})));
}

TEST_F(Cameras, TheExampleIsSeenFromAboveItsOwnGround) {
  const World world = open({examplePath()});
  const Camera camera = valueOf(scene::loadScene(firstExamplePlan())).settings.camera.value();
  const PointHeight below = heightAt(world, camera.position.place);
  EXPECT_FALSE(below.ground->builtIn);
  EXPECT_GT(camera.position.height.metres, below.aboveEllipsoid.metres + 100);
  EXPECT_THAT(warnings, ElementsAre());
}

}  // namespace
}  // namespace tellurion
