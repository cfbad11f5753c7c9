#include <gmock/gmock.h>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSlider>
#include <glm/geometric.hpp>

#include <clocale>
#include <fstream>

#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "geo/geodesic.h"
#include "geo/positions.h"
#include "tiles/codecs.h"

namespace tellurion::viewer {
namespace {

using testing::HasSubstr;

double metresBetween(LatLon a, LatLon b) {
  return courseBetween(a, b).metres;
}

double rangeTo(const Camera& camera, const Ecef& point) {
  return glm::distance(kWgs84.toEcef(camera.position), point);
}

TEST_F(Window, PanningKeepsTheGroundUnderTheCursor) {
  startOverCone(4000, -50);
  const Ecef grabbed = groundAt({150, 200}).position;
  drag(Qt::LeftButton, {150, 200}, {330, 120});
  settle();
  EXPECT_LT(pixelsOff(grabbed, {330, 120}), 0.1);
  EXPECT_LT(glm::distance(groundAt({330, 120}).position, grabbed), 15) << "metres: 1.5 pixels";
}

TEST_F(Window, TheDisplaysOwnPointerReachesTheMap) {
  startOverCone(4000, -50);
  const Ecef grabbed = groundAt({150, 200}).position;
  const auto xdotool = [&](QPoint point, const QStringList& then) {
    const QPoint at = map().mapToGlobal(point);
    const QStringList move{"mousemove", QString::number(at.x()), QString::number(at.y())};
    ASSERT_EQ(QProcess::execute("xdotool", move + then), 0);
  };
  xdotool({150, 200}, {"mousedown", "1"});
  xdotool({300, 150}, {});
  waitUntil([&] { return pixelsOff(grabbed, {300, 150}) < 0.1; });
  xdotool({300, 150}, {"mouseup", "1"});
  waitUntil([&] { return !map().navigator().dragging(); });
}

TEST_F(Window, TheWheelZoomsToTheCursor) {
  startOverCone(4000, -50);
  const Ecef point = groundAt({340, 220}).position;
  const double before = rangeTo(camera(), point);
  wheel({340, 220}, 2);
  settle();
  EXPECT_LT(pixelsOff(point, {340, 220}), 0.1);
  EXPECT_NEAR(rangeTo(camera(), point) / before, 0.49, 0.005);
}

TEST_F(Window, RightDragOrbitsAndTheCompassFacesNorth) {
  startOverCone(4000, -50);
  const Ecef pivot = groundAt({200, 200}).position;
  drag(Qt::RightButton, {200, 200}, {280, 184});
  settle();
  EXPECT_LT(pixelsOff(pivot, {200, 200}), 0.1);
  EXPECT_NEAR(camera().heading.degrees, 30 + 45, 0.1);
  EXPECT_NEAR(camera().pitch.degrees, -50 + 9, 0.1);

  const Ecef middle = groundAt(centre()).position;
  const glm::ivec2 compass(map().instruments().compassCentre());
  QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow({compass.x, compass.y}));
  settle();
  EXPECT_NEAR(camera().heading.degrees, 0, 1e-3);
  EXPECT_LT(pixelsOff(middle, centre()), 1);
}

TEST_F(Window, KeysTravelClimbAndTurn) {
  startOverCone(4000, -50);
  const Camera start = camera();
  const auto course = [&] { return courseBetween(start.position.place, camera().position.place); };
  hold(Qt::Key_Up, {}, [&] { return course().metres > 100; });
  EXPECT_NEAR(course().bearing.degrees, 30, 0.5);
  EXPECT_NEAR(camera().position.height.metres, start.position.height.metres, 1e-6);

  type(Qt::Key_PageUp);
  EXPECT_GT(camera().position.height.metres, start.position.height.metres + 50) << "a tap counts";

  const Geodetic eye = camera().position;
  hold(Qt::Key_E, {}, [&] { return camera().heading.degrees > 35; });
  EXPECT_LT(rangeTo(camera(), kWgs84.toEcef(eye)), 1e-6);

  const Ecef pivot = groundAt(centre()).position;
  const double heading = camera().heading.degrees;
  hold(Qt::Key_Left, Qt::ShiftModifier, [&] { return camera().heading.degrees < heading - 5; });
  EXPECT_LT(pixelsOff(pivot, centre()), 2);
}

TEST_F(Window, FliesToATypedPositionAndToADoubleClick) {
  start({.at = latLon(-30, 100), .altitude = StatedHeight{2e7}, .pitch = Degrees(-90)});
  QTest::keyClicks(&part<QLineEdit>("search"), "46.54, 8.04\r");
  settle();
  EXPECT_EQ(bannerText(), "");
  EXPECT_LT(metresBetween(groundAt(centre()).place, latLon(46.54, 8.04)), 75);  // 1.5 pixels.

  const Ecef clicked = groundAt({280, 190}).position;
  const double before = rangeTo(camera(), clicked);
  QTest::mouseDClick(handle(), Qt::LeftButton, {}, inWindow({280, 190}));
  settle();
  EXPECT_LT(pixelsOff(clicked, centre()), 1);
  EXPECT_LT(rangeTo(camera(), clicked), before / 2);
  EXPECT_GE(leastClearance_, kEyeClearanceMetres - 1e-3);
}

TEST_F(Window, SwitchingBetween2DAnd3DKeepsThePlaceAndScale) {
  startOverCone(4000, -50);
  const auto scale = [&] {
    const View& view = map().lastFrame().surface->view();
    return view.pixelMetres(glm::distance(view.eye, groundAt(centre()).position));
  };
  const double before = scale();
  const LatLon place = groundAt(centre()).place;
  type(Qt::Key_2);
  EXPECT_TRUE(map().lastFrame().surface->view().orthographic);
  EXPECT_TRUE(part<QAction>("2D Map").isChecked());
  EXPECT_NEAR(scale() / before, 1, 0.01);
  EXPECT_LT(metresBetween(groundAt(centre()).place, place), 2 * before);

  const LatLon next = groundAt({300, 100}).place;
  drag(Qt::LeftButton, {300, 100}, centre());
  settle();
  type(Qt::Key_3);
  EXPECT_FALSE(map().lastFrame().surface->view().orthographic);
  EXPECT_NEAR(scale() / before, 1, 0.01);
  EXPECT_LT(metresBetween(groundAt(centre()).place, next), before);
}

TEST_F(Window, TheEyeStaysAboveTheGround) {
  start({.at = latLon(46.52, 8.05),
         .altitude = StatedHeight{300, Datum::kGround},
         .heading = Degrees(0),
         .pitch = Degrees(-10)});
  const auto clearance = [&] { return map().navigator().stage().clearance(camera()); };
  hold(Qt::Key_PageDown, {}, [&] { return clearance() < 50; });
  wheel({240, 300}, 30);
  settle();
  // Up the cone, which rises by one in three.
  const double before = camera().position.height.metres;
  hold(Qt::Key_W, {}, [&] { return camera().position.height.metres > before + 3; });
  drag(Qt::RightButton, {240, 250}, {400, 20});
  settle();
  EXPECT_GE(leastClearance_, kEyeClearanceMetres - 1e-3);
  EXPECT_LT(leastClearance_, 1.1);
  const Geodetic eye = camera().position;
  EXPECT_GT(window_->workspace().world().body.geoid.toMsl(eye.height, eye.place).metres,
            coneHeight(eye.place));
}

TEST_F(Window, TheReadoutGivesTheExactHeightFromNearAndFar) {
  const LatLon slope = latLon(46.54, 8.04);
  for (const double range : {500.0, 1e6}) {
    start({.lookAt = slope, .range = range, .pitch = Degrees(-90)});
    const Readout::Reading reading = readingAt(centre());
    const double exact =
        valueOf(window_->workspace().world().layers->ground(reading.place)).value().height.metres;
    EXPECT_NEAR(reading.ground.value().height.metres, exact, 0.01);
    EXPECT_NEAR(exact, coneHeight(reading.place), 2) << "bilinear cells on a cone";
    EXPECT_EQ(part<QLabel>("height").text().toStdString(),
              fmt::format("Ground {:.1f} m above sea level (EGM96)", exact));
    const LatLon shown = valueOf(parsePosition(part<QToolButton>("position").text().toStdString()));
    EXPECT_LT(metresBetween(shown, groundAt(centre()).place), 1);
  }
}

TEST_F(Window, TheReadoutNamesVoidsAndSea) {
  start({.lookAt = kVoid, .range = 3000, .pitch = Degrees(-90)});
  EXPECT_FALSE(readingAt(centre()).ground);
  EXPECT_EQ(part<QLabel>("height").text().toStdString(), "Height unknown");

  start({.lookAt = latLon(30, -50), .range = 1e6, .pitch = Degrees(-90)});
  readingAt(centre());
  EXPECT_THAT(part<QLabel>("height").text().toStdString(),
              testing::MatchesRegex("Sea, about [45][0-9]{3} m deep \\(EGM96\\)"));
  EXPECT_EQ(part<QLabel>("eye").text().toStdString(), "Eye 1000 km above sea level");
  EXPECT_STREQ(std::setlocale(LC_NUMERIC, nullptr), "C") << "whatever LC_ALL asks for";
}

TEST_F(Window, ADropOpensTheFileAndFliesThere) {
  start({.at = latLon(0, 0), .altitude = StatedHeight{2e7}, .pitch = Degrees(-90)});
  part<QAction>("New Plan").trigger();
  settle();
  EXPECT_TRUE(window_->workspace().inputs().empty());

  drop(writeCone(folder_ / "dropped é.asc"));
  EXPECT_EQ(bannerText(), "");
  EXPECT_THAT(window_->windowTitle().toStdString(), HasSubstr("dropped é"));
  EXPECT_THAT(readingAt(centre()).ground.value().source, HasSubstr("dropped é.asc"));
  EXPECT_LT(camera().position.height.metres, 50000);
}

TEST_F(Window, ABadDropSaysWhyAndChangesNothing) {
  startOverCone(4000, -50);
  const Camera before = camera();
  const std::string empty = folder_ / "empty.tif";
  std::ofstream(empty).flush();
  drop(empty);
  EXPECT_THAT(bannerText(), HasSubstr("empty.tif"));
  EXPECT_EQ(window_->workspace().inputs().size(), 1);
  EXPECT_EQ(camera(), before);
  EXPECT_FALSE(drop({QUrl("http://127.0.0.1/not-a-file.tif")}));

  ASSERT_TRUE(drop({QUrl::fromLocalFile(empty.c_str()),
                    QUrl::fromLocalFile(writeCone(folder_ / "good.asc").c_str())}));
  EXPECT_THAT(bannerText(), HasSubstr("empty.tif"));
  EXPECT_EQ(window_->workspace().inputs().size(), 2);
}

TEST_F(Window, MissingDetailsCanBeSuppliedAndTouchNoOtherInput) {
  startOverCone(4000, -50);
  drop(writeBareGrid(folder_ / "heath.asc", 1000));
  EXPECT_THAT(bannerText(), HasSubstr("heath.asc"));
  EXPECT_THAT(bannerText(), testing::Not(HasSubstr(" --")));

  part<QFrame>("banner").findChild<QPushButton*>()->click();
  auto& dialog = part<QDialog>();
  dialog.findChild<QLineEdit*>()->setText("EPSG:27700");
  dialog.findChild<QComboBox*>()->setCurrentText("Feet");
  dialog.accept();
  settle();
  EXPECT_EQ(bannerText(), "");
  const Readout::Reading reading = readingAt(centre());
  EXPECT_LT(metresBetween(reading.place, latLon(51.563, -0.176)), 700);
  EXPECT_NEAR(reading.ground.value().height.metres, 304.8, 0.01);

  drop(writeCone(folder_ / "cone.asc"));
  const Readout::Reading cone = readingAt(centre());
  EXPECT_NEAR(cone.ground.value().height.metres, coneHeight(cone.place), 30) << "still in metres";
}

TEST_F(Window, ASuppliedSystemNeverPlacesAnotherInput) {
  startOverCone(4000, -50);
  window_->open({{writeBareGrid(folder_ / "british.asc", 100), {.crs = "EPSG:27700"}}});
  drop(writeBareGrid(folder_ / "utm.asc", 100));
  EXPECT_THAT(bannerText(), HasSubstr("utm.asc"));

  window_->open({{folder_ / "utm.asc", {.crs = "EPSG:32633"}}});
  settle();
  const std::vector<InputSummary>& open = window_->workspace().world().inputs;
  ASSERT_EQ(open.size(), 3);
  EXPECT_THAT(open[1].crs, HasSubstr("British"));
  EXPECT_THAT(open[2].crs, HasSubstr("33N"));
}

TEST_F(Window, ResizesAndSavesWhatItShows) {
  startOverCone(4000, -50);
  const Ecef middle = groundAt(centre()).position;
  window_->resize(window_->size() + QSize(120, -40));
  waitUntil([&] { return map().lastFrame().surface->view().size == glm::ivec2(600, 280); });
  settle();
  EXPECT_LT(pixelsOff(middle, centre()), 1);

  const auto saved = [&](const char* name) {
    part<QAction>("A Picture").trigger();
    part<QDialog>("Export a Picture").accept();
    chooseFile(folder_ / name);
    settle();
    return valueOf(decodeImage(valueOf(readFile(folder_ / name))));
  };
  const Image shaded = saved("shaded.png");
  EXPECT_EQ(glm::ivec2(shaded.width, shaded.height), glm::ivec2(600, 280));
  part<QComboBox>("Light").setCurrentText("Flat");
  EXPECT_FALSE(saved("flat.png") == shaded);

  part<QAction>("A Picture").trigger();
  part<QDialog>("Export a Picture").accept();
  chooseFile(folder_ / "view.txt");
  settle();
  EXPECT_THAT(bannerText(), HasSubstr("view.txt"));
}

TEST_F(Window, TheAppearanceControlsReachThePicture) {
  startOverCone(9000, -90);
  const SurfaceHit before = groundAt(centre());
  part<QSlider>("Exaggeration").setValue(20);
  part<QSlider>("Light azimuth").setValue(90);
  part<QComboBox>("Quality").setCurrentText("Medium");
  part<QCheckBox>("Show tile levels").click();
  settle();
  EXPECT_NEAR(kWgs84.toGeodetic(groundAt(centre()).position).height.metres -
                  kWgs84.toGeodetic(before.position).height.metres,
              before.height.metres, 30);
  EXPECT_EQ(map().picture().lightAzimuth, Degrees(90));
  EXPECT_EQ(map().picture().quality, Quality::kMedium);
  EXPECT_TRUE(map().picture().showLevels);
}

TEST_F(Window, AStillViewDrawsNoFramesAndRunsNoTimers) {
  startOverCone(4000, -50);
  waitUntil([&] { return map().lastFrame().idle; });
  // The last tile's wake-up may still be on its way, so look for a quiet spell. A globe that keeps
  // drawing never has one.
  int timers = 0;
  struct TimerCounter : QObject {
    explicit TimerCounter(int& total) : count(total) {}
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
      count += event->type() == QEvent::Timer ? 1 : 0;
      return false;
    }
    int& count;
  } counter(timers);
  QCoreApplication::instance()->installEventFilter(&counter);
  waitUntil([&] {
    const int frames = map().framesDrawn();
    timers = 0;
    const Instant end = steadyNow() + std::chrono::seconds(1);
    waitUntil([&] { return steadyNow() > end; });
    return map().framesDrawn() == frames && timers == 0;
  });

  const int frames = map().framesDrawn();
  readingAt({100, 100});
  readingAt({300, 200});
  EXPECT_TRUE(map().settled());
  EXPECT_EQ(map().framesDrawn(), frames) << "the readout needs no frame";
}

}  // namespace
}  // namespace tellurion::viewer
