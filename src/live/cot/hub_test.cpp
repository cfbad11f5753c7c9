#include "live/cot/hub.h"

#include <gmock/gmock.h>

#include <set>

#include "live/cot/test_phone.h"

namespace tellurion::live {
namespace {

namespace cot = feeds::cot;
using cot::TestEvent;
using feeds::Report;
using scene::Seconds;
using testing::ElementsAre;
using testing::IsEmpty;
using Id = CotHub::ClientId;

class CotHubTest : public testing::Test {
 protected:
  std::vector<cot::Event> events(Id id) {
    std::string bytes;
    hub.drain(id, bytes, SIZE_MAX, now);
    cot::Splitter splitter;
    splitter.feed(bytes);
    std::vector<cot::Event> all;
    while (const auto frame = splitter.next(true)) all.push_back(cot::eventIn(*frame, now).value());
    return all;
  }
  // Uids, with "-" before what is deleted and "~" before what goes stale.
  std::vector<std::string> heard(Id id) {
    std::vector<std::string> uids;
    for (const cot::Event& event : events(id)) {
      if (event.type == "t-x-takp-v") continue;
      uids.push_back(!event.report
                         ? event.uid
                         : std::array{"", "~", "-"}[static_cast<int>(event.report->kind)] +
                               event.report->uid);
    }
    return uids;
  }
  void say(Id id, TestEvent event, double ago = 0) {
    event.time = now - Seconds(ago);
    hub.receive(id, event.xml(), now);
  }
  Id join(const std::string& name = {}) {
    const Id id = hub.join(CotHub::Role::kPhone, now);
    if (!name.empty()) say(id, contactEvent(name));
    return id;
  }
  void pass(double seconds) { hub.advance(now += Seconds(seconds)); }
  void show(const std::vector<scene::Item>& items, bool visible = true) {
    std::vector<scene::ItemPtr> shared;
    shared.reserve(items.size());
    for (const scene::Item& item : items) shared.push_back(std::make_shared<scene::Item>(item));
    hub.show({.layers = {{.visible = visible,
                          .items = std::make_shared<std::vector<scene::ItemPtr>>(shared)}}},
             {}, now);
  }

  CotHub hub{100'000};
  scene::Time now = TestEvent().time;
};

TEST_F(CotHubTest, RelaysToOthersAndAnswersPings) {
  const Id a = join("a"), b = join("b");
  say(a, {.uid = "a-ping", .type = "t-x-c-t"});
  EXPECT_THAT(heard(a), ElementsAre("takPong", "uid-b"));
  EXPECT_THAT(heard(b), ElementsAre("uid-a"));
  EXPECT_EQ(hub.takeReports().size(), 2U);
  EXPECT_THAT(hub.status().callsigns, ElementsAre("a", "b"));
}

TEST_F(CotHubTest, NegotiatesProtobuf) {
  const Id a = join(), b = join();
  EXPECT_THAT(*events(a).at(0).xml, testing::HasSubstr("<TakProtocolSupport version=\"1\"/>"));
  say(a, {.type = "t-x-takp-q", .detail = "<TakControl><TakRequest version='2'/></TakControl>"});
  EXPECT_THAT(*events(a).at(0).xml, testing::HasSubstr("status=\"false\""));
  say(b, {.uid = "queued"});
  say(a, {.type = "t-x-takp-q", .detail = "<TakControl><TakRequest version='1'/></TakControl>"});
  std::string bytes;
  hub.drain(a, bytes, SIZE_MAX, now);
  EXPECT_THAT(bytes, testing::HasSubstr("status=\"true\"/></TakControl></detail></event>\xBF"));
  EXPECT_EQ(cot::decodeAll(bytes).reports.at(0).uid, "queued");
  hub.receive(a, framed(TestEvent{.uid = "binary", .time = now}.xml(), cot::Wire::kStream), now);
  EXPECT_THAT(heard(b), ElementsAre("binary"));
}

TEST_F(CotHubTest, DirectedMessagesReachOnlyTheirAddressees) {
  const Id a = join("a"), b = join("b"), c = join("c"),
           listener = hub.join(CotHub::Role::kListener, now);
  for (const Id id : {a, b, c, listener}) heard(id);
  hub.takeReports();
  say(a, {.uid = "marker", .detail = "<marti><dest callsign='b'/></marti>"});
  say(a, {.uid = "byUid", .type = "b-t-f", .detail = "<marti><dest uid='uid-c'/></marti>"});
  say(a, {.uid = "mesh",
          .type = "b-t-f",
          .detail = "<__chat id='uid-b'><chatgrp uid0='uid-a' uid1='uid-b'/></__chat>"});
  say(a, {.uid = "mission", .detail = "<marti><dest mission='m'/></marti>"});
  say(a,
      {.uid = "all",
       .type = "b-t-f",
       .detail =
           "<__chat id='All Chat Rooms'><chatgrp uid0='uid-a' uid1='All Chat Rooms'/></__chat>"});
  EXPECT_THAT(heard(b), ElementsAre("marker", "mesh", "all"));
  EXPECT_THAT(heard(c), ElementsAre("byUid", "all"));
  EXPECT_THAT(heard(listener), ElementsAre("all"));
  EXPECT_THAT(hub.takeReports(), IsEmpty());
  EXPECT_THAT(heard(join()), ElementsAre("uid-a", "uid-b", "uid-c"));
}

TEST_F(CotHubTest, ANewcomerGetsWhatIsCurrent) {
  const Id a = join();
  say(a, {.uid = "brief", .life = 5});
  say(a, {.uid = "moved", .detail = "<contact callsign='new'/>"});
  say(a, {.uid = "moved", .detail = "<contact callsign='late'/>"}, 3);
  say(a, {.uid = "deleted"});
  say(a, {.type = "t-x-d-d", .detail = "<link uid='deleted'/><__forcedelete/>"});
  say(a, {.uid = "deleted"}, 3);
  pass(10);
  const auto picture = events(join());
  ASSERT_EQ(picture.size(), 2U);
  EXPECT_EQ(picture[1].report->name, "new");
}

TEST_F(CotHubTest, ADepartingContactIsWithdrawnAndLearnsOfDeletionsOnReturn) {
  const Id watcher = join(), old = join("a"), again = join("a");
  say(old, {.uid = "marker"});
  heard(watcher);
  hub.leave(old, now);
  EXPECT_THAT(heard(watcher), IsEmpty());
  hub.leave(again, now);
  EXPECT_THAT(heard(watcher), ElementsAre("~uid-a"));
  EXPECT_EQ(hub.takeReports().back().kind, Report::Kind::kExpire);
  EXPECT_THAT(heard(join()), ElementsAre("marker"));
  say(watcher, {.type = "t-x-d-d", .detail = "<link uid='marker'/><__forcedelete/>"});
  EXPECT_THAT(heard(join("a")), ElementsAre("-marker"));
  EXPECT_THAT(heard(join("b")), ElementsAre("uid-a"));
}

TEST_F(CotHubTest, AFloodNeitherDelaysNorDisplacesOthers) {
  const Id slow = join(), flooder = join(), quiet = join();
  for (int i = 0; i < 2000; ++i) {
    say(flooder, {.uid = fmt::format("f{}", i)});
    if (i == 500) say(quiet, {.uid = "chat", .type = "b-t-f"});
  }
  EXPECT_GT(hub.status().dropped, 0U);
  const auto uids = heard(slow);
  EXPECT_EQ(uids.at(1), "chat");
  // The picture makes up for what was dropped.
  EXPECT_EQ(std::set(uids.begin(), uids.end()).size(), 2001U);
}

TEST_F(CotHubTest, SendsOtherFeedsMergedAndNeverInALoop) {
  const Id a = join();
  heard(a);
  const Report place{.uid = "mmsi:1",
                     .time = now,
                     .position = scene::Position{latLon(52, 4)},
                     .metresPerSecond = 3,
                     .course = Degrees(90)};
  hub.publish(std::vector{place, Report{.uid = "mmsi:1", .time = now, .name = "Anna"}}, now);
  pass(1);
  const cot::Event ship = events(a).at(0);
  EXPECT_EQ(ship.type, "a-n-S-X");
  EXPECT_EQ(ship.report->name, "Anna");
  EXPECT_EQ(ship.report->metresPerSecond, 3);
  EXPECT_EQ(ship.report->stale, place.time + Seconds(600));

  const auto mesh = cot::decodeAll(TestEvent{.uid = "mesh", .time = now}.xml()).reports;
  hub.publish(mesh, now);
  hub.publish(mesh, now);
  hub.publish(std::vector{Report{.kind = Report::Kind::kDelete, .uid = "mmsi:1", .time = now}},
              now);
  EXPECT_THAT(heard(a), ElementsAre("mesh", "-mmsi:1"));
}

TEST_F(CotHubTest, AUnitSavedInTheSceneStillReports) {
  show({{.id = {0xab},
         .attributes = cot::decodeAll(contactEvent("a").xml()).reports.at(0).attributes}});
  join("a");
  EXPECT_THAT(heard(join()), ElementsAre("tellurion-ab", "uid-a"));
}

TEST_F(CotHubTest, FollowsTheScene) {
  const Id a = join();
  scene::Item item{.id = {0xab}, .name = "Base"};
  show({item});
  EXPECT_THAT(heard(a), ElementsAre("tellurion-ab"));
  pass(60);
  show({item});
  EXPECT_THAT(heard(a), IsEmpty());
  item.name = "Camp";
  show({item});
  const Report edited = *events(a).at(0).report;
  EXPECT_EQ(edited.name, "Camp");
  now = *edited.stale - Seconds(3600);
  show({item});
  EXPECT_THAT(heard(a), ElementsAre("tellurion-ab"));
  EXPECT_THAT(heard(join()), ElementsAre("tellurion-ab"));

  // A phone cannot change the plan.
  say(a, {.type = "t-x-d-d", .detail = "<link uid='tellurion-ab'/><__forcedelete/>"});
  show({item});
  EXPECT_THAT(heard(a), ElementsAre("tellurion-ab"));
  EXPECT_THAT(hub.takeReports(), IsEmpty());

  item.shape = scene::Shape(scene::Ring());
  show({item});
  EXPECT_THAT(heard(a), ElementsAre("-tellurion-ab", "tellurion-ab"));
  show({item}, false);
  EXPECT_THAT(heard(a), ElementsAre("-tellurion-ab"));
  EXPECT_THAT(heard(join()), IsEmpty());
}

}  // namespace
}  // namespace tellurion::live
