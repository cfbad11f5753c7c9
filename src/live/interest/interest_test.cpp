#include <glm/geometric.hpp>

#include <random>

#include "live/interest/live_picture.h"
#include "live/interest/sky.h"
#include "live/interest/subscriber.h"
#include "live/test_session.h"
#include "scene/motion.h"
#include "terrain/view.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

const scene::Time kStart(scene::Seconds(1.8e9));

// A server's table and one client's picture, on a clock of the test's own.
struct SimulatedClient : MessageSink {
  void send(Lane lane, ByteSpan message) override {
    bytes += message.size();
    if (deaf) {
      unread += lane == Lane::kUnreliable ? 0 : message.size();
      if (lane != Lane::kUnreliable) held.emplace_back(message.begin(), message.end());
      return;
    }
    if (lane == Lane::kUnreliable && std::bernoulli_distribution(loss)(random)) return;
    WireReader in(message);
    const auto kind = in.kind<ToClient>();
    if (kind == ToClient::kMotions) picture.readMotions(in, moment.time);
    if (kind == ToClient::kEntities) picture.readEntities(in, moment.time);
    if (kind == ToClient::kBodies) sky.read(in);
    EXPECT_TRUE(in.ok());
    ++messages;
  }
  std::size_t backlog(Lane /*lane*/) const override { return unread; }

  void put(scene::Item item) {
    scene::ItemPtr& stored = truth[item.id];
    stored = std::make_shared<const scene::Item>(std::move(item));
    table.put(stored, scene, moment);
  }
  void run(std::chrono::milliseconds length) {
    for (auto left = length; left > 0ms; left -= 50ms) {
      moment.now += 50ms;
      moment.time += 50ms;
      table.advance(scene, moment);
      updates += subscriber.serve(moment, {});
      subscriber.acknowledge(picture.receipt());
    }
  }
  scene::Scene shown() { return {{picture.layerAt(moment.time, 1, kWgs84)}}; }
  Ecef ecefOf(const scene::Item& item) const {
    const scene::Position position = scene::positionAt(scene, item, moment.time);
    return kWgs84.toEcef({position.place, EllipsoidHeight(position.height.metres)});
  }

  scene::Scene scene;
  Moment moment{Instant() + 1h, kStart};
  EntityTable table;
  Subscriber subscriber{table, *this};
  LivePicture picture;
  SkyPicture sky;
  std::map<scene::Id, scene::ItemPtr> truth;
  std::mt19937 random{5};
  double loss = 0;
  bool deaf = false;
  std::vector<Bytes> held;
  std::size_t unread = 0, bytes = 0, messages = 0, updates = 0;
};

scene::Item aircraft(std::uint64_t id, LatLon place, double speed, double course,
                     scene::Time time) {
  return {.id = {id},
          .name = std::to_string(id),
          .position = {place, {1000, Datum::kEllipsoid}},
          .clamped = false,
          .motion = scene::Motion{speed, Degrees(course), time}};
}

Sight sightOver(LatLon place, double range, double pitch = -90) {
  return {cameraLookingAt({place}, range, {}, Degrees(pitch)), {1280, 720}, 0, 0};
}

bool isInside(const std::optional<glm::dvec2>& pixel, double margin = 0) {
  return pixel && pixel->x >= -margin && pixel->y >= -margin && pixel->x <= 1280 + margin &&
         pixel->y <= 720 + margin;
}

TEST(Interest, SendsAllThatIsInViewAndLittleElse) {
  SimulatedClient client;
  std::uniform_real_distribution<double> unit(-1, 1);
  for (std::uint64_t id = 1; id <= 4000; ++id) {
    const double spread = id % 2 == 0 ? 1 : 0.02;
    client.put(aircraft(
        id, latLon(89 * spread * unit(client.random), 180 + 180 * spread * unit(client.random)), 0,
        0, kStart));
  }
  for (int trial = 0; trial < 12; ++trial) {
    const Sight sight = sightOver(latLon(unit(client.random), 180 + unit(client.random)),
                                  3e4 * std::pow(1.8, trial), trial % 2 == 0 ? -90 : -20);
    client.subscriber.setSight(sight, {});
    client.run(500ms);
    const View view = viewOf(*sight.camera, sight.size);
    const scene::Scene shown = client.shown();
    std::size_t inView = 0;
    for (const auto& [id, item] : client.truth) {
      const Ecef point = client.ecefOf(*item);
      const double distance = glm::distance(point, view.eye);
      const bool hidden =
          kWgs84.intersect({view.eye, (point - view.eye) / distance}).value_or(HUGE_VAL) < distance;
      const bool seen = isInside(view.project(point)) && !hidden,
                 sent = scene::findItem(shown, id) != nullptr;
      inView += seen;
      ASSERT_TRUE(sent || !seen) << trial << " " << id.value;
      ASSERT_TRUE(!sent || isInside(view.project(point), 160)) << trial << " " << id.value;
    }
    EXPECT_GT(inView, 0) << trial;
    EXPECT_LT(client.picture.size(), 2 * inView + 10) << trial;
  }
}

TEST(Interest, KeepsTurningAircraftWithinAPixelAndSendsLessFromAfar) {
  std::vector<std::size_t> updates;
  for (const double range : {2e4, 2e5, 2e6}) {
    SimulatedClient client;
    const Sight sight = sightOver(latLon(47, 11), range, -40);
    const View view = viewOf(*sight.camera, sight.size);
    client.subscriber.setSight(sight, {});
    for (std::uint64_t id = 1; id <= 10; ++id)
      client.put(aircraft(id, latLon(47, 11), 10.0 * double(id), 36.0 * double(id), kStart));
    double worst = 0;
    for (int second = 0; second < 120; ++second) {
      for (const auto& [id, item] : std::map(client.truth)) {
        client.put(aircraft(
            id.value, scene::positionAt(client.scene, *item, client.moment.time).place,
            item->motion->metresPerSecond, item->motion->course.degrees + 3, client.moment.time));
      }
      for (int step = 0; step < 4; ++step) {
        client.run(250ms);
        const scene::Scene shown = client.shown();
        for (const auto& [id, item] : client.truth) {
          worst = std::max(
              worst, glm::distance(*view.project(client.ecefOf(*item)),
                                   *view.project(client.ecefOf(*scene::findItem(shown, id)))));
        }
      }
    }
    EXPECT_LT(worst, 1) << range;
    updates.push_back(client.updates);
  }
  EXPECT_LT(updates[0], 1200);
  EXPECT_LT(updates[1], updates[0] / 2);
  EXPECT_LT(updates[2], updates[1] / 2);
}

TEST(Interest, LeavesOutWhatIsUnderAPixelAndHasNoSymbol) {
  SimulatedClient client;
  scene::Item ring{.id = {1},
                   .name = "Ring",
                   .position = {latLon(47, 11)},
                   .shape = scene::Shape(scene::Ring{.outerMetres = 50})};
  client.put(ring);
  ring.id = {2};
  ring.name = ring.symbol = "team";
  client.put(ring);
  const auto namesFrom = [&](const Sight& sight) {
    client.subscriber.setSight(sight, {});
    client.run(300ms);
    return namesIn(client.shown());
  };
  EXPECT_THAT(namesFrom(sightOver(latLon(47, 11), 1e6)), testing::ElementsAre("team"));
  Sight near = sightOver(latLon(47, 11), 1e4);
  EXPECT_THAT(namesFrom(near), testing::UnorderedElementsAre("Ring", "team"));
  EXPECT_THAT(namesFrom(sightOver(latLon(48, 11), 1e4)), testing::IsEmpty());
  near.camera->projection = Projection::kMap;
  EXPECT_THAT(namesFrom(near), testing::SizeIs(2));
  // On a summit they are seen from below, though the server knows no terrain.
  EXPECT_THAT(namesFrom({Camera{{latLon(46.99, 11), EllipsoidHeight(2500)}, {}, Degrees(30)}}),
              testing::SizeIs(2));
  client.table.remove({2}, client.moment);
  EXPECT_THAT(namesFrom(near), testing::ElementsAre("Ring"));
}

TEST(Interest, MendsLossesAndQueuesLittleForTheDeaf) {
  SimulatedClient client;
  client.subscriber.setSight({}, {});
  const auto moveAll = [&](int step) {
    for (std::uint64_t id = 1; id <= 1000; ++id)
      client.put(aircraft(id, latLon(step * 0.01, double(id) * 0.1), 0, 0, client.moment.time));
    client.run(100ms);
  };
  const auto expectTruth = [&] {
    client.run(20s);
    const scene::Scene shown = client.shown();
    for (const auto& [id, item] : client.truth)
      ASSERT_LT(glm::distance(client.ecefOf(*scene::findItem(shown, id)), client.ecefOf(*item)),
                1e-3);
  };
  client.loss = 0.3;
  for (int step = 0; step < 10; ++step) moveAll(step);
  expectTruth();

  client.loss = 0;
  client.deaf = true;
  client.bytes = 0;
  for (int step = 10; step < 110; ++step) moveAll(step);
  EXPECT_LT(client.bytes, 200'000);  // All of it would be 1.5 MB.
  client.deaf = false;
  client.unread = 0;
  for (const Bytes& message : client.held) client.send(Lane::kPicture, message);
  expectTruth();
}

TEST(Interest, EasesACorrection) {
  SimulatedClient client;
  client.subscriber.setSight({}, {});
  client.put(aircraft(1, latLon(0, 0), 0, 0, kStart));
  client.run(1s);
  client.shown();
  client.put(aircraft(1, latLon(0, 0.001), 0, 0, client.moment.time));
  double last = -1;
  for (int step = 0; step < 11; ++step) {
    client.run(50ms);
    const double share =
        scene::positionAt({}, *scene::findItem(client.shown(), {1}), client.moment.time)
            .place.lon.degrees /
        0.001;
    EXPECT_GT(share, last);
    EXPECT_LT(share - std::max(last, 0.0), 0.16);
    last = share;
  }
  EXPECT_NEAR(last, 1, 1e-6);
}

TEST(Sky, StaysWithinAPixelOnFewBytes) {
  const auto system = valueOf(astro::SolarSystem::builtIn());
  struct Case {
    const char* body;
    double height, rate, bytesPerSecond;
    const char* moon;
  };
  for (const Case each : {Case{"Earth", 4e5, 1, 35, "Moon"}, Case{"Earth", 4e7, 1000, 35, "Moon"},
                          Case{"Jupiter", 3e8, 1, 35, "Io"}, Case{"Jupiter", 3e8, 300, 200, "Io"},
                          Case{"Io", 1e5, 300, 200, "Europa"}}) {
    SCOPED_TRACE(fmt::format("{} at {}", each.body, each.rate));
    const astro::CelestialBody& centre = *valueOf(system->find(each.body));
    const Sight sight{
        Camera{.position = {latLon(10, 20), EllipsoidHeight(each.height)}, .body = each.body}};
    SimulatedClient client;
    client.moment.rate = each.rate;
    SkyTruth truth(system);
    SkySubscriber subscriber;
    subscriber.setSight(sight, {});
    constexpr int kSeconds = 300;
    double worst = 0;
    for (int second = 0; second < kSeconds; ++second) {
      subscriber.serve(truth, client.moment, client);
      client.moment.now += 1s;
      client.moment.time += 1s * each.rate;
      const auto states = system->statesFrom(centre, astro::ttOf(client.moment.time));
      const glm::dvec3 eye =
          (system->orientationOf(centre, client.moment.time) *
           astro::Vector<astro::Fixed>{centre.ellipsoid.toEcef(sight.camera->position)})
              .xyz;
      for (const SeenBody& seen : client.sky.bodiesAt(client.moment.time)) {
        const glm::dvec3 real =
            states[valueOf(system->find(seen.name)) - system->bodies().data()].position.xyz;
        worst = std::max(worst, glm::distance(glm::normalize(real - eye),
                                              glm::normalize(seen.position.xyz - eye)));
      }
    }
    std::vector<std::string> names;
    for (const SeenBody& seen : client.sky.bodiesAt(client.moment.time)) names.push_back(seen.name);
    EXPECT_THAT(names, testing::IsSupersetOf({"Sun", "Earth", "Jupiter", "Neptune", each.moon}));
    EXPECT_THAT(names, testing::Not(testing::Contains("Phobos")));
    EXPECT_LT(worst / sight.pixelRadians(), 1);
    // With ENet's header and the tag. Keeping the link alive takes under 40 more.
    EXPECT_LT(double(client.bytes + 26 * client.messages) / kSeconds, each.bytesPerSecond);
  }
}

}  // namespace
}  // namespace tellurion::live
