#include "live/transport/gate.h"

#include <cstring>

#include "live/transport/enet_host.h"
#include "live/transport/handshake.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

struct Seat {
  std::unique_ptr<Link> link;
  Instant secondBegan;
  int messages = 0;  // In that second.
};

}  // namespace

struct Gate::State {
  EnetHost host;
  ServerHandshake handshake;
  Milliseconds timeout;
  Handlers handlers;
  std::vector<Seat> seats{kMaxClients};
  std::size_t taken = 0;
  GateCounts counts;
  Instant now, lastSweep;

  bool passes(ByteSpan datagram, HostPort from) {
    if (isHandshake(datagram)) {
      const Bytes answer = handshake.answer(datagram, from, taken == kMaxClients, now);
      if (!answer.empty()) host.sendRaw(answer, from);
      counts.ignored += answer.empty();
      return false;
    }
    if (datagram.size() >= 6) {
      const std::size_t seat = (datagram[0] << 8 | datagram[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
      if (seat == ENET_PROTOCOL_MAXIMUM_PEER_ID) return isAdmitted(datagram, from);
      const ENetPeer* peer = seat < kMaxClients ? &host.get()->peers[seat] : nullptr;
      if (peer && peer->state != ENET_PEER_STATE_DISCONNECTED && hostPortOf(peer->address) == from)
        return true;
      host.sendRaw(resetDatagram(), from);
    }
    ++counts.ignored;
    return false;
  }

  bool isAdmitted(ByteSpan datagram, HostPort from) {
    ENetProtocolConnect request{};
    if (datagram.size() >= sizeof(ENetProtocolHeader) + sizeof(request)) {
      std::memcpy(&request, &datagram[sizeof(ENetProtocolHeader)], sizeof(request));
      if (handshake.letsIn(from, ENET_NET_TO_HOST_32(request.data))) {
        host.get()->peerCount = std::min(host.get()->peerCount + 1, kMaxClients);
        return true;
      }
    }
    ++counts.ignored;
    return false;
  }

  void vacate(std::size_t seat, const std::string& reason) {
    handlers.left(seat, reason);
    counts.dropped += !reason.empty();
    seats[seat] = {};
    --taken;
  }

  void handle(const ENetEvent& event) {
    const std::size_t index = event.peer->incomingPeerID;
    Seat& seat = seats[index];
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      const auto keys = handshake.takeKeys(hostPortOf(event.peer->address));
      if (!keys) return enet_peer_reset(event.peer);
      seat.link = std::make_unique<Link>(event.peer, Cipher(keys->toClient, keys->toServer),
                                         keys->role, now);
      ++taken;
      handlers.joined(index, *seat.link);
    } else if (seat.link && event.type == ENET_EVENT_TYPE_DISCONNECT) {
      vacate(index, "the link was cut");
    } else if (seat.link) {
      receive(index, event);
    }
  }

  void receive(std::size_t index, const ENetEvent& event) {
    Seat& seat = seats[index];
    const auto message = seat.link->open(event, now);
    if (!message) {
      ++counts.ignored;
      return;
    }
    if (farewellIn(*message)) return vacate(index, "");
    if (now - seat.secondBegan >= 1s) {
      seat.secondBegan = now;
      seat.messages = 0;
    }
    if (++seat.messages <= kMaxMessagesPerSecond) return handlers.received(index, *message);
    seat.link->close(
        fmt::format("the client sent more than {} messages a second", kMaxMessagesPerSecond));
  }

  void sweep() {
    lastSweep = now;
    handshake.forgetExpired(now);
    // ENet walks all its peers at every call, so it is shown only those up to the last in use.
    std::size_t& peers = host.get()->peerCount;
    while (peers > 0 && host.get()->peers[peers - 1].state == ENET_PEER_STATE_DISCONNECTED) --peers;
    for (std::size_t index = 0; index < peers; ++index) {
      Link* link = seats[index].link.get();
      if (!link) continue;
      if (link->closing()) {
        vacate(index, *link->closing());
      } else if (now - link->lastHeard() > timeout) {
        link->close("the client fell silent");
      } else {
        link->limitBackOff();
      }
    }
  }
};

Result<std::unique_ptr<Gate>> Gate::open(HostPort address, const std::optional<ServerKey>& key,
                                         Milliseconds timeout, Handlers handlers) {
  if (const auto keyed = checkKeyed(address, key && key->seed != Key()); !keyed)
    return failure(keyed);
  auto host = EnetHost::open(address, kMaxClients);
  if (!host) {
    return fail(ErrorKind::kUnavailable,
                "{}: cannot be listened on: {}. Check the address, or choose another port.",
                address.text(), host.error().message);
  }
  return std::unique_ptr<Gate>(new Gate(
      std::make_unique<State>(State{std::move(*host), ServerHandshake(key.value_or(ServerKey())),
                                    timeout, std::move(handlers)})));
}

Gate::Gate(std::unique_ptr<State> state) : state_(std::move(state)) {}

Gate::~Gate() {
  for (const Seat& seat : state_->seats) {
    if (seat.link) seat.link->close("the server has stopped");
  }
  enet_host_flush(state_->host.get());
}

HostPort Gate::address() const {
  return hostPortOf(state_->host.get()->address);
}

int Gate::socket() const {
  return state_->host.get()->socket;
}

GateCounts Gate::counts() const {
  GateCounts counts = state_->counts;
  counts.refused = state_->handshake.refusals;
  return counts;
}

void Gate::service(Instant now) {
  state_->now = now;
  state_->host.service(
      [&](ByteSpan datagram, HostPort from) { return state_->passes(datagram, from); },
      [&](const ENetEvent& event) { state_->handle(event); });
}

void Gate::flush(Instant now) {
  ENetHost* host = state_->host.get();
  enet_host_flush(host);
  state_->counts.bytesSent += std::exchange(host->totalSentData, 0);
  state_->counts.bytesReceived += std::exchange(host->totalReceivedData, 0);
  state_->now = now;
  if (now - state_->lastSweep >= 100ms) state_->sweep();
}

}  // namespace tellurion::live
