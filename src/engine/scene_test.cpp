#include "engine/info_job.h"
#include "engine/open_scene.h"
#include "engine/scene_camera.h"
#include "engine/test_inputs.h"
#include "scene/scene_file.h"
#include "terrain/view.h"

namespace tellurion {
namespace {

using scene::Scene;
using testing::ElementsAre;
using testing::HasSubstr;

class Scenes : public InputTest {
 protected:
  std::string dem(const char* name, double height, int coarseness = 1, double west = 11) {
    const double step = 0.001 * coarseness;
    return writeRaster(folder / name, {.transform = {{west, step, 0, 48.2, 0, -step}},
                                       .value = [=](int, int, int) { return height; }});
  }
  std::string points(const char* name) {
    const std::string text =
        R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":"Hut"},"geometry":{"type":"Point","coordinates":[11.5,48.4]}}]})";
    return writeText(folder / name, text);
  }
  Scene sceneOf(const std::vector<std::string>& inputs) {
    return valueOf(sceneOfInputs(inputs, options, warn));
  }
  World worldOf(const Scene& scene, const World* earlier = nullptr) {
    return valueOf(worldOfScene(scene, {.builtInEarth = false}, warn, earlier));
  }
  OpenedScene opened(const std::vector<std::string>& inputs, Purpose purpose = Purpose::kDrawing) {
    return valueOf(openScene(inputs, options, purpose, warn));
  }
  std::string save(const Scene& scene) {
    EXPECT_TRUE(scene::saveScene(scene, folder / "plan.tellurion"));
    return folder / "plan.tellurion";
  }

  WarningSink warn = [this](const std::string& text) { warnings.push_back(text); };
};

TEST_F(Scenes, SetTheOrderOfElevationWhereLooseInputsHaveTheFinestOnTop) {
  const std::vector inputs{dem("fine.tif", 100), dem("coarse.tif", 200, 4)};
  EXPECT_EQ(heightAt(opened(inputs).world, cell(20, 20)), 100);
  EXPECT_EQ(heightAt(worldOf(opened(inputs, Purpose::kEditing).scene), cell(20, 20)), 100);

  Scene scene = sceneOf(inputs);
  EXPECT_EQ(heightAt(worldOf(scene), cell(20, 20)), 200);
  EXPECT_EQ(heightAt(open({save(scene)}), cell(20, 20)), 200);
  EXPECT_EQ(heightAt(opened({save(scene)}).world, cell(20, 20)), 200);
  scene.layers[1].visible = false;
  const World world = open({save(scene)});
  EXPECT_EQ(heightAt(world, cell(20, 20)), 100);
  EXPECT_TRUE(isInput(world, inputs[1]));
  EXPECT_TRUE(isInput(world, folder / "plan.tellurion"));
}

TEST_F(Scenes, LeaveTheFinestOnTopWithinAFolder) {
  std::filesystem::create_directory(folder / "dems");
  dem("dems/a.tif", 100);
  dem("dems/b.tif", 200, 4);
  EXPECT_EQ(heightAt(worldOf(sceneOf({dem("under.tif", 7), folder / "dems"})), cell(20, 20)), 100);
}

TEST_F(Scenes, HoldAbsolutePathsAlsoForPartsOfFiles) {
  const std::string file = std::filesystem::canonical(dem("dem.tif", 5));
  const std::string relative = std::filesystem::relative(file);
  const Scene scene = sceneOf({relative, "GTIFF_DIR:1:" + relative});
  EXPECT_EQ(scene.layers[0].map, file);
  EXPECT_EQ(valueOf(scene::loadScene(save(scene))).layers[1].map, "GTIFF_DIR:1:" + file);
}

TEST_F(Scenes, KeepTheOptionsThatTheirMapsWereOpenedWith) {
  const std::string feet = dem("feet.tif", 1000);
  options.metresPerVerticalUnit = 0.3048;
  const Scene scene = sceneOf({"opacity=50%:levels=2-:" + feet});
  EXPECT_EQ(scene.layers[0].map, "vertical-unit=ft:levels=2-:" + feet);
  EXPECT_EQ(scene.layers[0].name, "feet.tif");
  EXPECT_EQ(scene.layers[0].opacity, 0.5);
  options.metresPerVerticalUnit = 0.1;
  EXPECT_NEAR(heightAt(open({save(scene)}), cell(20, 20)), 304.8, 1e-3);
}

TEST_F(Scenes, MosaicAdjacentRastersAndOpenWithoutAMissingOne) {
  const Scene scene = sceneOf({dem("west.tif", 1), dem("east.tif", 2, 1, 11.064)});
  EXPECT_EQ(worldOf(scene).inputs.at(0).files, 2);
  std::filesystem::remove(folder / "east.tif");
  const World world = opened({save(scene)}, Purpose::kEditing).world;
  EXPECT_EQ(heightAt(world, cell(20, 20)), 1);
  ASSERT_EQ(world.unopened.size(), 1);
  EXPECT_EQ(world.unopened[0].first, scene.layers[1].id);
  EXPECT_THAT(refusal(save(scene)), HasSubstr("east.tif"));
  EXPECT_FALSE(
      openScene(std::vector<std::string>{folder / "east.tif"}, options, Purpose::kEditing, warn));
}

TEST_F(Scenes, ReuseWhatIsOpenAndMultiplyOpacities) {
  const Scene first{.layers = {{.id = scene::newId(),
                                .children = sceneOf({"map:" + points("huts.geojson")}).layers}}};
  const World earlier = worldOf(first);
  Scene faded = first;
  faded.layers[0].name = "Renamed";
  EXPECT_TRUE(haveSameMaps(first, faded));
  faded.layers[0].opacity = 0.5;
  EXPECT_FALSE(haveSameMaps(first, faded));
  std::filesystem::remove(folder / "huts.geojson");
  const World later = worldOf(faded, &earlier);
  EXPECT_EQ(later.maps, earlier.maps);
  EXPECT_NE(later.opened.at(0).imagery, earlier.opened.at(0).imagery);
}

TEST_F(Scenes, ImportExchangeFilesUnlessTheyAreMarkedAsMaps) {
  const std::string huts = points("huts.geojson");
  const auto [scene, world] = opened({huts});
  EXPECT_EQ(countItems(scene), 1);
  EXPECT_TRUE(world.inputs.empty());
  EXPECT_TRUE(isInput(world, huts));
  EXPECT_EQ(opened({"map:" + huts}).world.inputs.size(), 1);
  EXPECT_EQ(open({huts}).inputs.size(), 1);

  const std::string plan = save(scene);
  EXPECT_EQ(countItems(sceneOf({plan, plan})), 2);
  const InputReport report = valueOf(describeInput(plan, options, warn));
  EXPECT_EQ(report.kind, "scene");
  EXPECT_EQ(report.bounds, (Bounds{11.5, 48.4, 11.5, 48.4}));
}

TEST_F(Scenes, DoNotFollowTheirLinksToTheWeb) {
  const std::string plan = save(sceneOf({"https://tiles.invalid/{z}/{x}/{y}.png?key=secret"}));
  EXPECT_FALSE(sceneOf({plan}).layers.at(0).visible);
  EXPECT_THAT(warnings,
              ElementsAre(testing::AllOf(HasSubstr("tiles.invalid"), Not(HasSubstr("secret")))));
}

TEST_F(Scenes, OpenOnTheirCameraOrElseFrameItemsAndMaps) {
  auto [scene, world] = opened({dem("dem.tif", 0), points("huts.geojson")});
  const glm::ivec2 size(800, 600);
  const View view = viewOf(valueOf(resolveCamera(world, scene, {}, {}, size)), size, kWgs84);
  for (const LatLon place : {cell(0, 47), latLon(48.4, 11.5)}) {
    const glm::dvec2 pixel = view.project(kWgs84.toEcef({place, EllipsoidHeight(47)})).value();
    EXPECT_TRUE(pixel.x > 0 && pixel.x < 800 && pixel.y > 0 && pixel.y < 600);
    EXPECT_GT(std::abs(pixel.x - 400), 100);
  }
  scene.settings.camera = Camera{{latLon(1, 2), EllipsoidHeight(3000)}, Degrees(40)};
  EXPECT_EQ(valueOf(resolveCamera(world, scene, {}, {}, size)), scene.settings.camera);
  EXPECT_NEAR(
      valueOf(resolveCamera(world, scene, {}, {.at = cell(5, 5)}, size)).position.place.lat.degrees,
      48.2, 0.01);
}

}  // namespace
}  // namespace tellurion
