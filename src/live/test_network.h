// Sockets on loopback, for tests.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "base/clock.h"
#include "base/files.h"
#include "live/transport/host_port.h"

namespace tellurion::live {

// False if it has not come true after far longer than it should take.
bool eventually(const std::function<bool()>& condition);

class TestSocket {
 public:
  TestSocket();
  TestSocket(const TestSocket&) = delete;
  TestSocket& operator=(const TestSocket&) = delete;
  ~TestSocket();

  int handle() const { return handle_; }
  HostPort address() const;
  void send(ByteSpan datagram, HostPort to) const;
  std::optional<Bytes> receive(HostPort* from = nullptr) const;  // It does not wait.

 private:
  int handle_;
};

// Of each direction.
struct LinkFaults {
  double loss = 0, duplication = 0;
  Milliseconds delay{0}, jitter{0};  // The jitter is added at random, and so reorders.
  unsigned seed = 1;
};

// Stands between clients and a server.
class LossyProxy {
 public:
  explicit LossyProxy(HostPort server, LinkFaults faults = {});

  HostPort address() const { return front_.address(); }

  std::atomic<std::uint16_t> serverPort;
  std::atomic<bool> cut = false;
  std::atomic<std::uint64_t> bytesToClients = 0;
  Bytes everythingSeen() const;

 private:
  void run(const std::stop_token& stop, const LinkFaults& faults);

  TestSocket front_;
  mutable std::mutex mutex_;
  Bytes seen_;
  std::jthread thread_;
};

}  // namespace tellurion::live
