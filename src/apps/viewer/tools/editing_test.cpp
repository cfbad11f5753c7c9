// Edits plans in the real window, with the mouse and the keyboard.
#include <gmock/gmock.h>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/tools/canvas.h"
#include "apps/viewer/tools/test_editing.h"
#include "geo/geodesic.h"
#include "scene/edits.h"
#include "scene/laydown.h"
#include "scene/measure.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using scene::Drawing;
using scene::Item;
using scene::Ring;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Editing, EntitiesArePlacedSelectedDraggedAndRestored) {
  press(Qt::Key_P);
  settle();
  clickEach({{100, 100}, {200, 100}, {100, 200}});
  press(Qt::Key_Escape);
  settle();
  const std::vector<Item> placed = items();
  ASSERT_EQ(placed.size(), 3U);
  EXPECT_LT(metresOff(placed[1].position.place, {200, 100}), 1);

  // A trembling click selects, and moves neither the entity nor the camera.
  const Camera before = camera();
  drag(Qt::LeftButton, {100, 100}, {103, 102});
  EXPECT_THAT(selectedNames(), ElementsAre("Search team 1"));
  click({200, 100}, Qt::ShiftModifier);
  EXPECT_THAT(selectedNames(), ElementsAre("Search team 1", "Search team 2"));
  EXPECT_EQ(items(), placed);

  QTest::mousePress(handle(), Qt::LeftButton, {}, inWindow({100, 100}));
  hover({140, 150});
  EXPECT_NE(items(), placed);
  press(Qt::Key_Delete);
  press(Qt::Key_Escape);
  hover({150, 150});
  QTest::mouseRelease(handle(), Qt::LeftButton, {}, inWindow({150, 150}));
  EXPECT_EQ(items(), placed);
  EXPECT_EQ(undoTitle(), "Place Search team 3");

  settle();
  drag(Qt::LeftButton, {100, 100}, {160, 140});
  settle();
  EXPECT_EQ(camera(), before);
  const std::vector<Item> moved = items();
  EXPECT_LT(metresOff(moved[0].position.place, {160, 140}), 5);
  EXPECT_NEAR(courseBetween(moved[0].position.place, moved[1].position.place).metres,
              courseBetween(placed[0].position.place, placed[1].position.place).metres, 0.1);
  EXPECT_EQ(moved[2], placed[2]);
  EXPECT_EQ(undoTitle(), "Move 2 items");
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(items(), placed);

  settle();
  press(Qt::Key_B);
  drag(Qt::LeftButton, {60, 60}, {140, 240});
  EXPECT_THAT(selectedNames(), ElementsAre("Search team 1", "Search team 3"));

  // What is locked stays, and a drag on it pans.
  const scene::Id layer = plan().activeLayer();
  plan().apply(editLayer(*plan().scene(), layer, [](auto& each) { each.locked = true; }), "Lock");
  settle();
  press(Qt::Key_Delete);
  drag(Qt::LeftButton, {100, 100}, {160, 140});
  settle();
  EXPECT_EQ(items(), placed);
  EXPECT_NE(camera(), before);
}

TEST_F(Editing, ASectorFollowsItsEntityAndIsReshapedByItsHandles) {
  const scene::Id team = addAt({200, 200}, {.name = "Team", .symbol = "team"});
  const LatLon centre = items()[0].position.place;
  const auto toward = [&](double metres, double bearing) {
    return pointOf(destination(centre, {metres, Degrees(bearing)}));
  };
  press(Qt::Key_C, Qt::ShiftModifier);
  clickEach({{204, 203}, toward(1000, 90), toward(1000, 120)});
  settle();
  const auto ring = [&] { return *items().at(1).as<Ring>(); };
  EXPECT_THAT(selectedNames(), ElementsAre("Sector 1"));
  EXPECT_EQ(ring().follows, team);
  EXPECT_NEAR(ring().outerMetres, 1000, 20);
  EXPECT_NEAR(ring().bearing.degrees, 90, 1);
  EXPECT_NEAR(ring().sweep.degrees, 60, 3);

  const Ring drawn = ring();
  const QPoint grip = pointOf(map().picture().handles.at(0).position.place);
  hover(grip);
  EXPECT_THAT(map().picture().captions.at(0).text, HasSubstr("Range"));
  drag(Qt::LeftButton, grip, toward(1500, 90));
  EXPECT_NEAR(ring().outerMetres, 1500, 30);
  EXPECT_EQ(ring().sweep, drawn.sweep);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(ring(), drawn);
}

TEST_F(Editing, AnAreaIsDrawnHoledAndGivenVertices) {
  press(Qt::Key_Y);
  clickEach({{60, 60}, {300, 60}, {400, 100}});
  press(Qt::Key_Backspace);
  clickEach({{300, 240}, {60, 240}});
  EXPECT_TRUE(items().empty());
  press(Qt::Key_Return);
  const auto area = [&] { return items().at(0).as<Drawing>()->figure.areas.at(0); };
  ASSERT_EQ(area().outer.size(), 4U);
  EXPECT_LT(metresOff(area().outer[2].place, {300, 240}), 1);

  press(Qt::Key_H);
  clickEach({{120, 120}, {200, 120}, {360, 180}});
  press(Qt::Key_Return);
  EXPECT_THAT(part<QLabel>("hint").text().toStdString(), HasSubstr("wholly inside"));
  press(Qt::Key_Backspace);
  clickEach({{160, 180}, {120, 120}});
  EXPECT_EQ(area().holes.size(), 1U);

  settle();
  drag(Qt::LeftButton, pointOf(between(area().outer[1], area().outer[2], 0.5).place), {380, 150});
  ASSERT_EQ(area().outer.size(), 5U);
  EXPECT_LT(metresOff(area().outer[2].place, {380, 150}), 30);
  click({380, 150});
  press(Qt::Key_Delete);
  EXPECT_EQ(area().outer.size(), 4U);
  chooseFromMenuAt({60, 60}, "Remove Vertex");
  EXPECT_EQ(area().outer.size(), 3U);
}

TEST_F(Editing, MeasuringNamesItsNorthAndLeavesThePlanAlone) {
  const auto before = plan().scene();
  press(Qt::Key_M);
  clickEach({{100, 220}, {300, 120}});
  press(Qt::Key_Return);
  const Course course = courseBetween(groundAt({100, 220}).place, groundAt({300, 120}).place);
  EXPECT_EQ(part<QLabel>("figures").text().toStdString(),
            fmt::format("{:.2f} km  {:03.0f}° true", course.metres / 1000, course.bearing.degrees));
  press(Qt::Key_Escape);
  EXPECT_EQ(plan().scene(), before);
  EXPECT_EQ(map().picture().scene, before);
}

TEST_F(Editing, ItemsAreLaidOutCopiedAndPastedAtThePointer) {
  press(Qt::Key_P, Qt::ShiftModifier);
  settle();
  enter("option Name", "Post");
  enter("option Count", "3");
  clickEach({{60, 100}, {160, 100}});
  press(Qt::Key_Return);
  EXPECT_THAT(selectedNames(), ElementsAre("Post 1", "Post 2", "Post 3"));

  press(Qt::Key_C, Qt::ControlModifier);
  hover({150, 220});
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_THAT(selectedNames(), ElementsAre("Post 4", "Post 5", "Post 6"));
  EXPECT_LT(metresOff(items().at(4).position.place, {150, 220}), 1);

  QApplication::clipboard()->setText("{ not a plan");
  press(Qt::Key_V, Qt::ControlModifier);
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_Delete);
  EXPECT_EQ(undoTitle(), "Delete 6 items");
}

TEST_F(Editing, ManyItemsAreCutPastedAndDuplicatedInTurn) {
  constexpr std::size_t kMany = 25'000;
  std::vector<scene::Item> many(kMany, {.position = {kSummit}});
  for (scene::Item& item : many) item.id = scene::newId();
  window_->editor().canvas().add(scene::shared(std::move(many)), "Add");
  for (const Qt::Key key : {Qt::Key_X, Qt::Key_V, Qt::Key_D})
    QTest::keyClick(handle(), key, Qt::ControlModifier);
  settle();
  EXPECT_EQ(countItems(*window_->plan().scene()), 2 * kMany);
  EXPECT_EQ(window_->plan().selection()->size(), kMany);
}

TEST_F(Editing, AClusterOpensUnlessNoZoomWouldPartIt) {
  for (const char* name : {"A", "B", "C"}) addAt({200, 150}, {.name = name});
  click({200, 150});
  EXPECT_THAT(selectedNames(), ElementsAre("A", "B", "C"));

  press(Qt::Key_Escape);
  const scene::Id apart = addAt({203, 150}, {.name = "D"});
  click({201, 150});
  settle();
  click(pointOf(findItem(*plan().scene(), apart)->position.place));
  EXPECT_THAT(selectedNames(), ElementsAre("D"));
}

TEST_F(Editing, PulsesDrawFramesOnlyWhileTheyLive) {
  const scene::Id team = addAt({200, 200}, {.name = "A & B"});
  chooseFromMenuAt({200, 200}, "Pulse from A & B");
  ASSERT_EQ(map().picture().pulses.size(), 1U);
  EXPECT_EQ(map().picture().pulses[0].follows, team);
  settle();
  EXPECT_TRUE(map().picture().pulses.empty());
}

TEST_F(Editing, TheInspectorLosesAndRoundsNothing) {
  const auto ringOf = [](double metres) { return scene::Shape(Ring{.outerMetres = metres}); };
  const scene::Id first = addAt({100, 100}, {.name = "First", .shape = ringOf(1234.56789)});
  const scene::Id second = addAt({300, 200}, {.name = "Second", .shape = ringOf(500)});
  const auto range = [&](scene::Id id) {
    return findItem(*plan().scene(), id)->as<Ring>()->outerMetres;
  };
  plan().select({first});
  press(Qt::Key_Return, Qt::AltModifier);
  EXPECT_TRUE(field("Name").hasFocus());

  const auto untouched = plan().scene();
  for (const char* name : {"Range", "Position"}) {
    field(name).setFocus();
    press(Qt::Key_Return);
  }
  enter("Range", "far");
  EXPECT_EQ(field("Range").text(), "far");
  EXPECT_THAT(part<QWidget>("Range").findChild<QLabel*>()->text().toStdString(),
              HasSubstr("not a length"));
  press(Qt::Key_Escape);
  enter("Inner range", "2 km");
  EXPECT_THAT(part<QWidget>("Inner range").findChild<QLabel*>()->text().toStdString(),
              HasSubstr("outer range"));
  press(Qt::Key_Escape);
  EXPECT_EQ(plan().scene(), untouched);

  // Its letters are the keys of tools, and the selection changes before it is entered.
  typeInto(field("Name"), "plm z");
  press(Qt::Key_D, Qt::ControlModifier);
  plan().select({second});
  EXPECT_EQ(field("Name").text(), "Second");
  EXPECT_EQ(part<QLabel>("toolName").text(), "Select");
  ASSERT_EQ(items().size(), 2U);
  EXPECT_EQ(items()[0].name, "plm z");
  EXPECT_EQ(range(first), 1234.56789);

  plan().select({first, second});
  EXPECT_EQ(field("Range").placeholderText(), "Mixed");
  enter("Range", "2 nm");
  EXPECT_EQ(range(first), 3704);
  EXPECT_EQ(range(second), 3704);
  enter("newAttribute", "radio");
  enter("attribute radio", "VHF 4");
  EXPECT_EQ(items()[1].attributes.find("radio")->text, "VHF 4");
}

// Prints the figures of docs/editing.md.
TEST_F(Editing, DISABLED_TimesAmongAHundredThousand) {
  const LatLon middle = groundAt(centre()).place;
  std::vector<scene::ItemPtr> crowd;
  for (int i = 0; i < 100000; ++i) {
    Item item{.id = scene::newId(), .name = fmt::format("Unit {}", i), .symbol = "team"};
    item.position.place = destination(middle, {4 * std::sqrt(i), Degrees(137.5 * i)});
    item.attributes.set("radio", {"VHF 4"});
    crowd.push_back(std::make_shared<const Item>(item));
  }
  plan().add(crowd, "Add");
  showDocks();
  std::map<std::string, std::vector<double>> times;
  const auto time = [&](const char* what, const Task& task) {
    const Instant start = steadyNow();
    task();
    times[what].push_back(Milliseconds(steadyNow() - start).count());
  };
  for (int run = 0; run < 5; ++run) {
    plan().select({});
    settle();
    time("hover", [&] { hover({20 + run, 20}); });
    press(Qt::Key_B);
    QTest::mousePress(handle(), Qt::LeftButton, {}, inWindow({2, 2}));
    const QPoint far(map().width() - 2, map().height() - 2);
    hover(far);
    settle();
    // QTest would also draw the next frame.
    QMouseEvent release(QEvent::MouseButtonRelease, far, far, Qt::LeftButton, {}, {});
    time("box", [&] { QCoreApplication::sendEvent(&map(), &release); });
    QTest::mouseRelease(handle(), Qt::LeftButton, {}, inWindow(far));
    ASSERT_EQ(plan().selection()->size(), crowd.size());
    time("inspector", [&] { window_->editor().refresh(); });
    time("change",
         [&] { EXPECT_TRUE(dynamic_cast<Field&>(part<QWidget>("Size")).onEntry("150")); });
    time("undo", [&] { plan().undo(); });
  }
  for (auto& [what, each] : times) {
    std::ranges::sort(each);
    fmt::print("{}: {:.1f} ms\n", what, each[each.size() / 2]);
  }
}

TEST(Entries, ReadUnitsAndRefuseNonsense) {
  EXPECT_DOUBLE_EQ(valueOf(parseSpeed("36 km/h")), 10);
  EXPECT_DOUBLE_EQ(valueOf(parseSpeed("1kn")), 1852.0 / 3600);
  EXPECT_EQ(valueOf(parseDuration("1.5 h")), 5400);
  EXPECT_EQ(valueOf(parseBearing("-90°")), 270);
  EXPECT_EQ(valueOf(parseDistance(metresText(12500))), 12500);
  EXPECT_EQ(bearingText(359.7), "000°");
  for (const char* text : {"", "-1", "nan", "1e999", "1,5", "5 parsecs"}) {
    EXPECT_FALSE(parseSpeed(text) || parseDuration(text) || parseDistance(text) ||
                 parseCount(text, 1, 9))
        << text;
  }
}

}  // namespace
}  // namespace tellurion::viewer
