// What the two ends share of ENet. Only this folder's sources include it.
#pragma once

#include <enet/enet.h>

#include <memory>

#include "base/files.h"
#include "live/transport/host_port.h"

namespace tellurion::live {

HostPort hostPortOf(const ENetAddress& address);
ENetAddress enetAddressOf(HostPort address);

class EnetHost {
 public:
  // Sees each datagram first. ENet gets it only if this returns true.
  using Filter = std::function<bool(ByteSpan datagram, HostPort from)>;

  // The error states only the cause.
  [[nodiscard]] static Result<EnetHost> open(HostPort address, std::size_t peers);

  ENetHost* get() const { return host_.get(); }
  void sendRaw(ByteSpan datagram, HostPort to) const;

  // Reads and sends what is waiting, and then gives each event to `handle`.
  void service(const Filter& filter, const std::function<void(const ENetEvent&)>& handle) const;

 private:
  struct Destroy {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
  };
  std::unique_ptr<ENetHost, Destroy> host_;
};

}  // namespace tellurion::live
