// The live protocol's messages, as they come out of a link, and the datagrams that open one.
#include "fuzz/target.h"
#include "live/editing/follower.h"
#include "live/editing/replica.h"
#include "live/interest/live_picture.h"
#include "live/interest/sky.h"
#include "live/interest/subscriber.h"
#include "live/protocol.h"
#include "live/transport/handshake.h"
#include "scene/command_text.h"
#include "testing/support.h"

namespace tellurion::fuzz {
namespace {

using namespace live;

const scene::Time kNow = *scene::timeIn("2025-06-01T12:00Z");

// A row of messages from a server, each after its length.
bool followsServer(ByteSpan bytes) {
  Replica replica(1);
  LivePicture picture;
  SkyPicture sky;
  WireReader row(bytes);
  while (row.more()) {
    WireReader in(bytesIn(row.text()));
    const auto kind = in.kind<ToClient>();
    if (kind == ToClient::kClock) SceneClock::read(in);
    if (kind == ToClient::kScenePiece) in.expect(replica.readPiece(in));
    if (kind == ToClient::kEdit) in.expect(replica.readEdit(in));
    if (kind == ToClient::kPresence) Presence::read(in);
    if (kind == ToClient::kAlert) readAlert(in);
    if (kind == ToClient::kEntities) picture.readEntities(in, kNow);
    if (kind == ToClient::kMotions) picture.readMotions(in, kNow);
    if (kind == ToClient::kBodies) sky.read(in);
    row.expect(in.ok());
    picture.layerAt(kNow, 1, kWgs84);
    sky.bodiesAt(kNow);
  }
  return row.ok();
}

struct Row : MessageSink {
  void send(Lane /*lane*/, ByteSpan message) override { out.text(textIn(message)); }
  std::size_t backlog(Lane /*lane*/) const override { return 0; }

  WireWriter out;
};

Bytes serverMessages() {
  Row row;
  const auto ledger = valueOf(Ledger::open({}, {}));
  Follower follower(1, 0, 0);
  follower.serve(*ledger, row);
  ledger->submit(2, 1, "Ana", commandText(scene::Command{{scene::AddLayer{{.id = {7}}}}}));
  valueOf(ledger->settle());
  follower.serve(*ledger, row);

  EntityTable table;
  Subscriber subscriber(table, row);
  subscriber.setSight({}, {});
  for (const int second : {0, 1, 2}) {
    const Moment moment{Instant(std::chrono::seconds(60 + second)), kNow + scene::Seconds(second)};
    const scene::Item boat{.id = {9}, .name = "Boat", .position = {latLon(48 + second, 11)}};
    table.put(std::make_shared<const scene::Item>(boat), {}, moment);
    table.advance({}, moment);
    subscriber.serve(moment, {});
  }
  row.send({}, Presence{1, {{"Ana"}}}.message());
  row.send({}, messageOf({}));
  row.send({}, WireWriter(ToClient::kBodies).fixed(1, 1).count(0).real(0).bytes);
  return row.out.bytes;
}

bool readsSight(ByteSpan bytes) {
  WireReader in(bytes);
  const Sight sight = Sight::read(in);
  if (!in.ok()) return false;
  const Scope scope(sight, {}, 0.1);
  const Extent extent{{6378137, 0, 0}, 10};
  return !scope.sees(extent) || scope.pixelMetres(extent) >= 0;
}

bool shakesHands(ByteSpan bytes) {
  ClientHandshake({}, std::nullopt).receive(bytes);
  return isHandshake(bytes) && !ServerHandshake({}).answer(bytes, {}, false, {}).empty();
}

}  // namespace

std::vector<Target> messageTargets() {
  WireWriter sight;
  Sight{Camera{}}.write(sight);
  return {{"from-server", followsServer, {serverMessages()}},
          {"sight", readsSight, {sight.bytes}},
          {"handshake", shakesHands, {ClientHandshake({}, std::nullopt).knock()}}};
}

}  // namespace tellurion::fuzz
