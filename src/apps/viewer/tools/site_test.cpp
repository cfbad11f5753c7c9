#include <gmock/gmock.h>
#include <QAbstractItemView>
#include <QComboBox>
#include <QTest>

#include <fstream>

#include "apps/viewer/tools/node_grips.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/test_editing.h"
#include "assets/test_models.h"
#include "base/system.h"
#include "scene/animation.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// On the plain beside the cone, with a hut of 10 by 10 by 4 m in the middle of the view.
class Site : public Editing {
 protected:
  void SetUp() override {
    start(
        {.lookAt = latLon(46.51, 8.01), .range = 60, .heading = Degrees(0), .pitch = Degrees(-35)});
    drop(writeBox("hut.obj", {10, 10, 4}));
    settle();
    hut_ = items().at(0).id;
  }

  std::string writeBox(const char* name, glm::vec3 size) const {
    const assets::Mesh box = assets::boxMesh(size);
    std::ofstream file(folder_ / name);
    for (const assets::ModelVertex& vertex : box.vertices)
      file << fmt::format("v {} {} {}\n", -vertex.position.x, vertex.position.z, vertex.position.y);
    const std::vector<std::uint32_t>& corners = box.levels[0].indices;
    for (std::size_t i = 0; i < corners.size(); i += 3)
      file << fmt::format("f {} {} {}\n", corners[i] + 1, corners[i + 1] + 1, corners[i + 2] + 1);
    return folder_ / name;
  }

  static QPoint rounded(glm::dvec2 pixel) {
    return QPointF(pixel.x - 0.5, pixel.y - 0.5).toPoint();
  }
  const scene::Frame& hutFrame() const { return placedOn(map(), hut_)->ecefFromNode; }
  QPoint onHut(glm::dvec3 local) const {
    return rounded(viewNow(map()).project(hutFrame() * glm::dvec4(local, 1)).value());
  }
  glm::dvec3 inHut(const Ecef& point) const {
    return glm::inverse(glm::dmat3(hutFrame())) * (point - hutFrame()[3]);
  }
  scene::Node nodeOf(std::size_t index) const { return *items().at(index).node; }
  NodeGrips grips() const { return NodeGrips::of(window_->editor().canvas()).value(); }
  void dragAndSettle(QPoint from, QPoint to) {
    drag(Qt::LeftButton, from, to);
    settle();
  }
  void addLampOnRoof() {
    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    click(onHut({3, -2, 4}));
    type(Qt::Key_Escape);
  }

  scene::Id hut_;
};

TEST_F(Site, ADroppedModelIsPickedReadAndOrbited) {
  EXPECT_EQ(undoTitle(), "Add hut");
  EXPECT_LT(metresOff(items()[0].position.place, centre()), 0.2);
  type(Qt::Key_Escape);
  click(onHut({5.6, -5, 0}));
  EXPECT_TRUE(selectedNames().empty());
  const QPoint roof = onHut({4, -4, 4});
  click(roof);
  EXPECT_THAT(selectedNames(), ElementsAre("hut"));
  const Readout::Reading reading = readingAt(roof);
  EXPECT_EQ(reading.model, "hut");
  EXPECT_NEAR(reading.onModel.metres, 2004, 0.05);
  drag(Qt::RightButton, roof, roof + QPoint(80, 20));
  settle();
  EXPECT_LE((onHut({4, -4, 4}) - roof).manhattanLength(), 2);
  type(Qt::Key_Z);
  EXPECT_NEAR(glm::length(inHut(viewNow(map()).eye)), 25, 5);

  std::ofstream(folder_ / "broken.glb") << "glTF";
  drop((folder_ / "broken.glb").string());
  EXPECT_THAT(bannerText(), HasSubstr("broken.glb"));
  EXPECT_EQ(items().size(), 1U);
}

TEST_F(Site, HandlesMoveRaiseTurnAndScaleInAStepEach) {
  const QPoint to = onHut({-4, -4, 4}) + QPoint(-60, 10);
  dragAndSettle(onHut({-4, -4, 4}), to);
  EXPECT_EQ(undoTitle(), "Move hut");
  EXPECT_LE((onHut({-4, -4, 4}) - to).manhattanLength(), 2);

  const QPoint foot = onHut({});
  dragAndSettle(rounded(grips().raiser), rounded(grips().raiser) - QPoint(0, 20));
  EXPECT_NEAR(onHut({}).y(), foot.y() - 20, 2);
  // From the east round to the south.
  dragAndSettle(rounded(grips().ring[0]), rounded(grips().ring[54]));
  EXPECT_NEAR(nodeOf(0).heading.degrees, 90, 2);
  dragAndSettle(rounded(*grips().scaler), rounded(*grips().scaler) + QPoint(50, -50));
  EXPECT_NEAR(nodeOf(0).scale.z, 2, 0.05);
  for (int step = 0; step < 3; ++step) plan().undo();
  EXPECT_EQ(nodeOf(0), scene::Node{.model = nodeOf(0).model});
}

TEST_F(Site, WhatIsPlacedOnAModelMovesInItsFrameAndGoesWithIt) {
  plan().apply(editItems(*plan().scene(), {&hut_, 1},
                         [](scene::Item& item) { overwriteField(item, "node.heading_deg", 90.0); }),
               "Turn");
  settle();
  addLampOnRoof();
  EXPECT_EQ(nodeOf(1).parent, hut_);
  EXPECT_LT(glm::distance(nodeOf(1).offset, {3, -2, 7}), 0.3);
  type(Qt::Key_Escape);
  click(onHut(nodeOf(1).offset));
  EXPECT_THAT(selectedNames(), ElementsAre("Lamp 1"));
  dragAndSettle(onHut(nodeOf(1).offset), onHut({-3, 4, 7}));
  EXPECT_LT(glm::distance(nodeOf(1).offset, {-3, 4, 7}), 0.4);

  press(Qt::Key_M, Qt::ControlModifier);
  click(onHut({3, 3, 4}));
  chooseFile(writeBox("crate.obj", glm::vec3(1)));
  EXPECT_LT(glm::distance(nodeOf(2).offset, {3, 3, 4}), 0.3);

  plan().select({hut_});
  window_->activateWindow();
  waitUntil([&] { return map().hasFocus(); });
  press(Qt::Key_Delete);
  EXPECT_TRUE(items().empty());
  plan().undo();
  EXPECT_EQ(items().size(), 3U);
}

TEST_F(Site, TheInspectorEditsAnimatesAndDetachesANode) {
  addLampOnRoof();
  showDocks({"Inspector"});
  enter("node.lamp.range_m", "12 m");
  EXPECT_EQ(nodeOf(1).lamp->rangeMetres, 12);
  enter("node.lamp.intensity", "-3");
  EXPECT_EQ(nodeOf(1).lamp->intensity, 200);
  press(Qt::Key_Escape);

  QToolButton& key = part<QToolButton>("keyframe node.lamp.intensity");
  const scene::Time start = plan().time();
  key.click();
  plan().setTime(start + scene::Seconds(10));
  enter("node.lamp.intensity", "400");
  plan().setTime(start + scene::Seconds(5));
  waitUntil([&] { return field("node.lamp.intensity").text() == "300"; });
  plan().setTime(start);
  key.click();
  EXPECT_EQ(items()[1].animation->channels.at(0).keys.size(), 1U);

  settle();
  const Ecef before = placedOn(map(), items()[1].id)->origin();
  auto& parents = *part<QWidget>("node.parent").findChild<QComboBox*>();
  EXPECT_EQ(parents.currentText(), "hut");
  parents.showPopup();
  QTest::keyClick(parents.view(), Qt::Key_Home);
  QTest::keyClick(parents.view(), Qt::Key_Return);
  settle();
  EXPECT_FALSE(nodeOf(1).parent);
  EXPECT_LT(glm::distance(placedOn(map(), items()[1].id)->origin(), before), 0.01);
}

TEST_F(Site, AWalkerIsStoppedByAWallAndRidesARoof) {
  const auto eye = [this] { return inHut(viewNow(map()).eye); };
  const QPoint roof = onHut({0, 0, 4});
  const Camera above = camera();
  press(Qt::Key_W, Qt::ShiftModifier);
  click(onHut({0, -7, 0}));
  settle();
  EXPECT_NEAR(eye().z, 1.7, 0.02);
  int framesAtWall = 0;
  hold(Qt::Key_W, Qt::ShiftModifier, [&] {
    if (framesAtWall == 0 && eye().y > -5.3) framesAtWall = map().framesDrawn();
    return framesAtWall > 0 && map().framesDrawn() > framesAtWall + 3;
  });
  EXPECT_NEAR(eye().y, -5.25, 0.01);
  dragAndSettle(centre(), centre() + QPoint(100, -50));
  EXPECT_NEAR(camera().heading.degrees, 20, 0.1);
  EXPECT_NEAR(camera().pitch.degrees, 10, 0.1);

  map().navigate().jumpTo(above);
  settle();
  EXPECT_TRUE(window_->editor().toolActions().constFirst()->isChecked());
  press(Qt::Key_W, Qt::ShiftModifier);
  click(roof);
  settle();
  plan().apply(editItems(*plan().scene(), {&hut_, 1},
                         [](scene::Item& item) {
                           overwriteField(item, "node.offset_m", glm::dvec3(30, 0, 2));
                         }),
               "Move");
  settle();
  EXPECT_LT(glm::distance(eye(), {0, 0, 5.7}), 0.3);
}

TEST_F(Site, WithoutTheNightSkysDataTheMapIsHillshaded) {
  const std::filesystem::path whole = dataDirectory(), part = folder_ / "data";
  std::filesystem::create_directory(part);
  for (const auto& entry : std::filesystem::directory_iterator(whole)) {
    const std::filesystem::path name = entry.path().filename();
    if (name != "night") std::filesystem::create_symlink(entry.path(), part / name);
  }
  std::string notice;
  map().onFailure = [&](const Error& error) { notice = error.message; };
  setenv("TELLURION_DATA", part.c_str(), 1);
  plan().setTime(*scene::timeIn("2025-01-01T00:00:00Z"));
  map().restyle().light = Light::kSun;
  settle();
  setenv("TELLURION_DATA", whole.c_str(), 1);
  EXPECT_THAT(notice, HasSubstr("TELLURION_DATA"));
  EXPECT_EQ(map().picture().light, Light::kHillshade);
  EXPECT_TRUE(modelAt(map(), map().pixelAt(centre())));
}

}  // namespace
}  // namespace tellurion::viewer
