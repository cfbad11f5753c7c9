#include "live/server.h"

#include <deque>
#include <random>

#include "base/text.h"
#include "live/metrics.h"
#include "live/test_session.h"
#include "live/transport/dialer.h"
#include "scene/motion.h"
#include "scene/scripts.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::unique_ptr<Server> serve(scene::Scene scene = planWith(), ServerOptions options = {}) {
  options.address.port = 0;
  return valueOf(Server::start(std::move(scene), std::move(options)));
}

bool comesToHave(TestEditor& editor, const std::vector<std::string>& names) {
  return eventually([&] { return editor.isSettled() && namesIn(editor.scene()) == names; });
}

std::vector<std::string> liveNamesOf(const Client& client) {
  return namesIn({{client.entitiesAt(client.time().value_or(scene::Time()))}});
}

feeds::Report reportOf(const std::string& uid, double lat, scene::Time time) {
  return {.uid = uid, .time = time, .position = scene::Position{latLon(lat, 11)}, .name = uid};
}

// Has a key, and sends whatever it is told to.
struct BareClient {
  BareClient(HostPort server, const ClientKey& key)
      : dialer(valueOf(Dialer::start(server, key, 100s, steadyNow()))) {
    if (!eventually([&] { return pump() || dialer->link(); })) throw std::runtime_error("no link");
    send(WireWriter(ToServer::kHello)
             .raw(ServerKey::random().seed)
             .text("Bare")
             .fixed(0, 8)
             .count(0)
             .bytes);
  }
  void send(ByteSpan message) const { dialer->link()->send(Lane::kScene, message); }
  bool pump() const {
    dialer->service(steadyNow(), [](ByteSpan) {});
    dialer->flush();
    return dialer->ending().has_value();
  }
  std::string ending() const {
    return eventually([&] { return pump(); }) ? dialer->ending()->error.message : "";
  }

  std::unique_ptr<Dialer> dialer;
};

TEST(LiveServer, UndoTakesBackOnlyOnesOwn) {
  const auto server = serve();
  TestEditor ann({.server = server->address(), .name = "Ann"}),
      bob({.server = server->address(), .name = "Bob"});
  ann.settle();
  const scene::ItemPtr camp = markerAt("Camp");
  const scene::Id teams = scene::newId();
  ann.apply(scene::joined({scene::addLayer({teams, "Teams"}), scene::addItems(teams, {camp})}));
  ann.edit(camp->id, [](scene::Item& item) {
    item.name = "Base";
    item.position = {latLon(1.0 / 3, 2.0 / 3)};
  });
  ASSERT_TRUE(comesToHave(bob, {"Base"}));
  bob.edit(camp->id, [](scene::Item& item) { item.name = "HQ"; });
  bob.apply(scene::addItems(teams, {markerAt("Hut")}));
  ASSERT_TRUE(comesToHave(ann, {"HQ", "Hut"}));

  ann.document.undo();
  EXPECT_EQ(scene::findItem(ann.scene(), camp->id)->position, camp->position);
  EXPECT_THAT(namesIn(ann.scene()), ElementsAre("HQ", "Hut"));
  ann.document.undo();
  ASSERT_TRUE(comesToHave(bob, {"Hut"}));
  ann.document.redo();
  ASSERT_TRUE(comesToHave(bob, {"HQ", "Hut"}));

  // A drag is seen as it goes, and is cancelled without taking others' edits with it.
  ann.document.beginStep();
  ann.edit(camp->id, [](scene::Item& item) { item.name = "Moving"; });
  ASSERT_TRUE(comesToHave(bob, {"Moving", "Hut"}));
  bob.apply(scene::addItems(teams, {markerAt("Col")}));
  ASSERT_TRUE(comesToHave(ann, {"Moving", "Hut", "Col"}));
  ann.document.cancelStep();
  EXPECT_TRUE(comesToHave(bob, {"HQ", "Hut", "Col"}));
  EXPECT_TRUE(comesToHave(ann, {"HQ", "Hut", "Col"}));
}

TEST(LiveServer, EachKeepsItsOwnMaps) {
  scene::Scene plan = planWith();
  plan.layers.insert(plan.layers.begin(), {.id = {2}, .name = "Server's", .map = "/server.tif"});
  const auto server = serve(plan);
  TestEditor ann({server->address()}, {{{.id = {3}, .name = "Ann's", .map = "/ann.tif"}}}),
      bob({server->address()});
  ann.settle();
  ann.apply(scene::addLayer({.id = {4}, .name = "Photo", .map = "/photo.tif"}, {}, 1));
  ann.apply(scene::editLayer(ann.scene(), {3}, [](scene::Layer& layer) { layer.opacity = 0.5; }));
  ann.apply(scene::addLayer({{5}, "Under"}, {}, 2));
  ann.settle();
  const auto layersOf = [](const scene::Scene& scene) {
    std::string names;
    for (const scene::Layer& layer : scene.layers) names += layer.name + " ";
    return names;
  };
  EXPECT_TRUE(eventually([&] { return layersOf(bob.scene()) == "Under Plan "; }));
  EXPECT_EQ(layersOf(ann.scene()), "Ann's Photo Under Plan ");
  EXPECT_EQ(layersOf(server->scene()), "Server's Under Plan ");
  EXPECT_THAT(ann.client->takeNews().refusals, ElementsAre());
}

TEST(LiveServer, SendsEditsOnReturnAndReportsThoseRefused) {
  const scene::ItemPtr camp = markerAt("Camp");
  const auto server = serve(planWith({camp}));
  LossyProxy proxy(server->address());
  TestEditor ann({.server = proxy.address(), .name = "Ann", .timeout = 1s}),
      bob({.server = server->address(), .name = "ann"});
  ann.settle();
  bob.settle();
  proxy.cut = true;
  ASSERT_TRUE(
      eventually([&] { return ann.client->status().state == LinkStatus::State::kReconnecting; }));
  ann.edit(camp->id, [](scene::Item& item) { item.name = "Base"; });
  ann.apply(scene::addItems(kPlan, {markerAt("Hut")}));
  EXPECT_EQ(ann.client->status().unsentEdits, 2);
  EXPECT_THAT(namesIn(ann.scene()), ElementsAre("Base", "Hut"));
  bob.apply(scene::removeItems(std::array{camp->id}));
  bob.settle();

  proxy.cut = false;
  EXPECT_TRUE(comesToHave(ann, {"Hut"}));
  EXPECT_TRUE(comesToHave(bob, {"Hut"}));
  EXPECT_THAT(ann.client->takeNews().refusals, ElementsAre("That item is no longer in the scene."));
  EXPECT_NE(lowerCase(ann.client->status().name), lowerCase(bob.client->status().name));
  EXPECT_TRUE(eventually([&] { return bob.client->status().presence.count == 2; }));
}

TEST(LiveServer, SharesItsClockItsFeedsAndItsAlerts) {
  scene::Item ring = *markerAt("Harbour");
  ring.shape = scene::Shape(scene::Ring{.outerMetres = 1000});
  ring.attributes.set("alert", {"both"});
  const scene::Time start = *scene::timeIn("2030-05-01T12:00Z");
  const auto server =
      serve(planWith({std::make_shared<const scene::Item>(ring)}), {.time = start, .rate = 0});
  std::atomic<std::size_t> reports = 0, edits = 0;
  server->addTap({.edited = [&](const scene::Command& edit, const auto&,
                                auto) { edits += edit.author == "Ann"; },
                  .reported = [&](auto batch, const void* source,
                                  auto) { reports += source == &reports ? batch.size() : 0; }});
  TestEditor ann({.server = server->address(), .name = "Ann"});
  ann.settle();
  ann.apply(scene::addItems(kPlan, {markerAt("Hut")}));
  EXPECT_TRUE(eventually([&] { return ann.client->time() == start; }));

  server->report({reportOf("Ferry", 47.5, start - 10s)}, &reports);
  ASSERT_TRUE(eventually([&] { return liveNamesOf(*ann.client).size() == 1; }));
  server->report({reportOf("Ferry", 47.001, start)}, &reports);
  std::vector<feeds::Alert> alerts;
  ASSERT_TRUE(eventually([&] { return !(alerts = ann.client->takeNews().alerts).empty(); }));
  EXPECT_EQ(textOf(alerts[0]), "Ferry entered Harbour");

  server->setClock(start + 1s, 0);
  server->clearPicture();
  EXPECT_TRUE(eventually(
      [&] { return ann.client->time() == start + 1s && liveNamesOf(*ann.client).empty(); }));
  ann.settle();
  server->stop();
  EXPECT_EQ(reports, 2);
  EXPECT_EQ(edits, 1);
  EXPECT_THAT(prometheusText(server->metrics()),
              HasSubstr("# TYPE tellurion_reports_total counter\ntellurion_reports_total 2\n"));
}

TEST(LiveServer, RunsTheScenesScriptsAndSharesWhatTheyMove) {
  scene::Scene plan = planWith({markerAt("Boat", 10), markerAt("Buoy")});
  plan.settings.scripts = scene::Scripts{{{"drift", R"(
    local boat = scene.find("Boat")
    scene.add{name = "Gull", position = {1, 2}}
    after(0.1, function() boat.position = {20, 11} end))"}}};
  const auto server = serve(
      plan,
      {.scripts = script::Host{.warn = [](const std::string& fault) { ADD_FAILURE() << fault; }}});
  TestEditor ann({server->address()});
  ann.settle();
  ASSERT_TRUE(
      eventually([&] { return liveNamesOf(*ann.client).size() == 2 && ann.client->time(); }));
  const scene::Scene drawn =
      withLiveLayer(ann.scene(), ann.client->entitiesAt(*ann.client->time() + 1s));
  EXPECT_THAT(namesIn(drawn), UnorderedElementsAre("Boat", "Buoy", "Gull"));
  EXPECT_NEAR(scene::findItem(drawn, plan.layers[0].items->front()->id)->position.place.lat.degrees,
              20, 1e-8);
  EXPECT_FALSE(ann.scene().settings.scripts);
  EXPECT_EQ(server->metrics().sequence, 0);
}

TEST(LiveServer, GoesOnServingWhateverOthersSend) {
  const ServerKey key = ServerKey::random();
  std::vector<scene::ItemPtr> many(300);
  for (scene::ItemPtr& item : many) item = markerAt(std::string(8000, 'x') + "Rendezvous");
  const auto server = serve(planWith(many), {.key = key, .timeout = 100s});
  const HostPort address = server->address();
  const LossyProxy proxy(address, {.duplication = 0.1});
  TestEditor ann({proxy.address(), key.keyFor(Role::kEditor)}),
      viewer({address, key.keyFor(Role::kViewer)});
  const BareClient deaf(address, key.keyFor(Role::kViewer));
  WireWriter everything(ToServer::kSight);
  Sight().write(everything);
  deaf.send(everything.bytes);
  ASSERT_TRUE(eventually([&] { return deaf.pump() || server->metrics().clients == 3; }));
  ann.settle();
  EXPECT_EQ(textIn(proxy.everythingSeen()).find("Rendezvous"), std::string::npos);

  const auto stranger =
      valueOf(Client::connect({address, ServerKey::random().keyFor(Role::kEditor)}));
  ASSERT_TRUE(eventually([&] { return stranger->status().state == LinkStatus::State::kRefused; }));
  EXPECT_THAT(stranger->status().fault->message, HasSubstr("does not accept this key"));

  std::mt19937 random(3);
  const auto garbage = [&](std::size_t size) {
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return bytes;
  };
  const TestSocket noisy;
  std::size_t sent = 0, answered = 0;
  for (int i = 0; i < 600; ++i) {
    Bytes bytes = garbage(i % 100 == 0 ? 9000 : 6 + random() % 100);
    if (i % 3 == 0)
      std::ranges::copy(Bytes{0x8F, 0xFF, 0, 0, 0x82}, bytes.begin());  // ENet's request.
    if (i % 3 == 1) std::ranges::copy(Bytes{0xFF, 0xFF, 'T', 'L', 0}, bytes.begin());
    noisy.send(bytes, address);
    sent += bytes.size() < 9000 ? bytes.size() : 0;
  }
  for (int kind = 1; kind < 8; ++kind) {
    const BareClient confused(address, key.keyFor(Role::kEditor));
    for (int i = 0; i < 20; ++i)
      confused.send(WireWriter(ToServer(kind)).raw(garbage(random() % 90)).bytes);
    confused.send(Bytes{99});
    EXPECT_THAT(confused.ending(), HasSubstr("made no sense")) << kind;
  }
  const BareClient bold(address, key.keyFor(Role::kViewer));
  bold.send(WireWriter(ToServer::kEdit)
                .count(1)
                .text(R"({"changes":[{"remove_layer":{"layer":"1"}}]})")
                .bytes);
  EXPECT_THAT(bold.ending(), HasSubstr("a viewer may not edit"));
  const BareClient wordy(address, key.keyFor(Role::kEditor));
  wordy.send(Bytes(kMaxLinkMessageBytes + 1, std::uint8_t(ToServer::kPing)));
  EXPECT_THAT(wordy.ending(), HasSubstr("limit of 2 MiB"));

  viewer.settle();
  viewer.apply(scene::addItems(kPlan, {markerAt("Unwanted")}));
  EXPECT_THAT(viewer.client->takeNews().refusals, ElementsAre(HasSubstr("watch, but not edit")));
  ann.apply(scene::joined(
      {scene::removeItems(scene::idsOf(many)), scene::addItems(kPlan, {markerAt("Hut")})}));
  server->report({reportOf("Ferry", 47, server->time())});
  EXPECT_TRUE(comesToHave(viewer, {"Hut"}));
  EXPECT_TRUE(eventually([&] { return liveNamesOf(*viewer.client).size() == 1; }));
  while (const auto answer = noisy.receive()) answered += answer->size();
  EXPECT_LT(answered, sent / 4);
}

TEST(Gate, EndsALinkThatSendsTooManyMessages) {
  int received = 0;
  const ServerKey key = ServerKey::random();
  const auto gate = valueOf(
      Gate::open({.port = 0}, key, 100s,
                 {[](auto, auto&) {}, [&](auto, auto) { ++received; }, [](auto, auto&) {}}));
  const auto dialer =
      valueOf(Dialer::start(gate->address(), key.keyFor(Role::kViewer), 100s, steadyNow()));
  // The gate's clock stands still, so all of them come in one second.
  const Instant now = steadyNow();
  int sent = 0;
  ASSERT_TRUE(eventually([&] {
    for (int round = 0; round < 20; ++round) {
      for (int i = 0; i < 100 && dialer->link() && sent < received + 500; ++i, ++sent)
        dialer->link()->send(Lane::kScene, Bytes{1});
      dialer->service(steadyNow(), [](ByteSpan) {});
      gate->service(now);
      gate->flush(now);
    }
    return dialer->ending().has_value();
  }));
  EXPECT_EQ(received, kMaxMessagesPerSecond);
  EXPECT_THAT(dialer->ending()->error.message, HasSubstr("more than 20000 messages a second"));
}

TEST(LiveServer, SendsTheSolarSystemInFewBytes) {
  const auto server = serve();
  std::deque<LossyProxy> proxies;
  std::vector<std::unique_ptr<Client>> clients;
  for (const char* body : {"Earth", "Jupiter"}) {
    const Sight sight{
        Camera{.position = {{}, EllipsoidHeight(proxies.empty() ? 1e7 : 3e8)}, .body = body}};
    clients.push_back(valueOf(Client::connect(
        {.server = proxies.emplace_back(server->address()).address(), .sight = sight})));
  }
  ASSERT_TRUE(eventually([&] {
    return std::ranges::all_of(clients,
                               [](const auto& each) { return each->bodiesAt({}).size() > 10; });
  }));
  std::this_thread::sleep_for(2s);
  const Instant began = steadyNow();
  const std::array<std::uint64_t, 2> before{proxies[0].bytesToClients, proxies[1].bytesToClients};
  std::this_thread::sleep_for(8s);
  for (const std::size_t i : {0, 1}) {
    const double rate =
        double(proxies[i].bytesToClients - before[i]) / scene::Seconds(steadyNow() - began).count();
    RecordProperty(i == 0 ? "earth" : "jupiter",
                   fmt::format("{:.1f} B/s after {} B", rate, before[i]));
    EXPECT_GT(rate, 0);
    EXPECT_LT(rate, i == 0 ? 75 : 250);
    EXPECT_LT(before[i], 3000);
  }
}

}  // namespace
}  // namespace tellurion::live
