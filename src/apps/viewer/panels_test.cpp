// Drives the panels around the map, and the files of a plan.
#include <gmock/gmock.h>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDockWidget>
#include <QHeaderView>
#include <QMessageBox>

#include <fstream>

#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "apps/viewer/theme.h"
#include "geo/geodesic.h"
#include "geo/positions.h"
#include "io/exchange/exchange.h"
#include "scene/edits.h"
#include "scene/motion.h"
#include "scene/scene_file.h"
#include "tiles/mbtiles_store.h"

namespace tellurion::viewer {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTeams = R"(name,lat,lon,symbol,people
Team 10,46.53,8.03,SFGPU------,4
Team 2,46.54,8.06,SFGPU------,12
Lost,north,east,,1
Raider,46.57,8.04,SHGPU------,3
)";

constexpr const char* kTrack = R"(<gpx version="1.1" creator="test"><trk><name>Walker</name><trkseg>
<trkpt lat="46.52" lon="8.02"><time>2025-06-01T09:00:00Z</time></trkpt>
<trkpt lat="46.56" lon="8.02"><time>2025-06-01T11:00:00Z</time></trkpt>
</trkseg></trk></gpx>)";

class Planning : public Window {
 protected:
  std::string write(const char* name, const std::string& text) const {
    std::ofstream(folder_ / name) << text;
    return folder_ / name;
  }
  void startWithTeams() {
    startOverCone(9000, -90);
    drop(write("teams.csv", kTeams));
  }
  void trigger(const char* command) {
    part<QAction>(command).trigger();
    settle();
  }
  void keys(const char* chord) {
    QTest::keySequence(handle(), QKeySequence(chord));
    settle();
  }

  Plan& plan() const { return window_->plan(); }
  Panels& panels() const { return window_->panels(); }
  std::string saved() const { return sceneText(*plan().scene(), folder_.path()); }
  double metresFromCentre(LatLon place) const {
    return courseBetween(groundAt(centre()).place, place).metres;
  }

  // From the top down, as the tree lists them.
  std::vector<std::string> layerNames() const {
    std::vector<std::string> names;
    for (QTreeWidgetItemIterator row(&panels().layers.tree()); *row; ++row) {
      names.push_back(((*row)->parent() ? "  " : "") + (*row)->text(0).toStdString());
    }
    return names;
  }
  std::vector<std::string> listedNames() const {
    const QAbstractItemModel& model = *panels().table.view().model();
    std::vector<std::string> names(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row)
      names[row] = model.index(row, 0).data().toString().toStdString();
    return names;
  }
  QPoint cellOf(const QAbstractItemView& view, int row, int column) const {
    return view.viewport()->mapTo(window_.get(),
                                  view.visualRect(view.model()->index(row, column)).center());
  }
  void click(QPoint point, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(handle(), Qt::LeftButton, modifiers, point);
    settle();
  }
  void clickHeader(int section) {
    const QHeaderView& header = *panels().table.view().horizontalHeader();
    click(header.mapTo(window_.get(), QPoint(header.sectionViewportPosition(section) + 20, 8)));
  }
};

TEST_F(Planning, LayersAreArrangedInTheTreeAndAllOfItIsUndone) {
  startWithTeams();
  drop(write("walk.gpx", kTrack));
  showDocks();
  LayerTree& tree = panels().layers.tree();
  const std::string before = saved();
  const auto revision = plan().document().revision();
  const auto cone = window_->workspace().world().opened.at(0).elevation;
  ASSERT_THAT(layerNames(), ElementsAre("walk", "teams", "cone.asc"));
  EXPECT_EQ(tree.topLevelItem(1)->text(LayerTree::kCount), "3");

  const QPoint offset = inWindow({});
  drag(Qt::LeftButton, cellOf(tree, 1, 0) - offset, cellOf(tree, 0, 0) - QPoint(0, 9) - offset);
  EXPECT_THAT(layerNames(), ElementsAre("teams", "walk", "cone.asc"));
  EXPECT_EQ(plan().scene()->layers.back().name, "teams") << "the top row draws last";
  EXPECT_EQ(plan().activeLayer(), plan().scene()->layers.back().id);

  trigger("New Group");
  QTest::keyClicks(QApplication::focusWidget(), "<b>North</b>\r");
  waitUntil([&] { return plan().scene()->layers.back().name == "<b>North</b>"; });
  drag(Qt::LeftButton, cellOf(tree, 1, 0) - offset, cellOf(tree, 0, 0) - offset);
  EXPECT_THAT(layerNames(), ElementsAre("<b>North</b>", "  walk", "  teams", "cone.asc"));

  auto& opacity = part<QSlider>("Layer opacity");
  const QPoint left = opacity.mapTo(window_.get(), QPoint(0, opacity.height() / 2)) - offset;
  drag(Qt::LeftButton, left + QPoint(opacity.width() - 20, 0),
       left + QPoint(opacity.width() / 2, 0));
  EXPECT_NEAR(findLayer(*plan().scene(), plan().activeLayer())->opacity, 0.5, 0.03);
  plan().undo();
  EXPECT_EQ(opacity.value(), 100) << "a drag is one step";
  tree.setFocus();
  type(Qt::Key_Delete);
  EXPECT_THAT(layerNames(), ElementsAre("<b>North</b>", "  teams", "cone.asc"));
  click(cellOf(tree, 0, LayerTree::kLock));
  EXPECT_TRUE(plan().scene()->layers.back().locked);

  window_->open({{writeBareGrid(folder_ / "fine.asc", 100), {.crs = "EPSG:27700"}}});
  settle();
  click(cellOf(tree, 1, LayerTree::kEye));
  ASSERT_EQ(window_->workspace().world().opened.size(), 1);
  EXPECT_EQ(window_->workspace().world().opened[0].elevation, cone) << "it was not opened again";
  click(cellOf(tree, 2, LayerTree::kEye));
  EXPECT_TRUE(readingAt(centre()).ground.value().builtIn);
  click(cellOf(tree, 1, LayerTree::kEye));
  drop(writeCone(folder_ / "coarse.asc"));
  EXPECT_THAT(layerNames(),
              ElementsAre("<b>North</b>", "  teams", "fine.asc", "coarse.asc", "cone.asc"));

  while (plan().document().revision() != revision) plan().undo();
  settle();
  EXPECT_EQ(saved(), before);
  EXPECT_THAT(layerNames(), ElementsAre("walk", "teams", "cone.asc"));
  EXPECT_THAT(readingAt(centre()).ground.value().source, HasSubstr("cone.asc"));
}

TEST_F(Planning, TheTableFiltersSortsAndSharesTheSelection) {
  startWithTeams();
  showDocks({"Table"});
  ItemView& view = panels().table.view();
  clickHeader(0);
  EXPECT_THAT(listedNames(), ElementsAre("Raider", "Team 2", "Team 10"));
  clickHeader(4);
  clickHeader(4);
  EXPECT_THAT(listedNames(), ElementsAre("Team 2", "Team 10", "Raider")) << "by people, falling";

  click(cellOf(view, 0, 1));
  click(cellOf(view, 2, 1), Qt::ControlModifier);
  const auto& items = *plan().scene()->layers.back().items;
  EXPECT_EQ(*map().picture().selection, (scene::IdSet{items[1]->id, items[2]->id}));
  QTest::mouseDClick(handle(), Qt::LeftButton, {}, cellOf(view, 0, 1));
  settle();
  EXPECT_LT(metresFromCentre(latLon(46.54, 8.06)), 50);

  plan().select({items[0]->id});
  const QImage shown = view.viewport()->grab().toImage();
  const auto colourOfRow = [&](int row) {
    return shown.pixelColor(view.visualRect(view.model()->index(row, 1)).topLeft());
  };
  EXPECT_EQ(colourOfRow(1), view.palette().highlight().color());
  EXPECT_NE(colourOfRow(0), view.palette().highlight().color());

  part<QComboBox>("Affiliation filter").setCurrentIndex(1);
  settle();
  EXPECT_THAT(listedNames(), ElementsAre("Team 2", "Team 10"));
  QTest::keyClicks(&part<QLineEdit>("filter"), "people>5");
  settle();
  EXPECT_THAT(listedNames(), ElementsAre("Team 2"));
  keys("Ctrl+A");
  keys("Del");
  EXPECT_EQ(countItems(*plan().scene()), 2) << "only what was listed";
  EXPECT_THAT(listedNames(), ElementsAre());
  keys("Ctrl+Z");
  EXPECT_THAT(listedNames(), ElementsAre("Team 2"));
}

TEST_F(Planning, SearchFindsPlacesItemsAndTheUsersOwnLists) {
  startWithTeams();
  const auto search = [&](const char* text) {
    keys("Ctrl+K");
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
    return part<QListWidget>("findings list").item(0)->text().toStdString();
  };
  EXPECT_THAT(search("qqqqq"), HasSubstr("Nothing is called qqqqq"));
  EXPECT_EQ(search("raid"), "Raider");
  type(Qt::Key_Return);
  EXPECT_LT(metresFromCentre(latLon(46.57, 8.04)), 50);
  EXPECT_EQ(plan().selection()->size(), 1);

  EXPECT_EQ(search("zurich"), "Zürich");
  type(Qt::Key_Return);
  EXPECT_LT(metresFromCentre(latLon(47.37, 8.54)), 3000);
  const Overlay pin = map().annotation();
  ASSERT_TRUE(pin.image);
  EXPECT_NEAR(pin.topLeft.y + pin.image->height, centre().y(), 3);
  trigger("Keep the place");
  EXPECT_EQ(findItem(*plan().scene(), *plan().selection()->begin())->name, "Zürich");

  panels().places.add(write("huts.csv", "name,lat,lon\nKegelhütte,46.545,8.045\n").c_str());
  settle();
  part<QToolButton>("position").menu()->findChild<QAction*>("MGRS")->trigger();
  startOverCone(9000, -90);
  EXPECT_TRUE(map().picture().aids.placeNames);
  EXPECT_EQ(search("kegelhutte"), "Kegelhütte") << "the list is remembered";
  type(Qt::Key_Return);
  const LatLon under = readingAt(centre()).place;
  part<QToolButton>("Copy this position").click();
  const std::string copied = QApplication::clipboard()->text().toStdString();
  EXPECT_THAT(copied, testing::StartsWith("32T MS")) << "and so is the form";
  EXPECT_LT(courseBetween(valueOf(parsePosition(copied)), under).metres, 2);
}

TEST_F(Planning, TheTimelinePlaysTheTracksAndThenRests) {
  startOverCone(9000, -90);
  drop(write("walk.gpx", kTrack));
  auto& text = part<QLineEdit>("time");
  EXPECT_EQ(text.text(), "2025-06-01 11:00:00 UTC");
  const QWidget& ruler = part<QWidget>("ruler");
  click(ruler.mapTo(window_.get(), ruler.rect().center()));
  EXPECT_NEAR((map().picture().time - scene::timeIn("2025-06-01T10:00").value()).count(), 0, 120);

  const auto enter = [&](const char* typed) {
    text.selectAll();
    QTest::keyClicks(&text, typed);
    QTest::keyClick(&text, Qt::Key_Return);
  };
  enter("soon");
  EXPECT_THAT(bannerText(), HasSubstr("\"soon\" is not a time"));
  enter("12:59+02:00");
  EXPECT_EQ(text.text(), "2025-06-01 10:59:00 UTC");

  map().setFocus();
  QTest::keyClick(handle(), Qt::Key_Space);
  EXPECT_EQ(part<QAction>("Play").text(), "&Pause");
  waitUntil([&] { return part<QAction>("Play").text() == "&Play"; });
  EXPECT_EQ(map().picture().time, scene::timeIn("2025-06-01T11:00"));
  EXPECT_EQ(plan().document().undoTitle(), "Import walk.gpx") << "time is no part of the history";

  drop(write("boat.csv", "name,lat,lon,speed_mps,course_deg\nBoat,46.5,8.1,5,90\n"));
  const scene::Item& boat = *plan().scene()->layers.back().items->front();
  EXPECT_LT(courseBetween(positionAt(*plan().scene(), boat, plan().time()).place, latLon(46.5, 8.1))
                .metres,
            0.01)
      << "it sets out now";
}

TEST_F(Planning, AnImportTellsWhatItSkippedAndExportsReadBack) {
  startWithTeams();
  EXPECT_THAT(bannerText(), AllOf(HasSubstr("Imported 3 items"), HasSubstr("line 4")));
  EXPECT_LT(metresFromCentre(latLon(46.55, 8.045)), 1500);
  const auto itemsIn = [&](const char* name) {
    return countItems(valueOf(importFile(folder_ / name, {}, [](const std::string&) {})));
  };
  for (const char* name : {"all.kmz", "all.gpx", "all.gpkg"}) {
    trigger("Everything");
    chooseFile(folder_ / name);
    EXPECT_EQ(itemsIn(name), 3) << name;
  }
  plan().select({plan().scene()->layers.back().items->front()->id});
  trigger("The Selection");
  chooseFile(folder_ / "one.geojson");
  EXPECT_EQ(itemsIn("one.geojson"), 1);

  trigger("The Map as MBTiles");
  part<QComboBox>("exportDetail").setCurrentIndex(part<QComboBox>("exportDetail").findData(11));
  part<QDialog>().accept();
  chooseFile(folder_ / "phone");
  ASSERT_OK(openMbtiles(folder_ / "phone.mbtiles"));

  plan().undo();
  EXPECT_EQ(countItems(*plan().scene()), 0);
  EXPECT_FALSE(window_->isWindowModified());
}

TEST_F(Planning, APlanIsSavedWithItsViewAndOpensWithoutItsMap) {
  startWithTeams();
  trigger("Contours");
  EXPECT_TRUE(part<QCheckBox>("Contours").isChecked());
  EXPECT_GT(map().lastFrame().contourMetres, 0);
  EXPECT_THAT(part<QComboBox>("Contour interval").currentText().toStdString(),
              testing::EndsWith(fmt::format(": {} m", map().lastFrame().contourMetres)));
  const LatLon marked = groundAt(centre()).place;
  keys("Ctrl+B");
  drag(Qt::RightButton, {100, 100}, {180, 60});
  settle();
  plan().setTime(scene::timeIn("2025-06-01T10:00").value());
  const Camera view = camera();

  EXPECT_TRUE(window_->isWindowModified());
  EXPECT_FALSE(window_->close());
  answer("Cancel");
  trigger("New Plan");
  answer("Save");
  chooseFile(folder_ / "search");
  EXPECT_TRUE(plan().scene()->layers.empty());
  window_->map().navigate().showWholeBody();

  std::filesystem::rename(folder_ / "cone.asc", folder_ / "moved.asc");
  std::filesystem::rename(folder_ / "cone.prj", folder_ / "moved.prj");
  auto& recent = part<QMenu>("Open Recent");
  Q_EMIT recent.aboutToShow();
  recent.actions().constFirst()->trigger();
  settle();
  EXPECT_THAT(bannerText(), HasSubstr("cone.asc"));
  EXPECT_THAT(layerNames(), ElementsAre("teams", "cone.asc"));
  EXPECT_THAT(window_->windowTitle().toStdString(), testing::StartsWith("search"));
  EXPECT_FALSE(window_->isWindowModified());
  EXPECT_TRUE(map().picture().aids.contours);
  EXPECT_EQ(plan().time(), scene::timeIn("2025-06-01T10:00"));
  EXPECT_NEAR(camera().heading.degrees, view.heading.degrees, 1e-6);
  EXPECT_LT(courseBetween(camera().position.place, view.position.place).metres, 0.01);

  plan().setActiveLayer(plan().scene()->layers.front().id);
  trigger("Find the Map's File");
  chooseFile(folder_ / "moved.asc");
  part<QAction>("View 1").trigger();
  settle();
  EXPECT_LT(metresFromCentre(marked), 30);
  EXPECT_THAT(readingAt(centre()).ground.value().source, HasSubstr("moved.asc"));

  ASSERT_OK(scene::saveScene({}, folder_ / "search.tellurion"));
  trigger("Save");
  EXPECT_THAT(part<QMessageBox>().text().toStdString(), HasSubstr("changed by another program"));
  answer("Cancel");
  window_->close();
  answer("Don't Save");
  waitUntil([&] { return !window_->isVisible(); });
  EXPECT_TRUE(valueOf(scene::loadScene(folder_ / "search.tellurion")).layers.empty());
  EXPECT_TRUE(scene::findRecoveries().empty());
}

TEST_F(Planning, TheThemeAndTheLayoutAreRemembered) {
  startOverCone(9000, -90);
  showDocks({"Table", "Appearance"});
  EXPECT_LE(window_->minimumSizeHint().width(), 1280);
  EXPECT_FALSE(part<QDockWidget>("Inspector").isVisible()) << "one at a time, on the right";
  const auto brightnessOf = [&](const char* dock) {
    return part<QDockWidget>(dock).grab().toImage().pixelColor(3, 90).lightness();
  };
  for (const char* dock : {"Layers", "Table", "Appearance"})
    EXPECT_LT(brightnessOf(dock), 60) << dock;
  trigger("Light Theme");
  for (const char* dock : {"Layers", "Table", "Appearance"})
    EXPECT_GT(brightnessOf(dock), 200) << dock;
  window_->resize(1100, 700);
  ASSERT_TRUE(window_->close());

  theme::apply();
  EXPECT_TRUE(theme::isLight());
  create({.inputs = {folder_ / "cone.asc"}});
  EXPECT_FALSE(part<QDockWidget>("Table").isHidden());
  EXPECT_TRUE(part<QDockWidget>("Inspector").isHidden());
  EXPECT_EQ(window_->size(), QSize(1100, 700));
  theme::setLight(false);
}

// Prints the figures of docs/viewer.md. Each runs from the key to the repainted table, and is the
// median of seven. The map's own frames are held back, since `tellurion bench` measures those.
TEST_F(Planning, DISABLED_Speed) {
  for (const int count : {100'000, 1'000'000}) {
    std::string table = "name,lat,lon,symbol,fuel\n";
    for (std::int64_t i = 0; i < count; ++i) {
      table += fmt::format("Unit {},{:.5f},{:.5f},S{}GPUCI----,{}\n", i * 7919 % count,
                           40 + static_cast<double>(i % 1000) / 100,
                           static_cast<double>(i % 997) / 50, "FHNU"[i % 4], i % 101);
    }
    startOverCone(9000, -90);
    showDocks({"Table"});
    map().hide();
    ItemView& view = panels().table.view();
    const auto time = [&](const char* name, const Task& prepare, const Task& act, int runs = 7) {
      std::vector<double> times;
      const auto finish = [&] {
        do QCoreApplication::processEvents();
        while (!panels().table.idle() && (std::this_thread::yield(), true));
        QCoreApplication::processEvents();
      };
      for (int run = 0; run < runs; ++run) {
        prepare();
        finish();
        const Instant start = steadyNow();
        act();
        finish();
        times.push_back(Milliseconds(steadyNow() - start).count());
      }
      std::ranges::sort(times);
      fmt::print("{:>9} items, {:<28} {:7.1f} ms (at most {:.1f})\n", count, name,
                 times[times.size() / 2], times.back());
    };
    const auto press = [&](const char* chord) {
      return [&, chord] { QTest::keySequence(handle(), QKeySequence(chord)); };
    };
    auto& filter = part<QLineEdit>("filter");
    const auto selectAll = [&] { view.selectAll(); };
    const std::string file = write("units.csv", table);
    time(
        "import", [] {},
        [&] {
          window_->open({{file}});
          waitUntil([&] { return countItems(*plan().scene()) > 0; });
        },
        1);
    view.setFocus();
    time(
        "select one", [&] { plan().select({}); }, press("End"));
    time(
        "select all", [&] { plan().select({}); }, press("Ctrl+A"));
    time(
        "filter by text", [&] { filter.clear(); }, [&] { filter.setText("unit 12"); });
    time(
        "filter by attribute", [&] { filter.clear(); }, [&] { filter.setText("fuel>50"); });
    filter.clear();
    time(
        "undo deleting one", [&] { press("End")(), press("Del")(); }, press("Ctrl+Z"));
    time(
        "undo deleting all", [&] { selectAll(), press("Del")(); }, press("Ctrl+Z"));
    time(
        "undo changing all",
        [&] {
          selectAll();
          const std::vector<scene::Id> all(plan().selection()->begin(), plan().selection()->end());
          plan().apply(
              editItems(*plan().scene(), all, [](scene::Item& item) { item.style.width = 5; }),
              "Widen");
        },
        press("Ctrl+Z"), 3);
    time(
        "sort by name", [] {}, [&] { Q_EMIT view.horizontalHeader()->sectionClicked(0); }, 1);
    time(
        "filter, sorted", [&] { filter.clear(); }, [&] { filter.setText("fuel>50"); });
  }
}

}  // namespace
}  // namespace tellurion::viewer
