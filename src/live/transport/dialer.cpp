#include "live/transport/dialer.h"

#include "live/transport/enet_host.h"
#include "live/transport/handshake.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr auto kKnockInterval = 300ms;
// Anybody could send a reset, so it only shortens the wait for an authentic message.
constexpr auto kWaitAfterReset = 1500ms;

}  // namespace

struct Dialer::State {
  EnetHost host;
  HostPort server;
  ClientHandshake handshake;
  Milliseconds timeout;
  Instant lastProgress, nextKnock, lastTended, lastReset;
  ENetPeer* peer = nullptr;
  std::unique_ptr<Link> link;
  std::optional<Ending> ending;
  std::uint64_t bytesReceived = 0;

  void end(std::string_view reason) {
    if (!ending)
      ending = Ending{{ErrorKind::kUnavailable, fmt::format("{}: {}.", server.text(), reason)}};
  }

  bool passes(ByteSpan datagram, HostPort from, Instant now) {
    if (from != server) return false;
    bytesReceived += datagram.size();
    if (!isHandshake(datagram)) return peer != nullptr;
    if (link && lastReset <= link->lastHeard() && std::ranges::equal(datagram, resetDatagram()))
      lastReset = now;
    if (handshake.receive(datagram)) nextKnock = lastProgress = now;
    return false;
  }

  void handle(const ENetEvent& event, Instant now, const std::function<void(ByteSpan)>& receive) {
    if (ending) return;
    if (event.type == ENET_EVENT_TYPE_CONNECT && !link) {
      const SessionKeys& keys = *handshake.keys;
      link = std::make_unique<Link>(peer, Cipher(keys.toServer, keys.toClient), keys.role, now);
    } else if (event.type != ENET_EVENT_TYPE_RECEIVE) {
      end("the link was cut");
    } else if (const auto message = link ? link->open(event, now) : std::nullopt) {
      if (const auto reason = farewellIn(*message)) return end(*reason);
      receive(*message);
    }
  }

  void join(Instant now) {
    if (handshake.refusal) {
      ending = Ending{*handshake.refusal, handshake.refusal->kind == ErrorKind::kInvalid,
                      handshake.lacksKey};
    } else if (handshake.keys && !peer) {
      const ENetAddress address = enetAddressOf(server);
      peer = enet_host_connect(host.get(), &address, kLanes, handshake.keys->ticket);
      lastProgress = now;
    } else if (now - lastProgress > timeout) {
      end("no server answers. Check that it runs, and that UDP reaches that port");
    } else if (!peer && now >= nextKnock) {
      host.sendRaw(handshake.knock(), server);
      nextKnock = now + kKnockInterval;
    }
  }

  void tend(Instant now) {
    if (link->closing()) return end(*link->closing());
    if (now - link->lastHeard() > timeout) return end("the server has fallen silent");
    if (lastReset > link->lastHeard() && now - lastReset > kWaitAfterReset)
      return end("the server no longer knows this client");
    if (now - lastTended < 100ms) return;
    lastTended = now;
    link->limitBackOff();
  }
};

Result<std::unique_ptr<Dialer>> Dialer::start(HostPort server, const std::optional<ClientKey>& key,
                                              Milliseconds timeout, Instant now) {
  if (const auto keyed = checkKeyed(server, key.has_value()); !keyed) return failure(keyed);
  auto host = EnetHost::open({server.isLoopback() ? HostPort().host : 0, 0}, 1);
  if (!host) {
    return fail(ErrorKind::kUnavailable, "{}: no socket can be opened to it: {}.", server.text(),
                host.error().message);
  }
  return std::unique_ptr<Dialer>(new Dialer(std::make_unique<State>(
      State{std::move(*host), server, ClientHandshake(server, key), timeout, now})));
}

Dialer::Dialer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Dialer::~Dialer() {
  if (state_->link) state_->link->close("");
  flush();
}

int Dialer::socket() const {
  return state_->host.get()->socket;
}

Link* Dialer::link() {
  return state_->link.get();
}

const std::optional<Dialer::Ending>& Dialer::ending() const {
  return state_->ending;
}

std::uint64_t Dialer::bytesReceived() const {
  return state_->bytesReceived;
}

void Dialer::service(Instant now, const std::function<void(ByteSpan)>& receive) {
  State& state = *state_;
  state.host.service(
      [&](ByteSpan datagram, HostPort from) { return state.passes(datagram, from, now); },
      [&](const ENetEvent& event) { state.handle(event, now, receive); });
  if (state.ending) return;
  if (state.link) return state.tend(now);
  state.join(now);
}

void Dialer::flush() {
  enet_host_flush(state_->host.get());
}

}  // namespace tellurion::live
