#include "live/transport/enet_host.h"

#include <fcntl.h>

#include <cerrno>

#include "live/transport/link.h"

namespace tellurion::live {
namespace {

// ENet's hook takes no context.
thread_local const EnetHost::Filter* filterInUse = nullptr;

int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* /*event*/) {
  return (*filterInUse)({host->receivedData, host->receivedDataLength},
                        hostPortOf(host->receivedAddress))
             ? 0
             : 1;
}

}  // namespace

HostPort hostPortOf(const ENetAddress& address) {
  return {ENET_NET_TO_HOST_32(address.host), address.port};
}

ENetAddress enetAddressOf(HostPort address) {
  return {ENET_HOST_TO_NET_32(address.host), address.port};
}

Result<EnetHost> EnetHost::open(HostPort address, std::size_t peers) {
  [[maybe_unused]] static const int kStarted = enet_initialize();
  const ENetAddress bound = enetAddressOf(address);
  EnetHost made;
  made.host_.reset(enet_host_create(&bound, peers, kLanes, 0, 0));
  if (!made.host_)
    return fail(ErrorKind::kUnavailable, "{}", std::generic_category().message(errno));
  ENetHost& host = *made.host_;
  host.intercept = intercept;
  host.maximumPacketSize = kMaxLinkMessageBytes + Cipher::kMaxOverhead;
  host.maximumWaitingData = 2 * host.maximumPacketSize;
  fcntl(host.socket, F_SETFD, FD_CLOEXEC);
  enet_socket_set_option(host.socket, ENET_SOCKOPT_BROADCAST, 0);
  if (peers > 1) {
    for (const auto buffer : {ENET_SOCKOPT_RCVBUF, ENET_SOCKOPT_SNDBUF})
      enet_socket_set_option(host.socket, buffer, 4 << 20);
  }
  return made;
}

void EnetHost::sendRaw(ByteSpan datagram, HostPort to) const {
  const ENetAddress address = enetAddressOf(to);
  const ENetBuffer buffer{const_cast<std::uint8_t*>(datagram.data()), datagram.size()};
  if (enet_socket_send(host_->socket, &address, &buffer, 1) > 0)
    host_->totalSentData += static_cast<enet_uint32>(datagram.size());
}

void EnetHost::service(const Filter& filter,
                       const std::function<void(const ENetEvent&)>& handle) const {
  // Each call walks all the peers twice, so it is made once for many events and not once for each.
  // It stops after 256 datagrams, or with an error at one that is too long.
  constexpr int kMaxRounds = 32;
  filterInUse = &filter;
  for (int round = 0; round < kMaxRounds; ++round) {
    const enet_uint32 before = host_->totalReceivedPackets;
    const int outcome = enet_host_service(host_.get(), nullptr, 0);
    if (outcome >= 0 && host_->totalReceivedPackets - before < 256) break;
  }
  for (ENetEvent event; enet_host_check_events(host_.get(), &event) > 0;) {
    handle(event);
    if (event.packet) enet_packet_destroy(event.packet);
  }
}

}  // namespace tellurion::live
