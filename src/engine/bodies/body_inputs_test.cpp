#include <gdal.h>

#include "engine/bodies/test_bodies.h"
#include "engine/open_scene.h"
#include "engine/pack_job.h"
#include "io/exchange/exchange.h"
#include "navigation/camera_frames.h"
#include "scene/measure.h"
#include "scene/motion.h"
#include "scene/scene_file.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using BodyInputs = BodyTest;

constexpr double kMarsRadius = 3'396'190, kMarsPolarRadius = 3'376'200;

std::string esriCrs(std::string_view name, double radius) {
  return fmt::format(R"(GEOGCS["GCS_{0}",DATUM["D_{0}",SPHEROID["{0}",{1},0]],)"
                     R"(PRIMEM["Reference_Meridian",0],UNIT["Degree",0.0174532925199433]])",
                     name, radius);
}

TEST_F(BodyInputs, LieOnTheBodyOfTheirCoordinateSystem) {
  const std::pair<std::string, const char*> systems[] = {
      {"IAU_2015:30100", "Moon"},
      {"IAU_2015:49900", "Mars"},
      {"IAU_2015:19900", "Mercury"},
      {"IAU_2015:29900", "Venus"},
      {"IAU_2015:99900", "Pluto"},
      {"ESRI:104903", "Moon"},
      {"ESRI:104905", "Mars"},
      {esriCrs("Moon_2000", kMoonRadius), "Moon"},
      {esriCrs("MARS", 3'394'839.8), "Mars"},
      {"+proj=longlat +R=1737400", "Moon"},
      {"+proj=longlat +R=3389500", "Mars"},
      {"+proj=longlat +R=6371000", "Earth"}};
  for (const auto& [crs, body] : systems) {
    const World world = open({writeRaster(folder / "dem.tif", {.crs = crs})});
    EXPECT_EQ(world.body.name, body) << crs;
    EXPECT_NEAR(heightAt(world, cell(10, 5)), 520, 1e-3) << crs;
  }
  EXPECT_THAT(refusal(writeRaster(folder / "odd.tif", {.crs = "+proj=longlat +R=4567000"})),
              testing::AllOf(HasSubstr("odd.tif"), HasSubstr("4567 km"), HasSubstr("body=")));
}

TEST_F(BodyInputs, TakeABodyFromAPrefixAlwaysAndFromTheOptionOnlyIfTheyDoNotSay) {
  const std::string earthly = writeRaster(folder / "earth.tif");
  const std::string silent = writeRaster(folder / "silent.tif", {.crs = ""});
  EXPECT_EQ(open({"body=moon:" + earthly}).body.name, "Moon");
  EXPECT_THAT(refusal("body=Mooon:" + earthly), HasSubstr("Mooon"));
  options.body = "MARS";
  options.crs = "EPSG:4326";
  const World mars = open({earthly, silent});
  ASSERT_EQ(mars.inputs.size(), 1U);
  EXPECT_EQ(mars.inputs[0].name, silent);
  EXPECT_EQ(valueOf(worldOn(mars, "Earth")).inputs.at(0).name, earthly);
  options.body = "Marz";
  EXPECT_THAT(refusal(earthly), HasSubstr("Marz"));
}

TEST_F(BodyInputs, StateTheirResolutionInTrueMetres) {
  const World world = open({smoothMoon(50)});
  const double mean = 50 * (1 + std::cos(kSite.lat.radians())) / 2;
  EXPECT_NEAR(world.inputs[0].resolutionMetres, mean, 0.2);
  EXPECT_NEAR(valueOf(world.layers->ground(kSite))->resolutionMetres, mean, 0.2);
}

TEST_F(BodyInputs, MayRunFrom0To360) {
  const auto whole = [&](const char* crs, double degree, double west) {
    return open({writeRaster(folder / "whole.tif",
                             {.width = 360,
                              .height = 180,
                              .crs = crs,
                              .transform = {{west * degree, degree, 0, 90 * degree, 0, -degree}},
                              .value = [](int x, int y, int) { return 10 * x + y; }})});
  };
  const auto check = [](const World& world) {
    EXPECT_NEAR(heightAt(world, latLon(44.5, -89.5)), 2745, 1e-2);
    EXPECT_NEAR(heightAt(world, latLon(-10.5, 20.5)), 300, 1e-2);
  };
  check(whole("IAU_2015:30100", 1, 0));
  check(whole("IAU_2015:30110", kLunarDegree, 0));
  check(whole("IAU_2015:30115", kLunarDegree, -180));  // About the meridian of 180°.
}

TEST_F(BodyInputs, MayCoverAPole) {
  const World world = open(
      {writeRaster(folder / "pole.tif", {.width = 201,
                                         .height = 201,
                                         .crs = "IAU_2015:30135",
                                         .transform = {{-10'050, 100, 0, 10'050, 0, -100}},
                                         .value = [](int x, int y, int) { return x + 10 * y; }})});
  EXPECT_EQ(world.inputs[0].bounds.south, -90);
  EXPECT_NEAR(heightAt(world, latLon(-90, 0)), 1100, 1e-2);
  // Stereographic: 2R tan(c/2) from the pole, with longitude 0 up the map and 90° E to its right.
  const double cells = 2 * kMoonRadius * std::tan(0.1 * kRadiansPerDegree) / 100;
  EXPECT_NEAR(heightAt(world, latLon(-89.8, 0)), 1100 - 10 * cells, 1e-2);
  EXPECT_NEAR(heightAt(world, latLon(-89.8, 90)), 1100 + cells, 1e-2);
}

TEST_F(BodyInputs, MayHoldRadii) {
  const auto scaled = [&](const char* crs, double scale, double offset, double value) {
    return open({writeRaster(folder / "radii.tif", {.crs = crs,
                                                    .value = [=](int, int, int) { return value; },
                                                    .edit =
                                                        [=](void* band) {
                                                          GDALSetRasterScale(band, scale);
                                                          GDALSetRasterOffset(band, offset);
                                                        }})});
  };
  const LatLon place = cell(10, 5);
  EXPECT_NEAR(heightAt(scaled("IAU_2015:30100", 0.5, 0, 3474), place), 1737, 1e-3);
  EXPECT_NEAR(heightAt(scaled("IAU_2015:30100", 0.5, kMoonRadius, -4001), place), -2000.5, 1e-3);
  EXPECT_NEAR(heightAt(scaled("IAU_2015:30100", 1, 1737.4, 1.25), place), 1250, 1e-3);
  EXPECT_NEAR(heightAt(scaled("IAU_2015:30100", 1, 0, 1'738'000), place), 600, 1e-3);

  const double ellipsoid = 1 / std::hypot(std::cos(place.lat.radians()) / kMarsRadius,
                                          std::sin(place.lat.radians()) / kMarsPolarRadius);
  EXPECT_NEAR(heightAt(scaled("IAU_2015:49900", 1, 3'396'000, -10'000), place),
              3'386'000 - ellipsoid, 0.05);
}

TEST_F(BodyInputs, OpenFromAPdsLabel) {
  std::vector<std::int16_t> cells(std::size_t{360} * 180);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<std::int16_t>(i % 360 * 2);
  write("ldem.img", {reinterpret_cast<const std::uint8_t*>(cells.data()), 2 * cells.size()});
  const World world = open({writeText(folder / "ldem.lbl", R"(PDS_VERSION_ID = PDS3
RECORD_TYPE = FIXED_LENGTH
RECORD_BYTES = 720
FILE_RECORDS = 180
TARGET_NAME = MOON
^IMAGE = "ldem.img"
OBJECT = IMAGE
  LINES = 180
  LINE_SAMPLES = 360
  SAMPLE_TYPE = LSB_INTEGER
  SAMPLE_BITS = 16
  SCALING_FACTOR = 0.5
  OFFSET = 1737400.
END_OBJECT = IMAGE
OBJECT = IMAGE_MAP_PROJECTION
  MAP_PROJECTION_TYPE = "SIMPLE CYLINDRICAL"
  A_AXIS_RADIUS = 1737.4 <km>
  B_AXIS_RADIUS = 1737.4 <km>
  C_AXIS_RADIUS = 1737.4 <km>
  CENTER_LATITUDE = 0 <deg>
  CENTER_LONGITUDE = 180 <deg>
  MAP_SCALE = 30.323350424 <km/pix>
  LINE_PROJECTION_OFFSET = 89.5 <pix>
  SAMPLE_PROJECTION_OFFSET = 179.5 <pix>
END_OBJECT = IMAGE_MAP_PROJECTION
END
)")});
  EXPECT_EQ(world.body.name, "Moon");
  EXPECT_NEAR(heightAt(world, latLon(10, -89.5)), 270, 1e-2);
}

TEST_F(BodyInputs, GivePlanetographicMapsPlanetocentricLatitudes) {
  const double ratio = std::pow(kMarsPolarRadius / kMarsRadius, 2);
  const LatLon place{Latitude::fromRadians(std::atan(ratio * std::tan(cell(10, 5).lat.radians()))),
                     cell(10, 5).lon};
  const std::string crs =
      "GEOGCS[\"Mars planetographic\",DATUM[\"D_Mars\",SPHEROID[\"Mars\","
      "3396190,169.894447223612]],PRIMEM[\"Reference_Meridian\",0],"
      "UNIT[\"Degree\",0.0174532925199433]]";
  EXPECT_NEAR(heightAt(open({writeRaster(folder / "dem.tif", {.crs = crs})}), place), 520, 1e-2);

  // These two a GeoTIFF cannot state.
  const std::string silent = writeRaster(folder / "silent.tif", {.crs = ""});
  EXPECT_NEAR(heightAt(open({"crs=IAU_2015:49902:" + silent}), cell(10, 5)), 520, 1e-2);
  EXPECT_NEAR(
      heightAt(open({"crs=IAU_2015:49901:" + silent}), {place.lat, Longitude(-place.lon.degrees)}),
      520, 1e-2);
}

TEST_F(BodyInputs, OnSeveralBodiesStayApart) {
  options.builtInEarth = true;
  const std::string earthly = writeRaster(folder / "earth.tif");
  const World moon = open({smoothMoon(50), earthly});
  EXPECT_EQ(moon.body.ellipsoid, kMoon);
  EXPECT_EQ(heightAt(moon, kSite), -2000);
  EXPECT_EQ(heightAt(moon, cell(10, 5)), 0);
  EXPECT_FALSE(valueOf(moon.layers->ground(latLon(0, -30)))->sea);
  EXPECT_EQ(moon.body.geoid.seaLevel(kSite).metres, 0);
  EXPECT_THAT(moon.layers->credits(std::array{TileKey{}}), testing::IsEmpty());
  EXPECT_TRUE(isInput(moon, earthly));

  const World earth = valueOf(worldOn(moon, "earth"));
  EXPECT_NEAR(heightAt(earth, cell(10, 5)), 520, 1e-3);
  EXPECT_TRUE(valueOf(earth.layers->ground(kSite))->builtIn);
  EXPECT_EQ(valueOf(worldOn(earth, "Moon")).layers, moon.layers);
  EXPECT_THAT(errorOf(checkOneBody(moon, options)).message, HasSubstr("earth.tif"));
  EXPECT_TRUE(checkOneBody(moon, {.body = "Moon"}));
}

TEST_F(BodyInputs, KeepTheirBodyInAPack) {
  const std::string dem = lunarDem("dem.tif", 50, [](double east, double) { return east / 10; });
  for (const char* name : {"moon.pack", "moon.mbtiles"}) {
    valueOf(runPack({.inputs = {dem}, .output = folder / name}, warn));
    const World packed = open({folder / name});
    EXPECT_EQ(packed.body.name, "Moon") << name;
    EXPECT_NEAR(heightAt(packed, onMoon(3000, 90)), 300, 0.2) << name;
  }
  EXPECT_DOUBLE_EQ(open({folder / "moon.pack"}).inputs[0].resolutionMetres,
                   open({dem}).inputs[0].resolutionMetres);
}

TEST_F(BodyInputs, MakeTheHomeOfAScene) {
  const std::string points = writeText(folder / "points.csv", "name,lat,lon\nLander,20,30\n");
  const std::vector inputs{points, smoothMoon(50)};
  const OpenedScene opened = valueOf(openScene(inputs, options, Purpose::kEditing, warn));
  EXPECT_EQ(opened.scene.settings.home, (scene::Home{"Moon", kMoon}));
  const std::vector<std::string> saved{folder / "plan.tellurion"};
  ASSERT_TRUE(scene::saveScene(opened.scene, saved[0]));
  EXPECT_EQ(heightAt(open(saved), kSite), -2000);

  options.body = "Mars";
  const OpenedScene away = valueOf(openScene(saved, options, Purpose::kDrawing, warn));
  EXPECT_EQ(away.world.body.name, "Mars");
  EXPECT_EQ(away.scene.settings.home.name, "Moon");
  EXPECT_THAT(errorOf(exportFile(away.scene, folder / "plan.kml", {}, warn)).message,
              HasSubstr("Moon"));
}

TEST_F(BodyInputs, OnAnUnknownBodyLeaveTheRestOfASceneOpen) {
  valueOf(runPack({.inputs = {writeRaster(folder / "a.tif")}, .output = folder / "a.pack"}, warn));
  const scene::Scene plan{
      .layers = {{.id = scene::newId(), .map = writeRaster(folder / "b.tif")},
                 {.id = scene::newId(), .map = "body=Vulcan:" + (folder / "a.pack").string()}}};
  const World world = valueOf(worldOfScene(plan, options, warn));
  EXPECT_EQ(world.inputs.size(), 1U);
  ASSERT_EQ(world.unopened.size(), 1U);
  EXPECT_EQ(world.unopened[0].first, plan.layers[1].id);
  EXPECT_THAT(world.unopened[0].second.message, HasSubstr("Vulcan"));
}

TEST(ItemsOnTheMoon, MoveAndMeasureWithItsRadius) {
  const scene::Scene plan{.settings = {.home = {"Moon", kMoon}}};
  const scene::Item rover{.motion = scene::Motion{.metresPerSecond = 2, .course = Degrees(90)}};
  EXPECT_NEAR(positionAt(plan, rover, scene::Time(scene::Seconds(kLunarDegree))).place.lon.degrees,
              2, 1e-9);
  const scene::Item ring{.shape = scene::Shape(scene::Ring{.outerMetres = kMoonRadius})};
  const scene::Measures measures = measuresOf(plan, ring, {});
  const double girth = 2 * std::numbers::pi * kMoonRadius;
  EXPECT_NEAR(measures.area / (girth * kMoonRadius * (1 - std::cos(1))), 1, 1e-5);
  EXPECT_NEAR(measures.perimeter / (girth * std::sin(1)), 1, 1e-5);
}

class CameraFrames : public testing::Test {
 protected:
  // Its eye from the Earth's centre, and its axes, among the stars.
  std::pair<glm::dvec3, glm::dmat3> inSpace(const Camera& camera) const {
    const astro::CelestialBody& body = *valueOf(system->find(camera.body));
    const glm::dmat3 turn = system->orientationOf(body, time).matrix;
    const auto centre = system->stateOf(body, *valueOf(system->find("Earth")), astro::ttOf(time));
    return {valueOf(centre).position.xyz + turn * body.ellipsoid.toEcef(camera.position),
            turn * ecefFromView(camera)};
  }

  std::shared_ptr<const astro::SolarSystem> system = valueOf(astro::SolarSystem::builtIn());
  astro::Utc time{std::chrono::duration<double>(1.75e9)};
};

TEST_F(CameraFrames, ChangeWithoutChangingTheView) {
  const Camera camera{.position = {kSite, EllipsoidHeight(2e7)},
                      .heading = Degrees(40),
                      .pitch = Degrees(-25),
                      .roll = Degrees(10),
                      .body = "Earth"};
  const auto [eye, axes] = inSpace(camera);
  for (const char* body : {"Moon", "Mars", "Io"}) {
    const Camera moved = valueOf(inFrameOf(*system, camera, "", body, time));
    EXPECT_EQ(moved.body, body);
    const auto [movedEye, movedAxes] = inSpace(moved);
    EXPECT_LT(glm::distance(movedEye, eye), 0.01) << body;
    for (int i = 0; i < 3; ++i) EXPECT_LT(glm::distance(movedAxes[i], axes[i]), 1e-9) << body;
  }
  EXPECT_THAT(errorOf(inFrameOf(*system, camera, "", "Vulcan", time)).message, HasSubstr("Vulcan"));
}

TEST_F(CameraFrames, PassToTheMoonOnceAndComeBackLater) {
  // Longitude 0 faces the Earth.
  const auto ownerAt = [&](double metres, const char* sofar) {
    const Camera camera{.position = {{}, EllipsoidHeight(metres)}, .body = "Moon"};
    return valueOf(
        bodyFor(*system, valueOf(inFrameOf(*system, camera, "", sofar, time)), "", time));
  };
  EXPECT_EQ(ownerAt(5e7, "Earth"), "Moon");
  EXPECT_EQ(ownerAt(1.3e8, "Earth"), "Earth");
  EXPECT_EQ(ownerAt(1.3e8, "Moon"), "Moon");
  EXPECT_EQ(ownerAt(2.5e8, "Moon"), "Earth");
  EXPECT_EQ(valueOf(bodyFor(*system, {.position = {{}, EllipsoidHeight(5e4)}}, "Phobos", time)),
            "Phobos");
}

}  // namespace
}  // namespace tellurion
