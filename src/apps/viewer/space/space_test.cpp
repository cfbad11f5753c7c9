// Other bodies and satellites, in the real window.
#include "apps/viewer/space/space.h"

#include <gmock/gmock.h>
#include <QApplication>
#include <QCheckBox>
#include <QDialog>
#include <QDockWidget>
#include <QToolBar>
#include <glm/geometric.hpp>

#include <fstream>

#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "astro/satellites/test_satellites.h"
#include "engine/fetch/catalogue.h"
#include "net/test_server.h"
#include "render/space/space_view.h"
#include "scene/orbit.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

class InSpace : public Window {
 protected:
  void startAt(double metres) {
    start({.lookAt = kSummit, .range = metres, .pitch = Degrees(-90)});
    // Flights take seconds.
    map().onFrame = [this, rest = map().onFrame] {
      rest();
      if (map().navigator().moving()) map().navigate().advance(0.6s);
    };
    plan().setTime(astro::kTestEpoch);
    settle();
  }

  Plan& plan() const { return window_->plan(); }
  std::string body() const { return map().world().body.name; }
  void command(const char* name) {
    part<QAction>(name).trigger();
    settle();
  }
  QStringList search(const char* text) {
    QTest::keyClick(handle(), Qt::Key_K, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
    QStringList found;
    const QListWidget& list = part<QListWidget>("findings list");
    for (int row = 0; row < list.count(); ++row) found += list.item(row)->text();
    return found;
  }
  QPoint pointOf(const char* name) const {
    const FrameReport& frame = map().lastFrame();
    const glm::dvec2 pixel = frame.surface->view().project(frame.space->find(name)->centre).value();
    return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  }
  std::string written(const char* name, std::string_view text) const {
    std::ofstream(folder_ / name) << text;
    return folder_ / name;
  }
};

TEST_F(InSpace, SearchFliesToAPlanetWhoseViewIsBookmarkedAndToolsSendOneHome) {
  startAt(9000);
  const Camera home = camera();
  EXPECT_NE(search("mar").first(), "Mars");
  EXPECT_TRUE(search("jupit").contains("Jupiter"));
  EXPECT_EQ(search("mars").first(), "Mars");
  type(Qt::Key_Return);
  EXPECT_EQ(camera().body, "Mars");
  EXPECT_EQ(window_->space().selectedBody(), "Mars");
  EXPECT_THAT(part<QLabel>("eye").text().toStdString(), HasSubstr("km above Mars"));
  command("Add Bookmark");
  EXPECT_EQ(plan().scene()->bookmarks.at(0).camera.body, "Mars");

  type(Qt::Key_P);
  EXPECT_THAT(bannerText(), StartsWith("Place works on Earth"));
  QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow(centre()));
  EXPECT_EQ(countItems(*plan().scene()), 0);
  command("Back to Earth");
  EXPECT_EQ(camera(), home);
}

TEST_F(InSpace, TheWheelAndClicksTakeTheBodyUnderThePointer) {
  startAt(1e8);
  map().navigate().jumpTo(
      {.position = {latLon(70, 0), EllipsoidHeight(5e12)}, .pitch = Degrees(-90)});
  settle();
  EXPECT_EQ(part<QLabel>("eye").text(), "Eye 33.42 au from Earth");
  const QPoint jupiter = pointOf("Jupiter");
  QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow(jupiter));
  EXPECT_EQ(window_->space().selectedBody(), "Jupiter");
  EXPECT_EQ(map().cards().size(), 2);
  wheel(jupiter, 9);
  settle();
  EXPECT_EQ(body(), "Jupiter");
  EXPECT_LT(camera().position.height.metres, 2e10);
  EXPECT_LE((pointOf("Jupiter") - jupiter).manhattanLength(), 2);

  const QPoint callisto = pointOf("Callisto");
  ASSERT_GT((callisto - jupiter).manhattanLength(), 30);
  QTest::mouseDClick(handle(), Qt::LeftButton, {}, inWindow(callisto));
  settle();
  EXPECT_EQ(body(), "Callisto");
}

TEST_F(InSpace, TimeRunsBackwardByYearsWhileTheStarsKeepStill) {
  startAt(1e10);
  const auto forward = [&] {
    const FrameReport& frame = map().lastFrame();
    return frame.surface->view().ecefFromView[2] * frame.space->ecefFromIcrf;
  };
  const glm::dvec3 before = forward();
  part<QComboBox>("rate").setCurrentText("10 years/s");
  command("Run Backward");
  part<QAction>("Play").trigger();
  waitUntil([&] { return plan().time() < astro::kTestEpoch - std::chrono::years(3); });
  command("Play");
  EXPECT_LT(glm::distance(forward(), before), 1e-4);
}

TEST_F(InSpace, ALunarMapOpensOnTheMoonWhereThePlanCanThenMove) {
  startAt(9000);
  written("crater.prj",
          R"(GEOGCS["Moon 2000",DATUM["D_Moon_2000",SPHEROID["Moon_2000_IAU_IAG",1737400,0]],)"
          R"(PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]])");
  drop(written(
      "crater.asc",
      "ncols 2\nnrows 2\nxllcorner 30\nyllcorner 20\ncellsize 0.5\n-900 -900\n-900 -900\n"));
  EXPECT_EQ(body(), "Moon");
  EXPECT_EQ(readingAt(centre()).ground.value().height.metres, -900);

  command("Make This the Plan's Body");
  EXPECT_EQ(plan().scene()->settings.home.name, "Moon");
  EXPECT_EQ(valueOf(worldOn(window_->workspace().world(), kEarth)).inputs.size(), 1);
  type(Qt::Key_P);
  QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow(centre()));
  EXPECT_EQ(countItems(*plan().scene()), 1);
}

TEST_F(InSpace, AProceduralWorldIsVisitedAndLeftWhenItIsUndone) {
  startAt(2e7);
  command("New Procedural World");
  part<QLineEdit>("seed").setText("dune");
  part<QComboBox>("kind").setCurrentText("A barren planet");
  part<QDialog>("procedural").accept();
  settle();
  EXPECT_EQ(plan().scene()->layers.back().map, "kind=barren:planet:dune");
  EXPECT_TRUE(map().navigator().stage().celestial()->seed);
  plan().undo();
  settle();
  EXPECT_EQ(body(), "Earth");
  EXPECT_EQ(bannerText(), "");
}

TEST_F(InSpace, AFileOfBodiesLeadsToItsBodyWhereTheSavedPlanOpensAgain) {
  startAt(2e7);
  drop(written("mine.bodies",
               "[Pebble]\nradius_km = 8\nepoch_jd = 2459000.5\nsemi_major_au = 1.5\n"));
  EXPECT_EQ(bannerText(), "");
  EXPECT_EQ(body(), "Pebble");
  const Camera left = camera();
  part<QAction>("Save As").trigger();
  chooseFile(folder_ / "trip.tellurion");
  startWith({.inputs = {folder_ / "trip.tellurion"}, .size = {480, 320}});
  EXPECT_EQ(body(), "Pebble");
  EXPECT_NEAR(camera().position.height.metres, left.position.height.metres, 0.01);
  EXPECT_NEAR(camera().position.place.lon.degrees, left.position.place.lon.degrees, 1e-6);
}

TEST_F(InSpace, SatellitesAreFollowedAndTheirPassesListed) {
  startAt(9000);
  plan().setTime(astro::kTestEpoch + 24h * 400);
  drop(written("two.tle", astro::kTestTle));
  EXPECT_EQ(plan().time(), astro::kTestEpoch);
  EXPECT_GT(camera().position.height.metres, 40e6);

  EXPECT_EQ(search("90001").first(), "LOW ONE");
  type(Qt::Key_Return);
  plan().setTime(astro::kTestEpoch + 17h);
  settle();
  const scene::ItemPtr low = findItem(*plan().scene(), *plan().selection()->begin());
  const scene::Position at = positionOn(*low->orbit, plan().time()).value();
  EXPECT_LT(pixelsOff(kWgs84.toEcef({at.place, EllipsoidHeight(at.height.metres)}), centre()), 1);

  part<QDockWidget>("Inspector").show();
  part<QWidget>("Show the footprint").findChild<QCheckBox*>()->click();
  EXPECT_NE(findItem(*plan().scene(), low->id)->orbit->showsFootprint, low->orbit->showsFootprint);

  part<QDockWidget>("Passes").show();
  part<QLineEdit>("Site").setText("46,8");
  part<QDoubleSpinBox>("Period").setValue(1);
  part<QPushButton>("Find Passes").click();
  settle();
  QTreeView& table = part<QTreeView>("passes");
  ASSERT_EQ(table.model()->rowCount(), 1);
  EXPECT_THAT(table.model()->index(0, 2).data().toString().toStdString(), HasSubstr("SE 51°"));
  table.setCurrentIndex(table.model()->index(0, 2));
  EXPECT_GT(plan().time(), astro::kTestEpoch + 17h);
  EXPECT_LT(plan().time(), astro::kTestEpoch + 18h);
  part<QToolButton>("Export the Passes as CSV").click();
  chooseFile(folder_ / "passes.csv");
  std::ifstream file(folder_ / "passes.csv");
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}), HasSubstr("LOW ONE"));
}

TEST_F(InSpace, CurrentSatellitesComeFromTheCataloguesServer) {
  TestServer server;
  const std::string table =
      "OBJECT_NAME,NORAD_CAT_ID,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,"
      "ARG_OF_PERICENTER,MEAN_ANOMALY,BSTAR\nLOW "
      "ONE,90001,2025-06-01T00:00:00,15.5,0.0005,51.6,120,80,200,0.0002\n";
  server.serve("/gp", Bytes(table.begin(), table.end()));
  create_directories(userCataloguePath().parent_path());
  std::ofstream(userCataloguePath())
      << R"({"sources": {"celestrak": {"url": ")" << server.url("/gp?{query}") << R"("}}})";
  ASSERT_THAT(valueOf(loadCatalogue()).elementSources.front().url, StartsWith(server.url()));

  startAt(2e7);
  command("Get Current Satellites");
  EXPECT_TRUE(server.requests().empty());
  part<QComboBox>("group").setCurrentText("weather");
  part<QDialog>("satellites").accept();
  settle();
  EXPECT_EQ(bannerText(), "");
  EXPECT_EQ(server.requests().at(0).target, "/gp?GROUP=weather");
  EXPECT_EQ(satellitesOf(*plan().scene()).size(), 1);
}

TEST_F(InSpace, TheToolbarFoldsItsPanelsInANarrowWindow) {
  startAt(2e7);
  const QToolBar& bar = part<QToolBar>("mainBar");
  for (const int width : {800, 1280, 640}) {
    window_->resize(width, 400);
    waitUntil([&] { return bar.width() == width; });
    QCoreApplication::sendPostedEvents();
    for (QAction* action : bar.actions())
      EXPECT_TRUE(bar.widgetForAction(action)->isVisible()) << width;
    EXPECT_EQ(bar.actions().contains(&part<QAction>("Film")), width == 1280);
  }
}

}  // namespace
}  // namespace tellurion::viewer
