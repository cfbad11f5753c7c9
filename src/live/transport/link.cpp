#include "live/transport/link.h"

#include <cassert>

#include "base/wire.h"
#include "live/transport/enet_host.h"

namespace tellurion::live {

Link::Link(ENetPeer* peer, Cipher cipher, Role role, Instant now)
    : peer_(peer), cipher_(cipher), role_(role), lastHeard_(now) {
  // ENet's pings only keep its round trip current. Silence is judged by messages that open, as its
  // acknowledgements are not authenticated.
  enet_peer_ping_interval(peer_, 4000);
  enet_peer_timeout(peer_, ENET_PEER_TIMEOUT_LIMIT, 60'000, 60'000);
}

Link::~Link() {
  // This frees its packets, while their counts are still here.
  enet_peer_reset(peer_);
}

void Link::send(Lane lane, ByteSpan message) {
  const bool reliable = lane != Lane::kUnreliable;
  assert(reliable || message.size() <= kMaxUnreliableBytes);
  if (closing_) return;
  ENetPacket* packet =
      enet_packet_create(nullptr, message.size() + Cipher::kMaxOverhead,
                         reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (!packet) return close("there was no memory for a message");
  packet->dataLength = cipher_.seal(lane, message, packet->data);
  if (reliable) {
    backlog_[std::size_t(lane)] += packet->dataLength;
    packet->userData = &backlog_[std::size_t(lane)];
    packet->freeCallback = [](ENetPacket* freed) {
      *static_cast<std::size_t*>(freed->userData) -= freed->dataLength;
    };
  } else if (backlog(Lane::kScene) + backlog(Lane::kPicture) <= kMaxUnreliableBytes) {
    // ENet discards unreliable messages for a long while after any jitter. These have a window of
    // their own, so it need do that only to make room for reliable ones.
    peer_->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
  }
  if (enet_peer_send(peer_, std::uint8_t(lane), packet) != 0) {
    enet_packet_destroy(packet);
    close("a message could not be sent");
  }
}

HostPort Link::address() const {
  return hostPortOf(peer_->address);
}

Milliseconds Link::roundTrip() const {
  return Milliseconds(peer_->roundTripTime);
}

void Link::close(std::string reason) {
  if (closing_) return;
  closing_ = std::move(reason);
  // Unreliable, so that it overtakes a backlog. One who misses it finds the link silent.
  WireWriter farewell;
  farewell.fixed(0, 1).text(std::string_view(*closing_).substr(0, 500));
  ENetPacket* packet = enet_packet_create(nullptr, farewell.bytes.size() + Cipher::kMaxOverhead,
                                          ENET_PACKET_FLAG_UNSEQUENCED);
  if (!packet) return;
  packet->dataLength = cipher_.seal(Lane::kUnreliable, farewell.bytes, packet->data);
  peer_->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
  if (enet_peer_send(peer_, std::uint8_t(Lane::kUnreliable), packet) != 0)
    enet_packet_destroy(packet);
}

std::optional<ByteSpan> Link::open(const ENetEvent& event, Instant now) {
  if (closing_ || event.channelID >= kLanes) return std::nullopt;
  const auto lane = static_cast<Lane>(event.channelID);
  auto message = cipher_.open(lane, {event.packet->data, event.packet->dataLength});
  if (message && message->size() > kMaxLinkMessageBytes) {
    close("a message was past the limit of 2 MiB");
    return std::nullopt;
  }
  if (message) lastHeard_ = now;
  if (!message && lane != Lane::kUnreliable) close("a message was altered on its way");
  return message;
}

void Link::limitBackOff() {
  // ENet doubles its wait at each loss, without end, so a few unlucky tries would stall a lane for
  // tens of seconds. On a radio link loss seldom means congestion.
  if (backlog(Lane::kScene) + backlog(Lane::kPicture) == 0) return;
  const enet_uint32 longest = 2 * peer_->roundTripTime + 2 * peer_->roundTripTimeVariance + 200;
  ENetList& sent = peer_->sentReliableCommands;
  for (auto* node = enet_list_begin(&sent); node != enet_list_end(&sent); node = node->next) {
    auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
    command.roundTripTimeout = std::min(command.roundTripTimeout, longest);
  }
  peer_->nextTimeout = peer_->host->serviceTime;
}

std::optional<std::string> farewellIn(ByteSpan message) {
  if (message.empty() || message[0] != 0) return std::nullopt;
  return std::string(WireReader(message.subspan(1)).text().substr(0, 500));
}

}  // namespace tellurion::live
