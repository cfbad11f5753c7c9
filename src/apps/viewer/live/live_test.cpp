#include <gmock/gmock.h>
#include <QCheckBox>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QMessageBox>
#include <QSpinBox>

#include <arpa/inet.h>
#include <unistd.h>

#include "apps/viewer/live/live_desk.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "apps/viewer/tools/canvas.h"
#include "apps/viewer/tools/tool_box.h"
#include "geo/geodesic.h"
#include "scene/edits.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr LatLon kCamp = latLon(46.52, 8.02);

scene::ItemPtr entity(const std::string& name, LatLon place) {
  return std::make_shared<const scene::Item>(
      scene::Item{.id = scene::newId(), .name = name, .position = {place}});
}

scene::Scene sceneWith(const scene::ItemPtr& item) {
  return {.layers = {{.id = scene::newId(),
                      .name = "Shared",
                      .items = std::make_shared<const std::vector<scene::ItemPtr>>(1, item)}}};
}

class LiveWindow : public Window {
 protected:
  void startOverCamp() { start({.lookAt = kCamp, .range = 4000, .pitch = Degrees(-90)}); }
  Plan& plan() const { return window_->plan(); }
  QString status() const { return part<QToolButton>("liveStatus").text().trimmed(); }

  std::unique_ptr<live::Server> serve(std::uint16_t port = 0, bool keyed = false) {
    scene::Scene scene = sceneWith(camp_);
    scene.settings.camera = map().navigator().camera();
    live::ServerOptions options{
        .address = {.port = port}, .journal = folder_ / "journal", .time = live::wallTime()};
    if (keyed) options.key = valueOf(live::provideKeys(folder_ / "keys"));
    return valueOf(live::Server::start(std::move(scene), options));
  }

  // Returns the dialog's complaint, or nothing once it has closed.
  std::string submit() {
    const QPointer button = &part<QPushButton>("submit");
    button->click();
    waitUntil([&] { return !button || (button->isVisible() && button->isEnabled()); });
    return button ? part<QLabel>("outcome").text().toStdString() : "";
  }

  std::string join(const live::Server& server, const std::filesystem::path& key = {}) {
    if (!window_->findChild<QPushButton*>("submit")) part<QAction>("Connect").trigger();
    part<QComboBox>("Address").setEditText(QString::fromStdString(server.address().text()));
    part<QLineEdit>("Your name").setText("<b>Ana</b>");
    part<QLineEdit>("Key file").setText(key.c_str());
    return submit();
  }

  QPoint pointOf(LatLon place) const {
    const glm::dvec2 pixel = window_->editor().canvas().pixelOf({place}).value();
    return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  }
  void click(LatLon place) {
    QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow(pointOf(place)));
  }
  scene::ItemPtr drawn(const std::string& uid) const {
    return findItem(*map().picture().scene, feeds::idOf(uid));
  }
  int framesIn(std::chrono::milliseconds span) {
    const int before = map().framesDrawn();
    waitUntil([end = QDeadlineTimer(span)] { return end.hasExpired(); });
    return map().framesDrawn() - before;
  }

  void report(const std::string& name, LatLon place, const std::string& more = {}) {
    const std::string line =
        fmt::format(R"({{"uid": "{0}", "name": "{0}", "lat": {1}, "lon": {2}{3}}})", name,
                    place.lat.degrees, place.lon.degrees, more);
    const sockaddr_in to{
        AF_INET, htons(window_->live().feeds().status().at(0).port), {htonl(INADDR_LOOPBACK)}};
    const int sender = socket(AF_INET, SOCK_DGRAM, 0);
    EXPECT_GT(sendto(sender, line.data(), line.size(), 0, reinterpret_cast<const sockaddr*>(&to),
                     sizeof to),
              0);
    close(sender);
  }

  const scene::ItemPtr camp_ = entity("Camp", kCamp);
};

TEST_F(LiveWindow, JoiningKeepsUnsavedWorkAndMapsAndEditsCrossABrokenLink) {
  startOverCamp();
  auto server = serve();
  const scene::ItemPtr mine = entity("Mine", kSummit);
  ASSERT_TRUE(plan().add({mine}, "Add"));

  ASSERT_EQ(join(*server), "");
  answer("Cancel");
  waitUntil([&] { return server->metrics().clients == 0; });
  EXPECT_TRUE(findItem(*plan().scene(), mine->id));

  ASSERT_EQ(join(*server), "");
  answer("Don't Save");
  ASSERT_TRUE(findItem(*plan().scene(), camp_->id));
  EXPECT_FALSE(findItem(*plan().scene(), mine->id));
  EXPECT_THAT(plan().scene()->layers.at(0).map, HasSubstr("cone.asc"));
  EXPECT_TRUE(status().startsWith("Connected"));
  waitUntil([&] { return part<QListWidget>("present").count() == 1; });
  EXPECT_EQ(part<QListWidget>("present").item(0)->text(), "<b>Ana</b> (you)");
  EXPECT_LT(abs(plan().time() - server->time()), 60s);
  settle();

  // Another's edit arrives in the middle of a drag, and outlives its undoing.
  const QPoint from = pointOf(kCamp);
  QTest::mousePress(handle(), Qt::LeftButton, {}, inWindow(from));
  hover(from + QPoint(20, 0));
  server->apply(
      editItems(server->scene(), {&camp_->id, 1}, [](scene::Item& item) { item.name = "Base"; }));
  const auto here = [&] { return findItem(*plan().scene(), camp_->id); };
  const auto there = [&] { return findItem(server->scene(), camp_->id); };
  waitUntil([&] { return here()->name == "Base"; });
  hover(from + QPoint(40, 0));
  QTest::mouseRelease(handle(), Qt::LeftButton, {}, inWindow(from + QPoint(40, 0)), 200);
  EXPECT_EQ(here()->name, "Base");
  EXPECT_TRUE(plan().selection()->contains(camp_->id));
  EXPECT_GT(courseBetween(kCamp, here()->position.place).metres, 100);
  waitUntil(
      [&] { return courseBetween(there()->position.place, here()->position.place).metres < 0.01; });
  plan().undo();
  waitUntil([&] { return courseBetween(there()->position.place, kCamp).metres < 0.01; });
  EXPECT_EQ(there()->name, "Base");

  const std::uint16_t port = server->address().port;
  server.reset();
  ASSERT_TRUE(plan().add({mine}, "Add"));
  waitUntil([&] { return status().startsWith("Reconnecting") && status().contains("waiting"); });
  waitUntil([&] { return plan().live().at(kServerSource).opacity < 1; });
  server = serve(port);
  waitUntil([&] { return findItem(server->scene(), mine->id) && !status().contains("waiting"); });

  // The server takes back an edit of what another has locked meanwhile.
  server.reset();
  plan().apply(
      editItems(*plan().scene(), {&camp_->id, 1}, [](scene::Item& item) { item.name = "Late"; }),
      "Rename");
  server = serve();
  server->apply(editLayer(server->scene(), layerOf(server->scene(), camp_->id)->id,
                          [](scene::Layer& layer) { layer.locked = true; }));
  waitUntil([&] { return layerOf(server->scene(), camp_->id)->locked; });
  server.reset();
  server = serve(port);
  waitUntil([&] { return !bannerText().empty(); });
  EXPECT_THAT(bannerText(), HasSubstr("taken back"));
  waitUntil([&] { return here()->name == "Base"; });

  part<QAction>("Disconnect").trigger();
  EXPECT_FALSE(part<QToolButton>("liveStatus").isVisible());
  EXPECT_TRUE(findItem(*plan().scene(), mine->id));
  EXPECT_TRUE(window_->isWindowModified());
}

TEST_F(LiveWindow, AWrongKeyIsExplainedAndAViewerOnlyWatches) {
  startOverCamp();
  const auto server = serve(0, true);
  valueOf(live::provideKeys(folder_ / "others"));
  EXPECT_THAT(join(*server), HasSubstr("needs a key"));
  EXPECT_THAT(join(*server, folder_ / "others/editor.key"), HasSubstr("does not accept this key"));
  ASSERT_EQ(join(*server, folder_ / "keys/viewer.key"), "");

  EXPECT_TRUE(status().endsWith("Read-only"));
  const QAction* place = window_->editor().tools().actions().at(3);
  EXPECT_FALSE(place->isEnabled());
  EXPECT_THAT(place->toolTip().toStdString(), HasSubstr("not edit"));
  EXPECT_FALSE(plan().add({entity("Mine", kSummit)}, "Add"));
  EXPECT_THAT(bannerText(), HasSubstr("not edit"));
  EXPECT_TRUE(plan().apply(
      editSettings(*plan().scene(), [](scene::Settings& own) { own.aids.cluster = false; }),
      "Aid"));

  // It is sent only what is in view, and draws only while that moves.
  const auto boat = [](const char* uid, LatLon at, double speed) {
    return feeds::Report{.uid = uid,
                         .time = live::wallTime(),
                         .position = scene::Position{at},
                         .metresPerSecond = speed,
                         .course = Degrees(90)};
  };
  server->report({boat("far", latLon(10, 10), 10), boat("near", latLon(46.525, 8.02), 0)});
  waitUntil([&] { return drawn("near") != nullptr; });
  EXPECT_FALSE(drawn("far"));
  waitUntil([&] { return window_->idle() && framesIn(700ms) == 0; });
  const scene::Time before = plan().time();
  EXPECT_EQ(framesIn(1s), 0);
  EXPECT_GT(plan().time(), before);
  server->report({boat("near", latLon(46.525, 8.02), 30)});
  waitUntil([&] {
    return positionAt(*map().picture().scene, *drawn("near"), map().picture().time)
               .place.lon.degrees > 8.0205;
  });

  part<QAction>("Disconnect").trigger();
  EXPECT_TRUE(place->isEnabled());
  EXPECT_FALSE(drawn("near"));
}

TEST_F(LiveWindow, AFeedsEntitiesArePickedFoundFollowedAndCopiedAndRaiseAlerts) {
  startOverCamp();
  showDocks();
  part<QAction>("Add a Feed").trigger();
  QComboBox& kind = part<QComboBox>("Kind");
  kind.setCurrentIndex(kind.findText("A recorded log"));
  part<QLineEdit>("File").setText((folder_ / "absent.nmea").c_str());
  EXPECT_THAT(submit(), HasSubstr("absent.nmea"));
  kind.setCurrentIndex(kind.count() - 1);
  part<QLineEdit>("Feed").setText("udp://:0");
  plan().add({std::make_shared<const scene::Item>(
                 scene::Item{.id = scene::newId(),
                             .name = "Cliff",
                             .position = {kCamp},
                             .shape = scene::Shape(scene::Ring{.outerMetres = 300})})},
             "Add");
  ASSERT_EQ(submit(), "");
  plan().select({plan().scene()->layers.back().items->at(0)->id});
  waitUntil([&] { return window_->findChild<QWidget*>("Alert on") != nullptr; });
  QTest::keyClick(part<QWidget>("Alert on").findChild<QComboBox*>(), Qt::Key_Down);
  const std::uint64_t revision = plan().document().revision();

  const std::string name = "<i>Rex";
  constexpr LatLon kOutside = latLon(46.525, 8.03);
  report(name, kOutside, R"(, "collar": "<img src=x>")");
  waitUntil([&] { return drawn(name) != nullptr; });
  settle();
  click(kOutside);
  EXPECT_EQ(plan().pickedLive(), feeds::idOf(name));
  QStringList shown;
  for (const QLabel* label : part<QWidget>("liveEntity").findChildren<QLabel*>()) {
    EXPECT_EQ(label->textFormat(), Qt::PlainText);
    shown += label->text();
  }
  EXPECT_TRUE(shown.contains("<i>Rex"));
  EXPECT_TRUE(shown.contains("<img src=x>"));
  EXPECT_TRUE(part<QWidget>("liveEntity").isVisible());

  part<QPushButton>("Follow").click();
  settle();
  report(name, kCamp);
  waitUntil([&] { return !bannerText().empty(); });
  EXPECT_THAT(bannerText(), HasSubstr("<i>Rex entered Cliff"));
  EXPECT_EQ(part<QListWidget>("alerts").count(), 1);
  settle();
  EXPECT_LT((pointOf(kCamp) - centre()).manhattanLength(), 8);
  waitUntil([&] { return part<QLabel>("feedState").text() == "2 messages"; });

  type(Qt::Key_Escape);
  EXPECT_FALSE(plan().pickedLive());
  window_->activateWindow();
  part<QLineEdit>("search").setText("<i>rex");
  QTest::keyClick(&part<QLineEdit>("search"), Qt::Key_Return);
  settle();
  EXPECT_EQ(plan().pickedLive(), feeds::idOf(name));
  EXPECT_EQ(plan().document().revision(), revision);
  part<QPushButton>("Copy to the Plan").click();
  const scene::ItemPtr copy = findItem(*plan().scene(), *plan().selection()->begin());
  EXPECT_EQ(copy->name, name);
  EXPECT_LT(courseBetween(copy->position.place, kCamp).metres, 0.01);
  EXPECT_FALSE(moves(*plan().scene(), *copy));

  part<QAction>("To the Start").trigger();
  ASSERT_TRUE(part<QAction>("Back to Live").isEnabled());
  part<QAction>("Back to Live").trigger();
  EXPECT_LT(abs(plan().time() - live::wallTime()), 60s);
  part<QToolButton>("Remove the feed").click();
  EXPECT_FALSE(drawn(name));
}

TEST_F(LiveWindow, SharesItsPlanAndItsFeeds) {
  startWith({.inputs = {writeCone(folder_ / "cone.asc")},
             .camera = {.lookAt = kCamp},
             .size = {480, 320},
             .feeds = {"udp://:0"}});
  plan().add({camp_}, "Add");
  report("Rex", kCamp);
  waitUntil([&] { return drawn("Rex") != nullptr; });
  part<QAction>("Share This Plan").trigger();
  part<QSpinBox>("Port (UDP)").setValue(0);
  ASSERT_EQ(submit(), "");
  const live::HostPort address = window_->live().link().ownServer()->address();
  EXPECT_TRUE(address.isLoopback());

  const auto guest = valueOf(live::Client::connect({.server = address, .name = "Guest"}));
  waitUntil([&] { return guest->scene() && guest->status().entities == 1; });
  EXPECT_EQ(guest->scene()->layers.size(), 1) << "no map is sent";
  guest->submit(
      editItems(*guest->scene(), {&camp_->id, 1}, [](scene::Item& item) { item.name = "Base"; }));
  waitUntil([&] {
    return findItem(*plan().scene(), camp_->id)->name == "Base" && status().contains("2 present");
  });
  EXPECT_EQ(countItems(*map().picture().scene), 2);

  part<QAction>("Disconnect").trigger();
  answer("Stop Sharing");
  EXPECT_EQ(status(), "1 feed");
  waitUntil([&] { return drawn("Rex") != nullptr; });
}

}  // namespace
}  // namespace tellurion::viewer
