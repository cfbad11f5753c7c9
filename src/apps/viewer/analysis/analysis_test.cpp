// Asks about the cone in the real window, with the mouse and the keyboard.
#include <gmock/gmock.h>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QPushButton>

#include <numbers>

#include "apps/viewer/analysis/chart_view.h"
#include "apps/viewer/tools/test_editing.h"
#include "base/text.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using testing::HasSubstr;
using testing::StartsWith;

// On the plain. The cone stands between the first two, and the void between the last two.
constexpr LatLon kWest = latLon(46.55, 8.01), kEast = latLon(46.55, 8.09);
constexpr LatLon kSouthWest = latLon(46.52, 8.01);
constexpr LatLon kBeforeVoid = latLon(46.58, 8.06), kBehindVoid = latLon(46.58, 8.095);

class Analysing : public Editing {
 protected:
  void SetUp() override {
    start({.lookAt = kSummit, .range = 14000, .heading = Degrees(0), .pitch = Degrees(-90)});
    showDocks();
  }

  scene::Id add(Item item) {
    item.id = scene::newId();
    plan().add({std::make_shared<const Item>(item)}, "Add");
    settle();
    return item.id;
  }
  static scene::Shape lineOf(LatLon from, LatLon to) {
    return scene::Drawing{.figure = {.lines = {{{from}, {to}}}}};
  }
  void trigger(const QString& action) {
    part<QAction>(action).trigger();
    settle();
  }
  void choose(const QString& name, int index) {
    auto* box = part<QWidget>(name).findChild<QComboBox*>();
    box->setCurrentIndex(index);
    Q_EMIT box->activated(index);
    settle();
  }
  void run() {
    part<QPushButton>("Run").setFocus();
    part<QPushButton>("Run").click();
    settle();
  }
  // The profile's dock takes room from the map.
  void takeSightTool() {
    press(Qt::Key_V, Qt::ShiftModifier);
    waitUntil([&] {
      return map().lastFrame().surface->view().size.y == map().height() && map().height() < 500;
    });
    settle();
  }
  void pointAt(LatLon place) {
    hover(pointOf(place));
    settle();
  }

  ChartView& view() const { return static_cast<ChartView&>(part<QWidget>("chart")); }
  const Chart& chart() const {
    if (!view().chart()) throw std::runtime_error("no chart: " + textOf("profileAdvice"));
    return *view().chart();
  }
  std::string fact(std::string_view name) const {
    for (const auto& [key, value] : chart().facts) {
      if (key == name) return value;
    }
    return "none";
  }
  std::string textOf(const QString& label) const {
    return part<QLabel>(label).text().toStdString();
  }
  std::string figures() const { return map().picture().captions.at(0).text; }
  std::string contentsOf(const char* name) const {
    const Bytes bytes = readFile(folder_ / name).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

TEST_F(Analysing, ASightLineFollowsThePointerAndIsKept) {
  add({.name = "<b>Post", .position = {kWest}});
  takeSightTool();
  click(pointOf(kWest) + QPoint(2, 1));
  pointAt(kSouthWest);
  EXPECT_THAT(figures(), StartsWith("Visible"));
  EXPECT_LT(courseBetween(chart().samples.front().place, kWest).metres, 1e-3);

  // Only the newest question counts.
  for (int i = 0; i < 20; ++i) hover(pointOf(kSouthWest) + QPoint(i, 0));
  pointAt(kEast);
  EXPECT_EQ(chart().verdict, "Hidden");
  // The cone's foot is 0.01° of longitude away, and a mast must be twice as high as its 1,200 m.
  EXPECT_THAT(figures(), HasSubstr("Blocked at 7"));
  EXPECT_THAT(figures(), testing::ContainsRegex("Clear from 2[34][0-9][0-9]"));

  click(pointOf(kEast));
  enter("option Eye", "2600");
  pointAt(kSouthWest);
  EXPECT_EQ(chart().verdict, "Visible");
  EXPECT_NEAR(chart().samples.back().metresAlong, courseBetween(kWest, kEast).metres, 50);

  // The chart and the map mark the same place.
  pointAt(kSummit);
  EXPECT_NEAR(view().mark().value_or(0), courseBetween(kWest, kSummit).metres, 50);
  trigger("Save the Profile");
  chooseFile(folder_ / "line.csv");
  EXPECT_THAT(contentsOf("line.csv"), HasSubstr("ground_m_msl"));

  map().setFocus();
  press(Qt::Key_Return);
  settle();
  EXPECT_EQ(undoTitle(), "Keep Sight line 1");
  EXPECT_EQ(chart().verdict, "Visible");
  EXPECT_THAT(fact("Observer"), StartsWith("2,600.0 m agl"));
  plan().undo();
  EXPECT_EQ(items().size(), 1U);

  takeSightTool();
  enter("option Eye", "2");
  click(pointOf(kBeforeVoid));
  pointAt(kBehindVoid);
  EXPECT_EQ(chart().verdict, "Unknown");
  press(Qt::Key_Escape);
  choose("option By", 3);
  click(pointOf(kWest));
  pointAt(kSouthWest);
  EXPECT_THAT(figures(), HasSubstr("dBm, margin +"));
}

TEST_F(Analysing, ALineHasAProfileAndSweepsItsSector) {
  const scene::Id line = add({.shape = lineOf(kWest, kEast)});
  const scene::Id post = add({.name = "Post", .position = {kSouthWest}});
  plan().select({line});
  trigger("Profile");
  EXPECT_THAT(fact("Climb"), testing::MatchesRegex("1(1[6-9].|200) m"));
  plan().select({line, post});
  settle();
  EXPECT_THAT(fact("Out of sight"), testing::MatchesRegex("[23]\\... km"));

  // The line halves a sector of 0.009° by 0.02°, which is 1 km from north to south.
  const scene::Path corners{{latLon(46.5545, 8.02)},
                            {latLon(46.5545, 8.04)},
                            {latLon(46.5455, 8.04)},
                            {latLon(46.5455, 8.02)}};
  add({.name = "<i>A", .shape = scene::Shape(scene::Drawing{.figure = {.areas = {{corners}}}})});
  plan().select({line});
  trigger("Searched Ground");
  enter("setting Sweep width", "250");
  run();
  EXPECT_THAT(textOf("resultFacts"), testing::ContainsRegex("&lt;i&gt;A.*25\\.0% of 1\\.53"));
}

TEST_F(Analysing, AViewshedIsALayerInOneStepAndCanBeSaved) {
  const scene::Id low = add({.name = "Low", .position = {latLon(46.55, 8.025)}});
  const scene::Id high = add({.name = "High", .position = {latLon(46.551, 8.051)}});
  plan().select({high});
  press(Qt::Key_H, Qt::ShiftModifier);
  settle();
  // The four nearest centres of cells are 68 m from the summit.
  EXPECT_LT(courseBetween(findItem(*plan().scene(), high)->position.place, kSummit).metres, 68);

  plan().select({low, high});
  trigger("Viewshed");
  enter("setting Choose", "1");
  typeInto(field("setting Radius"), "far");
  run();
  EXPECT_THAT(textOf("analysisRefusal"), StartsWith("Radius: "));
  const std::size_t layers = plan().scene()->layers.size();
  enter("setting Radius", "2 km");
  enter("setting Eye", "100");
  run();
  ASSERT_EQ(plan().scene()->layers.size(), layers + 1);
  EXPECT_TRUE(map().hasFocus());
  EXPECT_THAT(textOf("resultFacts"), testing::AllOf(HasSubstr("High"), Not(HasSubstr("Low")),
                                                    HasSubstr("100 m agl"), HasSubstr(" m cells")));
  std::vector<std::string> marked;
  for (const scene::ItemPtr& item : *plan().scene()->layers[layers - 1].items) {
    if (!item->shape && item->style.symbolScale > 2) marked.push_back(item->name);
  }
  EXPECT_THAT(marked, testing::ElementsAre("High"));
  trigger("Save the Result");
  chooseFile(folder_ / "seen.geojson");
  EXPECT_THAT(contentsOf("seen.geojson"), HasSubstr("Polygon"));
  plan().undo();
  EXPECT_EQ(plan().scene()->layers.size(), layers);

  trigger("Radio Coverage");
  run();
  EXPECT_THAT(textOf("resultFacts"), HasSubstr("dBm"));
}

TEST_F(Analysing, ACoverageRingTellsWhatItSees) {
  press(Qt::Key_O, Qt::ShiftModifier);
  clickEach({pointOf(kSouthWest), pointOf(latLon(46.525, 8.01))});
  const auto visible = [&] {
    settle();
    QCoreApplication::processEvents();
    return part<QWidget>("Visible").findChild<QLabel*>()->text().toStdString();
  };
  EXPECT_THAT(visible(), HasSubstr("km², 100%"));
  const double range = items().at(0).as<scene::Ring>()->outerMetres;
  EXPECT_NEAR(map().lastFrame().coverages.at(0).visibleSquareMetres / (range * range),
              std::numbers::pi, 0.15);
  // On a plain nothing is that high, unless it is in the sensor's own cell.
  enter("Looks from", "5");
  EXPECT_THAT(visible(), testing::ContainsRegex(", [01]%"));
}

TEST_F(Analysing, WithoutHeightsItSaysWhatToDo) {
  trigger("New Plan");
  trigger("Viewshed");
  run();
  EXPECT_THAT(part<QDockWidget>("Analysis").findChild<QLabel*>("status")->text().toStdString(),
              testing::AllOf(HasSubstr("File > Add Map"), Not(HasSubstr("--"))));
}

TEST_F(Analysing, PrintingTellsItsSheetsAndWritesThem) {
  trigger("Print Map Sheets");
  part<QComboBox>("print Sheets").setCurrentIndex(1);
  EXPECT_THAT(textOf("printPlan"), StartsWith("There are no sectors"));
  part<QComboBox>("print Sheets").setCurrentIndex(0);
  part<QComboBox>("print Scale").setCurrentText("1:75 000");
  EXPECT_EQ(textOf("printPlan"), "1 sheet at 1:75,000.");
  part<QDialog>().accept();
  chooseFile(folder_ / "sheets.pdf");
  EXPECT_THAT(contentsOf("sheets.pdf"), StartsWith("%PDF"));
}

}  // namespace
}  // namespace tellurion::viewer
