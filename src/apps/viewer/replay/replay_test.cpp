#include <gmock/gmock.h>
#include <QListView>
#include <QMessageBox>

#include "apps/viewer/live/live_desk.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "feeds/recording/player.h"
#include "feeds/recording/recorder.h"
#include "scene/edits.h"
#include "scene/scene_file.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr scene::Time kStart{scene::Seconds(1'780'000'000)};

scene::ItemPtr marker(const std::string& name, LatLon place) {
  return std::make_shared<const scene::Item>(
      scene::Item{.id = scene::newId(), .name = name, .position = {place}});
}

std::vector<std::string> namesIn(const scene::Scene& scene) {
  std::vector<std::string> names;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) names.push_back(item->name);
  }
  return names;
}

class ReplayWindow : public Window {
 protected:
  void SetUp() override { start({.lookAt = kSummit, .range = 4000, .pitch = Degrees(-90)}); }
  Plan& plan() const { return window_->plan(); }
  std::vector<std::string> drawn() const { return namesIn(*map().picture().scene); }

  // Ten minutes. A walker appears in the second, Anna adds a camp in the fourth, and there is an
  // alert in the sixth.
  std::string writeDay() {
    const auto recorder = valueOf(feeds::Recorder::create(folder_ / "day.tellurec", {}));
    scene::Document document({.layers = {{.id = {1}, .name = "Plan"}}});
    recorder->begin(document.scene(), {}, kStart);
    for (int second = 60; second <= 600; second += 10) {
      const scene::Time time = kStart + scene::Seconds(second);
      const scene::Position at{latLon(46.54 + second * 2e-5, 8.04)};
      recorder->report(std::array{feeds::Report{.uid = "Walker", .time = time, .position = at}},
                       time);
      if (second == 300)
        recorder->alert({.thingName = "Walker", .areaName = "<b>Scree", .position = at}, time);
      if (second != 180) continue;
      scene::Command add = scene::addItems({1}, {marker("Camp", kSummit)});
      add.author = "Anna";
      EXPECT_TRUE(document.apply(add, ""));
      recorder->edit(add, document.scene(), time);
    }
    EXPECT_TRUE(recorder->finish());
    return recorder->file();
  }
};

TEST_F(ReplayWindow, ADroppedRecordingShowsEachMomentAndCannotBeEdited) {
  drop(writeDay());
  waitUntil([&] { return plan().time() == kStart; });
  EXPECT_TRUE(part<QToolButton>("replayBadge").isVisible());
  EXPECT_THAT(drawn(), ElementsAre());
  part<QAction>("To the End").trigger();
  EXPECT_EQ(plan().time(), kStart + 600s);
  EXPECT_THAT(drawn(), ElementsAre("Camp", "Walker"));
  EXPECT_FALSE(window_->isWindowModified());
  plan().setTime(kStart + 100s);
  EXPECT_THAT(drawn(), ElementsAre("Walker"));
  EXPECT_FALSE(plan().add({marker("Late", kSummit)}, "Add"));
  EXPECT_THAT(bannerText(), HasSubstr("replay"));

  const QAbstractItemModel& events = *part<QListView>("recordedEvents").model();
  ASSERT_EQ(events.rowCount(), 2);
  EXPECT_THAT(events.index(0, 0).data().toString().toStdString(), HasSubstr("Anna added Camp"));
  part<QAction>("Next Edit or Alert").trigger();
  EXPECT_EQ(plan().time(), kStart + 180s);

  part<QAction>("Save This Moment").trigger();
  chooseFile(folder_ / "moment.tellurion");
  waitUntil([&] { return exists(folder_ / "moment.tellurion"); });
  const scene::Scene moment = valueOf(scene::loadScene(folder_ / "moment.tellurion"));
  EXPECT_THAT(namesIn(moment), ElementsAre("Camp", "Walker"));
  EXPECT_EQ(moment.layers.back().items->at(0)->track->segments.at(0).back().time, kStart + 180s);

  part<QAction>("Leave the Replay").trigger();
  EXPECT_THAT(drawn(), ElementsAre("Camp"));
  waitUntil([&] { return !part<QToolButton>("replayBadge").isVisible(); });
  EXPECT_TRUE(plan().add({marker("Late", kSummit)}, "Add"));
}

TEST_F(ReplayWindow, WhatComesFromAServerAndAFeedIsRecorded) {
  const auto server =
      valueOf(live::Server::start({}, {.address = {.port = 0}, .time = live::wallTime()}));
  window_->live().link().join({.address = server->address().text()}, true, [](const auto&) {});
  waitUntil([&] { return window_->live().link().joined(); });
  std::ofstream(folder_ / "feed.jsonl") << R"({"id":"Drone","lat":46.55,"lon":8.05})"
                                        << "\n";
  ASSERT_OK(window_->live().feeds().add(folder_ / "feed.jsonl"));
  waitUntil([&] { return drawn().size() == 1; });

  part<QToolButton>("recordButton").click();
  chooseFile(folder_ / "own.tellurec");
  waitUntil([&] { return part<QToolButton>("recordButton").text() == "Recording"; });
  // Far out of view.
  server->report(
      {{.uid = "Ferry", .time = server->time(), .position = scene::Position{latLon(-30, -150)}}});
  server->apply(scene::addItems(server->scene().layers[0].id, {marker("Camp", kSummit)}));
  waitUntil([&] { return drawn().size() == 3; });
  part<QToolButton>("recordButton").click();
  waitUntil([&] { return part<QLabel>("message").text().startsWith("Recorded"); });

  window_->open({{folder_ / "own.tellurec"}});
  waitUntil([&] { return window_->findChild<QMessageBox*>() != nullptr; });
  answer("Replay");
  answer("Don't Save");
  waitUntil([&] { return !plan().readOnly().isEmpty(); });
  EXPECT_THAT(drawn(), ElementsAre("Drone"));
  part<QAction>("To the End").trigger();
  EXPECT_THAT(drawn(), testing::UnorderedElementsAre("Camp", "Drone", "Ferry"));
}

}  // namespace
}  // namespace tellurion::viewer
