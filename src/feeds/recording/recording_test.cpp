#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "feeds/json_lines.h"
#include "feeds/recording/encoder.h"
#include "feeds/recording/player.h"
#include "feeds/recording/recorder.h"
#include "scene/apply.h"
#include "scene/command_text.h"
#include "scene/differences.h"
#include "scene/edits.h"
#include "scene/scene_file.h"
#include "scene/scripts.h"
#include "scene/shareable.h"
#include "scene/test_scenes.h"
#include "testing/full_disk.h"
#include "testing/support.h"

namespace tellurion::feeds {
namespace {

using scene::at;
using scene::Scene;
using scene::Seconds;
using scene::Time;
using testing::ElementsAre;
using testing::HasSubstr;

std::string textOf(const Scene& scene) {
  return scene::sceneText(scene, {});
}

// In order of id, and perhaps without trails.
std::string textOf(scene::Layer layer, bool trails) {
  for (scene::ItemList* list : {&layer.items, &layer.children[0].items}) {
    std::vector<scene::ItemPtr> items = **list;
    std::ranges::sort(items, {}, &scene::Item::id);
    for (scene::ItemPtr& item : items) {
      scene::Item copy = *item;
      if (!trails) copy.track = {};
      item = std::make_shared<const scene::Item>(std::move(copy));
    }
    *list = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
  return textOf(Scene{{layer}});
}

Report fixOf(std::string uid, double seconds, double lat) {
  return {.uid = std::move(uid), .time = at(seconds), .position = scene::Position{latLon(lat, 8)}};
}

// Some are late, some partial, and some end their thing. Things fall silent for long.
Report randomReport(std::mt19937& random, double now) {
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  constexpr std::array kPrefixes{"icao:", "mmsi:", "gps:", ""};
  const int thing = below(16) + static_cast<int>(now / 300) % 4 * 8;
  Report report{.uid = fmt::format("{}{}", kPrefixes[thing % 4], thing),
                .time = at(now - (below(8) == 0 ? below(90) : 0))};
  if (below(40) == 0) report.kind = below(2) == 0 ? Report::Kind::kDelete : Report::Kind::kExpire;
  if (below(4) != 0) report.position = {latLon(below(9000) / 1e4, below(9000) / 1e4)};
  if (below(3) == 0) report.metresPerSecond = below(3) * 5;
  if (below(3) == 0) report.course = Degrees(below(360));
  if (below(9) == 0) report.name = fmt::format("N{}", below(99));
  if (below(9) == 0) report.stale = at(now + below(200));
  if (below(9) == 0)
    report.attributes.set(fmt::format("k{}", below(3)), {std::to_string(below(9))});
  if (below(50) == 0) report.event = std::make_shared<const std::string>("<event/>");
  return report;
}

class Recordings : public testing::Test {
 protected:
  std::shared_ptr<const Recording> opened(const Bytes& bytes) {
    EXPECT_TRUE(writeFileAtomically(file, bytes));
    return valueOf(Recording::open(file, warn));
  }
  // One thing, going north a thousandth of a degree a second. Returns where each second ends.
  static std::vector<std::size_t> walk(Bytes& bytes, int seconds) {
    RecordingEncoder encoder(scene::sceneWith({}), at(0));
    std::vector<std::size_t> ends;
    for (int second = 0; second < seconds; ++second) {
      encoder.report(fixOf("walker", second, second / 1000.0), at(second));
      std::ranges::copy(encoder.take(), std::back_inserter(bytes));
      ends.push_back(bytes.size());
    }
    return ends;
  }
  static scene::ItemPtr firstAt(const std::shared_ptr<const Recording>& recording, double seconds) {
    PicturePlayer player(recording);
    player.seek(at(seconds));
    return player.layer().items->at(0);
  }

  TemporaryFolder folder;
  std::filesystem::path file = folder / "day.tellurec";
  std::vector<std::string> warnings;
  WarningSink warn = [this](const std::string& message) { warnings.push_back(message); };
};

TEST_F(Recordings, SeekingGivesWhatWasSeenLiveAndWhatPlayingGives) {
  constexpr int kSeconds = 3000, kStep = 23;
  std::mt19937 random(7);
  scene::RandomEdits edits(7);
  scene::ItemLists lists;
  Scene plan = scene::sceneWith({scene::entity("Base")});
  RecordingEncoder encoder(plan, at(0));
  Tracker live({.trail = {.fixes = 0}});
  Bytes bytes;
  std::map<int, std::pair<std::string, std::string>> seen;
  for (int second = 0; second <= kSeconds; ++second) {
    live.advance(at(second));
    for (auto left = second % 1000 > 800 ? 0 : random() % 9; left > 0; --left) {
      const Report report = randomReport(random, second);
      live.apply(report);
      encoder.report(report, at(second));
    }
    if (second % 5 == 0) {
      const scene::Command command = edits.command(plan);
      if (auto made = applied(plan, command, scene::Checks::kAll, lists)) plan = made->scene;
      // Every other one is known only by what it did.
      encoder.edit(second % 2 == 0 ? command : scene::Command(), plan, at(second));
    }
    encoder.pass(at(second));
    if (random() % 3 == 0 || second == kSeconds)
      std::ranges::copy(encoder.take(), std::back_inserter(bytes));
    if (second % kStep == 0) seen[second] = {textOf(shareable(plan)), textOf(live.layer(), false)};
  }
  const auto recording = opened(bytes);
  EXPECT_EQ(recording->period(), (scene::Period{at(0), at(kSeconds)}));
  ASSERT_GT(recording->blocksOf(BlockKind::kKeyframe).size(), 4);
  ASSERT_GT(recording->blocksOf(BlockKind::kScene).size(), 2);

  PlanPlayer planPlayer(recording);
  PicturePlayer player(recording);
  std::vector<std::pair<int, std::string>> played;
  std::vector<Report> passed;
  player.seek(at(-1));
  for (int second = 0; second <= kSeconds; ++second) {
    ASSERT_TRUE(player.seek(at(second), &passed));
    planPlayer.seek(at(second));
    const scene::Layer layer = player.layer();
    if (!seen.contains(second)) continue;
    ASSERT_EQ(textOf(*planPlayer.seek(at(second))), seen[second].first) << second;
    ASSERT_EQ(textOf(layer, false), seen[second].second) << second;
    played.emplace_back(second, textOf(layer, true));
  }
  EXPECT_EQ(passed.size(), recording->countOf(BlockKind::kReports));

  std::ranges::shuffle(played, random);
  for (const auto& [second, picture] : played) {
    player.seek(at(second));
    ASSERT_EQ(textOf(player.layer(), true), picture) << second;
    ASSERT_EQ(textOf(*planPlayer.seek(at(second))), seen[second].first) << second;
  }
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Recordings, ATrailReachesBackHalfAnHourAcrossKeyframes) {
  Bytes bytes;
  walk(bytes, 2500);
  const scene::ItemPtr walker = firstAt(opened(bytes), 2400.5);
  EXPECT_EQ(walker->position.place, latLon(2.4, 8));
  const std::vector<scene::Fix>& fixes = walker->track->segments.at(0);
  ASSERT_EQ(fixes.size(), 1801);
  EXPECT_EQ(fixes.front(), (scene::Fix{at(600), {latLon(0.6, 8)}}));
}

TEST_F(Recordings, CutAtAnyByteItKeepsEveryWholeSecond) {
  Bytes bytes;
  const std::vector<std::size_t> ends = walk(bytes, 4);
  ASSERT_TRUE(writeFileAtomically(file, bytes));
  for (std::size_t size = bytes.size(); size >= ends[0]; --size) {
    resize_file(file, size);
    const auto recording = valueOf(Recording::open(file, warn));
    const auto whole = static_cast<double>(std::ranges::upper_bound(ends, size) - ends.begin() - 1);
    ASSERT_EQ(recording->period().end, at(whole)) << size;
    ASSERT_EQ(firstAt(recording, 9)->position.place, latLon(whole / 1000, 8)) << size;
  }
  EXPECT_THAT(warnings, ElementsAre());
  resize_file(file, 40);
  EXPECT_THAT(errorOf(Recording::open(file, warn)).message, HasSubstr("cut short"));
}

TEST_F(Recordings, ADamagedByteCostsOnlyItsSecondAndIsToldOnce) {
  Bytes bytes;
  const std::vector<std::size_t> ends = walk(bytes, 4);
  for (std::size_t place = ends[0]; place < ends[1]; place += 7) {
    Bytes damaged = bytes;
    damaged[place] ^= 0x55;
    warnings.clear();
    const scene::ItemPtr walker = firstAt(opened(damaged), 3);
    EXPECT_EQ(walker->position.place, latLon(0.003, 8));
    EXPECT_EQ(walker->track->segments.at(0).size(), 3) << place;
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("day.tellurec: it is damaged at")));
  }
}

TEST_F(Recordings, ANewerFormatAndOtherFilesAreRefused) {
  Bytes bytes;
  walk(bytes, 1);
  ++bytes[20];
  ASSERT_TRUE(writeFileAtomically(file, bytes));
  EXPECT_THAT(errorOf(Recording::open(file, warn)).message, HasSubstr("version 2"));
  ASSERT_TRUE(writeFileAtomically(file, bytesIn("{}")));
  EXPECT_THAT(errorOf(Recording::open(file, warn)).message, HasSubstr("not a Tellurion recording"));
}

TEST_F(Recordings, ScriptsAndMapsInAFileMadeByHandAreDropped) {
  const Scene plain = scene::sceneWith({scene::entity("Base")});
  Scene loaded = plain;
  loaded.layers.push_back({.id = scene::newId(), .map = "/private/map.tif"});
  loaded.settings.scripts = scene::Scripts{{{"start", "print(1)"}}};
  Bytes bytes = recordingHeader();
  appendBlock(bytes, BlockKind::kScene, 1, at(0), bytesIn(textOf(loaded)));
  const scene::Command command = scene::joined(
      {scene::addLayer({.id = scene::newId(), .map = "/private/other.tif"}),
       scene::editSettings(plain, [&](scene::Settings& settings) { settings = loaded.settings; })});
  appendBlock(bytes, BlockKind::kEdits, 1, at(1),
              WireWriter().real(1).text("").text("").text(commandText(command)).bytes);
  PlanPlayer player(opened(bytes));
  for (const double second : {0, 1}) EXPECT_EQ(textOf(*player.seek(at(second))), textOf(plain));
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Recordings, EditsAndAlertsAreListedInOrderAndNoFileIsOverwritten) {
  ASSERT_TRUE(writeFileAtomically(file, bytesIn("earlier")));
  const auto recorder = valueOf(Recorder::create(file, warn));
  const auto before = std::make_shared<const Scene>(scene::sceneWith({scene::entity("Team 2")}));
  scene::Command move =
      scene::editItems(*before, scene::idsOf(*before->layers[0].items),
                       [](scene::Item& item) { item.position.place = latLon(1, 2); });
  move.author = "Anna";
  scene::ItemLists lists;
  const Scene after = valueOf(applied(*before, move, scene::Checks::kAll, lists)).scene;
  recorder->begin(before, {}, at(10));
  recorder->alert({.thingName = "Merrimac", .areaName = "Harbour"}, at(11));
  recorder->edit(move, std::make_shared<const Scene>(after), at(12));
  recorder->pass(at(20));
  ASSERT_OK(recorder->finish());

  EXPECT_EQ(textIn(valueOf(readFile(file))), "earlier");
  const auto recording = valueOf(Recording::open(folder / "day-2.tellurec", warn));
  EXPECT_EQ(recording->period(), (scene::Period{at(10), at(20)}));
  std::vector<std::pair<Time, std::string>> events;
  recording->forEachEvent(
      [&](const RecordedEvent& event) { events.emplace_back(event.time, event.text); });
  EXPECT_THAT(events, ElementsAre(testing::Pair(at(11), "Merrimac entered Harbour"),
                                  testing::Pair(at(12), "Anna moved Team 2")));
}

// A limit on the size of files stands for the full disk.
TEST_F(Recordings, WhatAFullDiskRefusesIsWrittenOnceThereIsRoom) {
  std::optional<FullDisk> full(300);
  std::atomic<bool> told = false;
  const auto recorder = valueOf(Recorder::create(file, [&](const std::string& message) {
    warn(message);
    told = true;
    told.notify_all();
  }));
  recorder->begin(std::make_shared<const Scene>(), {}, at(0));
  for (int second = 0; second < 100; ++second)
    recorder->report(std::array{fixOf("walker", second, second / 1000.0)}, at(second));
  told.wait(false);
  full.reset();
  ASSERT_OK(recorder->finish());
  EXPECT_EQ(firstAt(valueOf(Recording::open(file, warn)), 99)->track->segments.at(0).size(), 100);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cannot be written"), HasSubstr("nothing was lost")));
}

}  // namespace
}  // namespace tellurion::feeds
