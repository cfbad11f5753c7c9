#include <gmock/gmock.h>

#include <fstream>

#include "base/text.h"
#include "live/clock_sync.h"
#include "live/protocol.h"
#include "live/transport/cipher.h"
#include "live/transport/handshake.h"
#include "testing/support.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr HostPort kClient{.port = 5000};

// Also checks that no answer is longer than its knock.
ClientHandshake shakeHands(ServerHandshake& server, const std::optional<ClientKey>& key,
                           std::uint16_t version = kProtocolVersion) {
  ClientHandshake client({}, key, version);
  for (int round = 0; round < 2; ++round) {
    const Bytes answer = server.answer(client.knock(), kClient, false, {});
    EXPECT_LT(answer.size(), client.knock().size());
    client.receive(answer);
  }
  return client;
}

std::string refusalOf(const ClientHandshake& client) {
  EXPECT_FALSE(client.keys);
  return client.refusal ? client.refusal->message : "";
}

TEST(Handshake, AgreesFreshKeysAndTheKeysRole) {
  const ServerKey key = ServerKey::random();
  ServerHandshake server(key);
  Key earlier{};
  for (const Role role : {Role::kViewer, Role::kEditor, Role::kEditor}) {
    ClientKey own = key.keyFor(role);
    own.role = Role::kEditor;  // What a file claims counts for nothing.
    const SessionKeys client = shakeHands(server, own).keys.value();
    EXPECT_FALSE(server.letsIn(kClient, client.ticket + 1));
    EXPECT_TRUE(server.letsIn(kClient, client.ticket));
    EXPECT_FALSE(server.letsIn(kClient, client.ticket));
    const SessionKeys agreed = server.takeKeys(kClient).value();
    EXPECT_EQ(agreed.role, role);
    EXPECT_EQ(agreed.toServer, client.toServer);
    EXPECT_EQ(agreed.toClient, client.toClient);
    EXPECT_NE(agreed.toClient, agreed.toServer);
    EXPECT_NE(std::exchange(earlier, agreed.toServer), agreed.toServer);
  }
}

TEST(Handshake, SaysWhyItRefuses) {
  const ServerKey key = ServerKey::random();
  ServerHandshake keyed(key), open({});
  EXPECT_THAT(refusalOf(shakeHands(keyed, {})), HasSubstr("needs a key"));
  EXPECT_THAT(refusalOf(shakeHands(keyed, ServerKey::random().keyFor(Role::kEditor))),
              HasSubstr("does not accept this key"));
  EXPECT_THAT(refusalOf(shakeHands(open, key.keyFor(Role::kEditor))), HasSubstr("uses no keys"));
  EXPECT_THAT(
      refusalOf(shakeHands(open, {}, 9)),
      HasSubstr("version 1 of the protocol, and this Tellurion version 9. Update the server"));
}

TEST(Handshake, NeedsTheServersOwnIdentity) {
  const ServerKey key = ServerKey::random();
  ServerHandshake server(key);
  ClientKey expectsAnother = key.keyFor(Role::kViewer);
  expectsAnother.server = ServerKey::random().keyFor(Role::kViewer).server;
  EXPECT_FALSE(shakeHands(server, expectsAnother).keys);
}

TEST(Handshake, ACookieHoldsForOneAddressAndNotForLong) {
  ServerHandshake server({});
  ClientHandshake client({}, {});
  client.receive(server.answer(client.knock(), kClient, false, {}));
  const Bytes knock = client.knock();
  for (const Bytes& answer : {server.answer(knock, {.port = 5001}, false, {}),
                              server.answer(knock, kClient, false, Instant() + 1min)}) {
    ClientHandshake copy = client;
    copy.receive(answer);
    EXPECT_FALSE(copy.keys);
  }
  EXPECT_TRUE(server.answer(ByteSpan(knock).first(knock.size() - 1), kClient, false, {}).empty());
  client.receive(server.answer(knock, kClient, false, {}));
  EXPECT_TRUE(client.keys);
}

TEST(Cipher, OpensEachMessageOnceAndUnaltered) {
  const Key up = hashOf(bytesIn("up")), down = hashOf(bytesIn("down"));
  Cipher sender(up, down), receiver(down, up);
  const auto sealed = [&](Lane lane) {
    Bytes bytes(5 + Cipher::kMaxOverhead);
    bytes.resize(sender.seal(lane, bytesIn("hello"), bytes.data()));
    return bytes;
  };
  const auto opens = [](Cipher& cipher, Lane lane, Bytes bytes) {
    const auto message = cipher.open(lane, bytes);
    return message && textIn(*message) == "hello";
  };
  const Bytes first = sealed(Lane::kScene), second = sealed(Lane::kScene);
  EXPECT_FALSE(opens(receiver, Lane::kScene, second));
  EXPECT_FALSE(opens(receiver, Lane::kPicture, first));
  EXPECT_FALSE(opens(sender, Lane::kScene, first));
  EXPECT_TRUE(opens(receiver, Lane::kScene, first));
  EXPECT_FALSE(opens(receiver, Lane::kScene, first));

  std::vector<Bytes> loose(100);
  for (Bytes& bytes : loose) bytes = sealed(Lane::kUnreliable);
  for (std::size_t bit = 0; bit < 8 * loose[99].size(); ++bit) {
    Bytes altered = loose[99];
    altered[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    EXPECT_FALSE(opens(receiver, Lane::kUnreliable, altered)) << bit;
  }
  for (int i = 99; i >= 36; i -= 2) EXPECT_TRUE(opens(receiver, Lane::kUnreliable, loose[i])) << i;
  for (int i = 99; i >= 0; i -= 2) EXPECT_FALSE(opens(receiver, Lane::kUnreliable, loose[i])) << i;
  EXPECT_DOUBLE_EQ(receiver.loss(), 0.5);
}

TEST(Keys, ArePrivateAndLast) {
  const TemporaryFolder folder;
  const ServerKey key = valueOf(provideKeys(folder / "keys"));
  for (const char* name : {"server.key", "viewer.key", "editor.key"})
    EXPECT_EQ(fs::status(folder / "keys" / name).permissions(), fs::perms(0600)) << name;
  fs::remove(folder / "keys/viewer.key");
  EXPECT_EQ(valueOf(provideKeys(folder / "keys")).seed, key.seed);
  EXPECT_EQ(valueOf(loadClientKey(folder / "keys/viewer.key")).secret,
            key.keyFor(Role::kViewer).secret);
  EXPECT_THAT(errorOf(loadClientKey(folder / "keys/server.key")).message,
              HasSubstr("server's own key"));

  std::string line(trimmed(textIn(valueOf(readFile(folder / "keys/editor.key")))));
  std::ofstream(folder / "mailed.key") << "\xEF\xBB\xBF" << line.substr(0, 72) << " \r\n"
                                       << line.substr(72) << "\r\n";
  EXPECT_EQ(valueOf(loadClientKey(folder / "mailed.key")).secret, key.keyFor(Role::kEditor).secret);
  std::ofstream(folder / "short.key") << line.substr(0, line.size() - 2);
  EXPECT_THAT(errorOf(loadClientKey(folder / "short.key")).message,
              HasSubstr("not a whole Tellurion key"));

  fs::permissions(folder / "keys/server.key", fs::perms(0644));
  EXPECT_THAT(errorOf(provideKeys(folder / "keys")).message, HasSubstr("chmod 600"));
}

TEST(Keys, AreNeededBeyondLoopback) {
  for (const char* address : {"0.0.0.0", "192.0.2.1:9", "128.0.0.1", "126.255.255.255"}) {
    EXPECT_FALSE(checkKeyed(valueOf(resolveHostPort(address)), false)) << address;
    EXPECT_TRUE(checkKeyed(valueOf(resolveHostPort(address)), true)) << address;
  }
  for (const char* address : {"localhost", "127.0.0.1:9", "127.8.9.10"})
    EXPECT_TRUE(checkKeyed(valueOf(resolveHostPort(address)), false)) << address;
  EXPECT_EQ(valueOf(resolveHostPort(" LocalHost:80 ")).text(), "127.0.0.1:80");
  for (const char* address : {"", ":80", "localhost:65536", "localhost:x", "::1"})
    EXPECT_EQ(errorOf(resolveHostPort(address)).kind, ErrorKind::kUsage) << address;
}

TEST(Wire, KeepsPositionsToATenthOfAMillimetreAtAnyHeight) {
  for (const double metres : {-10'994.321, 0.0, 35'786'000.1234, 4e11 + 0.125}) {
    const scene::Position position{latLon(-89.123456789012, 179.987654321098),
                                   {metres, Datum::kEllipsoid}};
    WireWriter out;
    writePosition(out, position);
    WireReader in(out.bytes);
    const scene::Position read = readPosition(in);
    EXPECT_NEAR(read.place.lat.degrees, position.place.lat.degrees, 1e-9);
    EXPECT_NEAR(read.place.lon.degrees, position.place.lon.degrees, 1e-9);
    EXPECT_NEAR(read.height.metres, metres, 1e-4);
    EXPECT_EQ(read.height.datum, Datum::kEllipsoid);
  }
  EXPECT_EQ(tamed(" Zo\xC3\xAB\x1B[2J\xFF\xC2\x9B\n", 64), "Zo\xC3\xAB[2J");
  EXPECT_EQ(tamed("Zo\xC3\xAB", 3), "Zo");
}

TEST(ClockSync, TrustsTheQuickestPingAndFollowsAJump) {
  ClockSync sync;
  const auto ping = [&](int second, Instant::duration out, Instant::duration back, double offset) {
    const Instant sent = Instant() + 1s * second;
    sync.add(sent, sent + out + back, scene::Time(scene::Seconds(offset + second) + out));
    return sync.at(sent).time_since_epoch().count() - second;
  };
  ping(1, 900ms, 100ms, 5000);
  ping(2, 50ms, 52ms, 5000);
  EXPECT_NEAR(ping(3, 60ms, 700ms, 5000), 5000, 0.0011);
  EXPECT_NEAR(ping(4, 100ms, 100ms, 8600), 8600, 1e-6);
}

}  // namespace
}  // namespace tellurion::live
