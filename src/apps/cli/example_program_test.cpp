#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "apps/cli/test_program.h"
#include "engine/models/model_cache.h"
#include "scene/animation.h"
#include "scene/film.h"
#include "scene/scene_file.h"
#include "scene/stage_builder.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using scene::PlacedNode;
using testing::HasSubstr;

// The scene at one time, measured in the platform's frame.
class Moment {
 public:
  Moment(const std::shared_ptr<const scene::Scene>& scene, double seconds) {
    const scene::Time time = scene->settings.epoch + scene::Seconds(seconds);
    const auto place = [](const glm::dvec3& up, StatedHeight height) {
      return kWgs84.toEcef({placeWithNormal(up), EllipsoidHeight(height.metres)});
    };
    const auto model = [](const std::string& file) {
      return modelOf(loadModel(file, Keep::kForTheView));
    };
    stage_ = scene::StageBuilder().at(sceneAt(scene, time), time, {.place = place, .model = model});
  }

  const scene::Stage& stage() const { return *stage_; }

  glm::dvec3 pointOf(const std::string& name, const glm::dvec3& point = {}) const {
    return glm::inverse(glm::dmat4(named("Platform").ecefFromNode)) *
           glm::dvec4(named(name).ecefFromNode * glm::dvec4(point, 1), 1);
  }

  // From the lowest corner of its model down to the platform's own triangles.
  double clearanceOf(const std::string& name) const {
    glm::dvec3 lowest(HUGE_VAL);
    for (const glm::dvec3& corner : cornersOf(name)) {
      if (corner.z < lowest.z) lowest = corner;
    }
    constexpr double kAbove = 0.3;
    const glm::dvec3 from = pointOf(name, lowest) + glm::dvec3(0, 0, kAbove);
    const std::vector<glm::dvec3> corners = cornersOf("Platform");
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      glm::dvec2 where;
      double distance = 0;
      if (glm::intersectRayTriangle(from, {0, 0, -1}, corners[i], corners[i + 1], corners[i + 2],
                                    where, distance) &&
          distance > 0)
        nearest = std::min(nearest, distance);
    }
    return nearest - kAbove;
  }

 private:
  const PlacedNode& named(const std::string& name) const {
    const auto found = std::ranges::find(stage_->nodes, name,
                                         [](const PlacedNode& node) { return node.item->name; });
    return stage_->nodes.at(found - stage_->nodes.begin());
  }

  std::vector<glm::dvec3> cornersOf(const std::string& name) const {
    const assets::Model& model = *named(name).model;
    std::vector<glm::dvec3> corners;
    for (const assets::Piece& piece : model.pieces) {
      const assets::Mesh& mesh = model.meshes[piece.mesh];
      for (const std::uint32_t index : mesh.levels[0].indices)
        corners.emplace_back(posedPoint(model, piece, mesh.vertices[index], model.restPose));
    }
    return corners;
  }

  std::shared_ptr<const scene::Stage> stage_;
};

void expectTheFacts(const std::shared_ptr<const scene::Scene>& scene) {
  EXPECT_EQ(lengthOf(*scene->settings.film).count(), 90);
  const Moment opening(scene, 0);
  int omniLights = 0;
  for (const PlacedNode& node : opening.stage().nodes) {
    omniLights += node.node().lamp && node.node().lamp->kind == scene::Lamp::Kind::kOmni;
    ASSERT_EQ(node.model != nullptr, node.node().model != nullptr) << node.item->name;
  }
  EXPECT_EQ(omniLights, 125);

  EXPECT_GT(Moment(scene, 37).clearanceOf("Helicopter"), 1);
  const Moment evening(scene, 50);
  for (const char* name : {"Helicopter", "Load", "Crew 1"})
    EXPECT_NEAR(evening.clearanceOf(name), 0, 0.05) << name;

  for (const double seconds : {16.0, 25.1, 36.6, 44.3}) {
    SCOPED_TRACE(seconds);
    const Moment moment(scene, seconds);
    const glm::dvec3 tip = moment.pointOf("Boom", {0, 38, 0}), load = moment.pointOf("Load");
    EXPECT_LT(glm::length(glm::dvec2(tip - load)), 0.01);
    EXPECT_GT(tip.z, load.z + 3);
    EXPECT_NEAR(moment.pointOf("Rope", {0, 1, 0}).z, load.z + 1.4, 0.01);
    EXPECT_LT(glm::distance(moment.pointOf("Pendants", {0, 1, 0}), tip), 0.05);
  }
  const Moment lift(scene, 16);
  EXPECT_LT(glm::distance(lift.pointOf("Load"), lift.pointOf("Load on deck")), 0.6);
  EXPECT_NE(lift.pointOf("Vessel").z, opening.pointOf("Vessel").z);

  EXPECT_GT(evening.pointOf("Lifeboat on its falls").z, 20);
  const Moment ending(scene, 90);
  EXPECT_NEAR(ending.pointOf("Lifeboat").z, 0, 4);
  EXPECT_GT(glm::length(ending.pointOf("Lifeboat")), 80);
  EXPECT_GT(glm::length(ending.pointOf("Helicopter")), 250);
}

using ExampleProgram = ProgramTest;

TEST_F(ExampleProgram, MakesTheOffshoreIncidentOnceAndDrawsIt) {
  environment = {"XDG_CACHE_HOME=" + (folder / "cache").string()};
  EXPECT_THAT(refusal(2, {"example", "onshore"}), HasSubstr("offshore"));

  const Outcome drawn = run({"example", "offshore", "--time", "+70s", "--size", "96x54",
                             "--no-credits", "-o", "fire.png"});
  ASSERT_EQ(drawn.status, 0) << drawn.err;
  EXPECT_THAT(drawn.out + drawn.err, HasSubstr("All 12 are aboard."));
  const Image picture = valueOf(decodeImage(valueOf(readFile(folder / "fire.png"))));
  int fiery = 0;
  for (int y = 0; y < 54; ++y) {
    for (int x = 0; x < 96; ++x) fiery += picture.at(x, y).r > picture.at(x, y).b + 60;
  }
  EXPECT_GT(fiery, 30);

  EXPECT_THAT(run({"example", "offshore", "-o", "rig.tellurionz"}).out, HasSubstr("1 script"));
  EXPECT_TRUE(exists(folder / "rig.tellurionz"));

  const fs::path cache = folder / "cache/tellurion/examples";
  const fs::path file = fs::directory_iterator(cache)->path() / "offshore.tellurion";
  const auto written = fs::last_write_time(file);
  EXPECT_THAT(refusal(1, {"example", "offshore"}), HasSubstr("no display"));
  EXPECT_EQ(fs::last_write_time(file), written);
  EXPECT_EQ(std::distance(fs::directory_iterator(cache), {}), 1);

  expectTheFacts(std::make_shared<const scene::Scene>(valueOf(scene::loadScene(file))));
}

}  // namespace
}  // namespace tellurion
