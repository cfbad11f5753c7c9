#include "scene/stage_picking.h"

#include <gtest/gtest.h>

#include <random>

#include "scene/footing.h"
#include "scene/node_edits.h"
#include "scene/test_hills.h"

namespace tellurion::scene {
namespace {

// A box of 2 m that rises by a metre a second.
assets::Model liftModel(bool skinned) {
  assets::Model model = assets::boxModel(glm::vec3(2));
  model.clips = {
      {"rise", 10, {{0, assets::Clip::Curve::Drives::kTranslation, {0, 10}, {{}, {0, 0, 10, 0}}}}}};
  if (skinned) {
    model.skins = {{{{0, glm::mat4(1)}}}};
    model.pieces[0].skin = 0;
    for (assets::ModelVertex& vertex : model.meshes[0].vertices) vertex.weights.x = 65535;
  }
  return withBounds(std::move(model));
}

TEST(StagePicking, MeetsTheNearestShownFaceOfTurnedScaledAndMirroredModels) {
  TestStage site;
  const ModelUse box = site.keep(assets::boxModel({2, 4, 2}));
  const Id far = site.add({.offset = {0, 30, 0}, .model = box});
  const Id near =
      site.add({.offset = {0, 10, 0}, .heading = Degrees(90), .scale = {-3, 1, 1}, .model = box});
  site.add({.offset = {0, 3, 0}, .model = box},
           {.position = {TestStage::kPlace}, .visible = false});
  const auto stage = site.at();
  const Ray north = rayOf({0, 0, 1}, {0, 1, 1});

  const ModelHit hit = castAt(*stage, north).value();
  EXPECT_EQ(hit.node->item->id, near);
  EXPECT_NEAR(hit.metres, 7, 1e-6);
  EXPECT_NEAR(glm::dot(hit.normal, north.direction), -1, 1e-9);
  EXPECT_FALSE(castAt(*stage, north, 6.9));
  EXPECT_FALSE(castAt(*stage, rayOf({2.01, 0, 1}, {2.01, 1, 1})));
  const auto isFar = [&](const PlacedNode& node) { return node.item->id == far; };
  EXPECT_NEAR(castAt(*stage, north, 100, isFar).value().metres, 28, 1e-6);
  // From within the near one, whose inside is not drawn.
  EXPECT_NEAR(castAt(*stage, rayOf({0, 10, 1}, {0, 11, 1})).value().metres, 18, 1e-6);
}

TEST(StagePicking, FollowsClipsAndSkins) {
  for (const bool skinned : {false, true}) {
    TestStage site;
    site.add({.model = site.keep(liftModel(skinned))});
    const auto stage = site.at(Seconds(4));
    EXPECT_NEAR(castAt(*stage, rayOf({0, 0, 20}, {})).value().metres, 14, 1e-5);
    EXPECT_FALSE(castAt(*stage, rayOf({0, -9, 1}, {0, 0, 1})));
    EXPECT_NEAR(extentOf(*stage, stage->nodes[0]).low.z, 4, 1e-5);
    EXPECT_EQ(trianglesNear(*stage, TestStage::ecefOf({0, 0, 5}), 2).size(), 12U);
    EXPECT_TRUE(trianglesNear(*stage, TestStage::ecefOf({}), 1).empty());
  }
}

TEST(StagePicking, FindsEachCellOfALargeMeshAmongManyInstances) {
  TestStage site;
  const std::vector<Id> boxes = addHillsAndCrowd(site);
  const auto stage = site.at();
  std::mt19937 random(3);
  for (int i = 0; i < 500; ++i) {
    // Vertices are where a ray could most easily slip through.
    const auto x = static_cast<double>(1 + random() % 315),
               y = static_cast<double>(1 + random() % 315);
    EXPECT_NEAR(castAt(*stage, rayOf({x, y, 50}, {x, y, 0})).value().metres,
                50 - hillsHeightAt(x, y), 1e-4);
    const Id id = boxes[random() % boxes.size()];
    const glm::dvec3 foot = TestStage::localOf(stage->find(id)->origin());
    EXPECT_EQ(castAt(*stage, rayOf(foot + glm::dvec3(1, 1, 30), foot)).value().node->item->id, id);
  }
}

TEST(NodeEdits, ANodeIsPosedInAnotherFrameWithoutMoving) {
  TestStage site;
  const Id lift = site.add({.offset = {5, 1, 0},
                            .heading = Degrees(70),
                            .roll = Degrees(10),
                            .scale = glm::dvec3(2),
                            .model = site.keep(liftModel(false))});
  const Node loose{
      .offset = {1, 2, 3}, .heading = Degrees(-20), .pitch = Degrees(35), .scale = {-1, 2, 3}};
  const Id before = site.add(loose);
  auto stage = site.at(Seconds(3));
  EXPECT_EQ(socketFor(*stage->find(lift)->model, 0), "box");
  EXPECT_EQ(socketFor(assets::boxModel(glm::vec3(1)), 0), "");
  const Id after = site.add(posedIn(carrierFrame(*stage, *stage->find(lift), "box"),
                                    stage->find(before)->ecefFromNode, {lift, "box"}));
  stage = site.at(Seconds(3));
  for (int column = 0; column < 4; ++column) {
    EXPECT_LT(glm::distance(stage->find(after)->ecefFromNode[column],
                            stage->find(before)->ecefFromNode[column]),
              1e-5);
  }
  const Id lamp = site.add({after});
  EXPECT_EQ(withAttached(*site.scene(), {&lift, 1}), (std::vector{lift, after, lamp}));
}

TEST(NodeEdits, AnEditGivesAKeyframeOnlyToWhatHasThem) {
  constexpr const char* kHeading = "node.heading_deg";
  Item item{.node = Node{.heading = Degrees(10), .lamp = Lamp{}}};
  addKeyframe(item, kHeading, Seconds(0));
  addKeyframe(item, "node.lamp.intensity", Seconds(0));
  editAt(item, Seconds(8),
         [](Item& now) { now.node = Node{.heading = Degrees(50), .pitch = Degrees(5)}; });
  ASSERT_EQ(item.animation->channels.size(), 1U);
  EXPECT_EQ(valueAt(item.animation->channels[0], Seconds(2)), FieldValue(20.0));
  EXPECT_EQ(*item.node, (Node{.heading = Degrees(10), .pitch = Degrees(5)}));
  EXPECT_TRUE(hasKeyframeAt(item, kHeading, Seconds(8)));

  removeKeyframe(item, kHeading, Seconds(0));
  removeKeyframe(item, kHeading, Seconds(8));
  EXPECT_FALSE(item.animation);
  EXPECT_EQ(item.node->heading, Degrees(50));
}

}  // namespace
}  // namespace tellurion::scene
