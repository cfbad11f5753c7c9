// The steps of docs/tutorials/search-plan.md. With TELLURION_SCREENSHOTS naming a folder, it takes
// that page's pictures.
#include <gmock/gmock.h>
#include <QScreen>

#include "apps/viewer/tools/test_editing.h"
#include "base/system.h"
#include "engine/example.h"
#include "io/exchange/exchange.h"
#include "scene/scene_file.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using testing::IsSupersetOf;
using testing::UnorderedElementsAreArray;

constexpr LatLon kLastKnownPoint = latLon(37.5695, -105.5145);

std::vector<std::string> namesIn(const scene::Scene& scene) {
  std::vector<std::string> names;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) names.push_back(item->name);
  }
  return names;
}

class Tutorial : public Editing {
 protected:
  void SetUp() override {
    startWith({.inputs = {examplePath().string()},
               .camera = {.lookAt = kLastKnownPoint},
               .size = {480, 320}});
    showDocks();
  }

  void keys(const char* chord) {
    QTest::keySequence(handle(), QKeySequence(chord));
    settle();
  }
  void write(const char* text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
    type(Qt::Key_Return);
  }
  void clickOn(std::initializer_list<LatLon> places) {
    for (const LatLon place : places) {
      hover(pointOf(place));
      click(pointOf(place));
      settle();
    }
  }
  Item named(const std::string& name) const {
    const std::vector<Item> all = items();
    const auto found = std::ranges::find(all, name, &Item::name);
    if (found == all.end()) throw std::runtime_error("nothing is named " + name);
    return *found;
  }

  void screenshot(const char* name) {
    const QString folder = qEnvironmentVariable("TELLURION_SCREENSHOTS");
    if (folder.isEmpty()) return;
    const QDeadlineTimer painted(std::chrono::milliseconds(400));
    waitUntil([&] { return painted.hasExpired() && window_->idle(); });
    EXPECT_TRUE(
        window_->screen()->grabWindow(0).save(folder + "/tutorial-" + name + ".jpg", nullptr, 85));
  }
};

TEST_F(Tutorial, ASearchIsPlannedSavedAndHandedOver) {
  keys("Ctrl+K");
  QTest::keyClicks(QApplication::focusWidget(), "san luis");
  screenshot("search");
  write("");
  EXPECT_LT(metresOff(latLon(37.2008, -105.4239), centre()), 100);
  keys("Ctrl+K");
  write("37.5695, -105.5145");
  part<QAction>("Keep the place").trigger();
  settle();
  enter("Name", "Last known point");
  map().setFocus();
  type(Qt::Key_Escape);
  type(Qt::Key_U);
  type(Qt::Key_N);
  const auto metresAcross = [&] {
    return metresOff(groundAt(centre()).place, {0, centre().y()}) * 2;
  };
  while (metresAcross() < 7000) {
    wheel(centre(), -1);
    settle();
  }
  type(Qt::Key_I);
  EXPECT_GT(map().lastFrame().contourMetres, 0);

  const LatLon first = latLon(37.5560, -105.5300);
  type(Qt::Key_P);
  clickOn({first, latLon(37.5860, -105.5030), latLon(37.5540, -105.4990)});
  screenshot("teams");
  type(Qt::Key_Escape);
  EXPECT_LT(courseBetween(named("Search team 1").position.place, first).metres, 25);

  type(Qt::Key_C);
  clickOn({kLastKnownPoint, destination(kLastKnownPoint, {900, Degrees(90)})});
  enter("Range", "1 km");
  enter("Name", "First hour");
  const Item ring = named("First hour");
  ASSERT_TRUE(ring.as<scene::Ring>()) << "the second click is on the entity's label";
  EXPECT_EQ(ring.as<scene::Ring>()->outerMetres, 1000);
  EXPECT_EQ(ring.as<scene::Ring>()->follows, named("Last known point").id);

  const auto drawSector = [&](const char* name, std::initializer_list<LatLon> corners) {
    map().setFocus();
    type(Qt::Key_Y);
    clickOn(corners);
    type(Qt::Key_Return);
    enter("Name", name);
    EXPECT_EQ(named(name).as<scene::Drawing>()->figure.areas.at(0).outer.size(), corners.size());
  };
  drawSector("North basin", {latLon(37.5905, -105.5260), latLon(37.5925, -105.4960),
                             latLon(37.5790, -105.4900), latLon(37.5800, -105.5230)});
  drawSector("Lower valley", {latLon(37.5720, -105.5480), latLon(37.5690, -105.5280),
                              latLon(37.5510, -105.5220), latLon(37.5500, -105.5460)});
  screenshot("sectors");

  map().setFocus();
  type(Qt::Key_Escape);
  const std::vector<Item> beforeSlip = items();
  drag(Qt::LeftButton, pointOf(first), pointOf(first) + QPoint(70, 30));
  settle();
  EXPECT_NE(items(), beforeSlip);
  keys("Ctrl+Z");
  EXPECT_EQ(items(), beforeSlip);

  drop((dataDirectory() / "example" / "teams.gpx").string());
  EXPECT_EQ(named("Hasty team").track->segments.at(0).size(), 28);
  keys("F6");
  screenshot("tracks");

  keys("Ctrl+S");
  chooseFile(folder_ / "search.tellurion");
  EXPECT_FALSE(window_->isWindowModified());
  const std::vector<std::string> names =
      namesIn(valueOf(scene::loadScene(folder_ / "search.tellurion")));
  EXPECT_THAT(names,
              IsSupersetOf({"Last known point", "Search team 3", "North basin", "Ridge team"}));
  EXPECT_EQ(names.size(), 9);

  for (const char* file : {"search.kmz", "search.gpx"}) {
    // No window manager gives the focus back after a dialog.
    window_->activateWindow();
    waitUntil([&] { return window_->isActiveWindow(); });
    keys("Ctrl+E");
    chooseFile(folder_ / file);
    const auto refuse = [](const std::string& warning) { ADD_FAILURE() << warning; };
    EXPECT_THAT(namesIn(valueOf(importFile(folder_ / file, {}, refuse))),
                UnorderedElementsAreArray(names));
  }
}

}  // namespace
}  // namespace tellurion::viewer
