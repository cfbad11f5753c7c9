#include "live/transport/handshake.h"

#include <sodium.h>

#include "base/wire.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

enum class Step : std::uint8_t { kKnock, kCookie, kAdmit, kRefuse, kReset };
enum class Cause : std::uint8_t { kVersion, kNeedsKey, kWrongKey, kHasNoKeys, kFull };

// To ENet this would be a compressed request to connect, which it never sends.
constexpr std::array<std::uint8_t, 5> kReset{0xFF, 0xFF, 'T', 'L', std::uint8_t(Step::kReset)};
constexpr std::size_t kMarkBytes = 4, kTagBytes = 16, kEchoBytes = 8;
// A knock of any version is at least this long, and starts with its version and a random echo.
constexpr std::size_t kKnockBytes = 72;
constexpr auto kCookieLife = 15s, kAdmissionLife = 40s;
constexpr std::size_t kMaxAdmissions = 8192;

WireWriter start(Step step, std::uint16_t version = kProtocolVersion) {
  WireWriter out;
  out.raw(ByteSpan(kReset).first(kMarkBytes)).fixed(std::uint8_t(step), 1).fixed(version, 2);
  return out;
}

WireWriter answerTo(const Key& client, Step step) {
  WireWriter out = start(step);
  out.raw(ByteSpan(client).first(kEchoBytes));
  return out;
}

bool hasTag(ByteSpan tag, const Key& hash) {
  return tag.size() == kTagBytes && sodium_memcmp(tag.data(), hash.data(), kTagBytes) == 0;
}

std::uint64_t numberOf(HostPort address) {
  return std::uint64_t{address.host} << 16 | address.port;
}

Key publicOf(const Key& secret) {
  Key key{};
  crypto_scalarmult_base(key.data(), secret.data());
  return key;
}

struct Agreement {
  SessionKeys keys;
  Key proof;
};

// The first exchange is of two fresh keys, so that a key stolen later opens no recording. The
// second is with the server's identity, so that a holder of the role's secret cannot stand in
// between.
std::optional<Agreement> agree(const ClientKey& key, const Key& client, const Key& server,
                               const std::array<std::pair<Key, Key>, 2>& exchanges) {
  WireWriter all;
  all.raw(client).raw(server).raw(key.server);
  for (const auto& [own, other] : exchanges) {
    Key shared{};
    if (crypto_scalarmult(shared.data(), own.data(), other.data()) != 0) return std::nullopt;
    all.raw(shared);
  }
  const Key root = hashOf(all.bytes, key.secret);
  sodium_memzero(all.bytes.data(), all.bytes.size());
  const auto derived = [&](std::string_view use) { return hashOf(bytesIn(use), root); };
  const Key ticket = derived("ticket");
  return Agreement{{derived("to server"), derived("to client"),
                    static_cast<std::uint32_t>(WireReader(ticket).fixed(4)), key.role},
                   derived("proof")};
}

std::string explanation(Cause cause, std::uint64_t theirs, std::uint16_t ours) {
  switch (cause) {
    case Cause::kVersion:
      return fmt::format(
          "the server speaks version {} of the protocol, and this Tellurion version {}. Update the "
          "{}",
          theirs, ours, theirs > ours ? "one here" : "server");
    case Cause::kNeedsKey:
      return "the server needs a key. Ask whoever runs it for viewer.key or editor.key";
    case Cause::kWrongKey:
      return "the server does not accept this key. Ask whoever runs it for a current one";
    case Cause::kHasNoKeys:
      return "the server uses no keys, so it cannot be the one that this key is for. Join without "
             "a key, or check the address";
    case Cause::kFull:
      return "the server is full. Try again later";
  }
  return "the server refused to be joined. Check the address";
}

}  // namespace

bool isHandshake(ByteSpan datagram) {
  return datagram.size() > kMarkBytes &&
         std::ranges::equal(datagram.first(kMarkBytes), ByteSpan(kReset).first(kMarkBytes));
}

ByteSpan resetDatagram() {
  return kReset;
}

ClientHandshake::ClientHandshake(HostPort server, const std::optional<ClientKey>& key,
                                 std::uint16_t version)
    : server_(server),
      keyed_(key),
      key_(key ? *key : ServerKey().keyFor(Role::kEditor)),
      version_(version) {
  fillRandom(private_);
  public_ = publicOf(private_);
}

Bytes ClientHandshake::knock() const {
  WireWriter out = start(Step::kKnock, version_);
  out.raw(public_).fixed(keyed_, 1).raw(cookie_);
  const Key tag = hashOf(out.bytes, key_.secret);
  return out.raw(ByteSpan(tag).first(kTagBytes)).bytes;
}

bool ClientHandshake::receive(ByteSpan datagram) {
  if (keys || !isHandshake(datagram)) return false;
  WireReader in(datagram.subspan(kMarkBytes));
  const auto step = in.kind<Step>();
  const std::uint64_t version = in.fixed(2);
  if (!std::ranges::equal(in.raw(kEchoBytes), ByteSpan(public_).first(kEchoBytes))) return false;
  if (step == Step::kRefuse) {
    const auto cause = in.kind<Cause>();
    lacksKey = cause == Cause::kNeedsKey;
    refusal = Error{cause == Cause::kFull ? ErrorKind::kUnavailable : ErrorKind::kInvalid,
                    fmt::format("{}: {}.", server_.text(), explanation(cause, version, version_))};
  } else if (step == Step::kCookie) {
    const auto before = cookie_;
    in.fill(cookie_);
    return cookie_ != before;
  } else if (step == Step::kAdmit) {
    Key server;
    in.fill(server);
    const auto agreed =
        agree(key_, public_, server, {{{private_, server}, {private_, key_.server}}});
    if (!agreed || !hasTag(in.raw(kTagBytes), agreed->proof)) return false;
    keys = agreed->keys;
    sodium_memzero(private_.data(), private_.size());
  }
  return false;
}

ServerHandshake::ServerHandshake(const ServerKey& key)
    : keyed_(key.seed != Key()),
      private_(key.privateKey()),
      roles_{key.keyFor(Role::kViewer), key.keyFor(Role::kEditor)} {
  fillRandom(cookieKey_);
}

Bytes ServerHandshake::answer(ByteSpan knock, HostPort from, bool full, Instant now) {
  if (knock.size() < kKnockBytes || !isHandshake(knock)) return {};
  WireReader in(knock.subspan(kMarkBytes));
  if (in.kind<Step>() != Step::kKnock) return {};
  const std::uint64_t version = in.fixed(2);
  Key client;
  in.fill(client);
  const auto refuse = [&](Cause cause) {
    ++refusals;
    return answerTo(client, Step::kRefuse).fixed(std::uint8_t(cause), 1).bytes;
  };
  if (version != kProtocolVersion) return refuse(Cause::kVersion);
  if ((in.fixed(1) != 0) != keyed_) return refuse(keyed_ ? Cause::kNeedsKey : Cause::kHasNoKeys);
  const ByteSpan cookie = in.raw(kTagBytes);
  const ByteSpan tag = in.raw(kTagBytes);
  const auto key = std::ranges::find_if(roles_, [&](const ClientKey& role) {
    return hasTag(tag, hashOf(knock.first(kKnockBytes - kTagBytes), role.secret));
  });
  if (key == roles_.end()) return refuse(Cause::kWrongKey);

  const auto cookieAt = [&](Instant time) {
    return hashOf(WireWriter()
                      .count(numberOf(from))
                      .raw(client)
                      .integer(time.time_since_epoch() / kCookieLife)
                      .bytes,
                  cookieKey_);
  };
  const Key fresh = cookieAt(now);
  if (!hasTag(cookie, fresh) && !hasTag(cookie, cookieAt(now - kCookieLife)))
    return answerTo(client, Step::kCookie).raw(ByteSpan(fresh).first(kTagBytes)).bytes;

  const auto known = admissions_.find(numberOf(from));
  if (known != admissions_.end() && known->second.client == client) return known->second.answer;
  if (full || admissions_.size() >= kMaxAdmissions) return refuse(Cause::kFull);
  return admit(client, *key, from, now);
}

Bytes ServerHandshake::admit(const Key& client, const ClientKey& key, HostPort from, Instant now) {
  Key secret;
  fillRandom(secret);
  const Key server = publicOf(secret);
  const auto agreed = agree(key, client, server, {{{secret, client}, {private_, client}}});
  sodium_memzero(secret.data(), secret.size());
  if (!agreed) return {};
  Bytes answer = answerTo(client, Step::kAdmit)
                     .raw(server)
                     .raw(ByteSpan(agreed->proof).first(kTagBytes))
                     .bytes;
  admissions_[numberOf(from)] = {client, answer, agreed->keys, now};
  return answer;
}

bool ServerHandshake::letsIn(HostPort from, std::uint32_t ticket) {
  const auto found = admissions_.find(numberOf(from));
  return found != admissions_.end() && found->second.keys.ticket == ticket &&
         !std::exchange(found->second.used, true);
}

std::optional<SessionKeys> ServerHandshake::takeKeys(HostPort from) {
  const auto taken = admissions_.extract(numberOf(from));
  if (!taken || !taken.mapped().used) return std::nullopt;
  return taken.mapped().keys;
}

void ServerHandshake::forgetExpired(Instant now) {
  std::erase_if(admissions_,
                [&](const auto& entry) { return now - entry.second.time > kAdmissionLife; });
}

}  // namespace tellurion::live
