#include "live/test_network.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <map>
#include <random>

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

sockaddr_in socketAddressOf(HostPort address) {
  return {AF_INET, htons(address.port), {htonl(address.host)}};
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  for (const Instant end = steadyNow() + 120s; steadyNow() < end;
       std::this_thread::sleep_for(5ms)) {
    if (condition()) return true;
  }
  return false;
}

TestSocket::TestSocket() : handle_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  const sockaddr_in any = socketAddressOf({.port = 0});
  if (bind(handle_, reinterpret_cast<const sockaddr*>(&any), sizeof(any)) != 0)
    throw std::runtime_error("no socket on loopback");
}

TestSocket::~TestSocket() {
  close(handle_);
}

HostPort TestSocket::address() const {
  sockaddr_in bound{};
  socklen_t size = sizeof(bound);
  getsockname(handle_, reinterpret_cast<sockaddr*>(&bound), &size);
  return {.port = ntohs(bound.sin_port)};
}

void TestSocket::send(ByteSpan datagram, HostPort to) const {
  const sockaddr_in address = socketAddressOf(to);
  sendto(handle_, datagram.data(), datagram.size(), 0, reinterpret_cast<const sockaddr*>(&address),
         sizeof(address));
}

std::optional<Bytes> TestSocket::receive(HostPort* from) const {
  Bytes datagram(4096);
  sockaddr_in sender{};
  socklen_t size = sizeof(sender);
  const ssize_t length = recvfrom(handle_, datagram.data(), datagram.size(), 0,
                                  reinterpret_cast<sockaddr*>(&sender), &size);
  if (length < 0) return std::nullopt;
  if (from) *from = {ntohl(sender.sin_addr.s_addr), ntohs(sender.sin_port)};
  datagram.resize(length);
  return datagram;
}

LossyProxy::LossyProxy(HostPort server, LinkFaults faults)
    : serverPort(server.port),
      thread_([this, faults](const std::stop_token& stop) { run(stop, faults); }) {}

Bytes LossyProxy::everythingSeen() const {
  const std::lock_guard lock(mutex_);
  return seen_;
}

void LossyProxy::run(const std::stop_token& stop, const LinkFaults& faults) {
  struct Held {
    Bytes datagram;
    std::uint16_t client;
    bool toServer;
  };
  std::mt19937 random(faults.seed);
  std::uniform_real_distribution<double> chance;
  std::map<std::uint16_t, TestSocket> backs;  // By the client's port.
  std::multimap<Instant, Held> held;
  const auto hold = [&](const Held& each) {
    if (cut || chance(random) < faults.loss) return;
    for (int copies = chance(random) < faults.duplication ? 2 : 1; copies > 0; --copies) {
      const Milliseconds wait = faults.delay + faults.jitter * chance(random);
      held.emplace(steadyNow() + std::chrono::round<Instant::duration>(wait), each);
    }
    const std::lock_guard lock(mutex_);
    seen_.insert(seen_.end(), each.datagram.begin(), each.datagram.end());
  };
  while (!stop.stop_requested()) {
    std::vector<pollfd> files{{front_.handle(), POLLIN}};
    for (const auto& entry : backs) files.push_back({entry.second.handle(), POLLIN});
    poll(files.data(), files.size(), held.empty() ? 20 : 2);
    HostPort from;
    while (auto datagram = front_.receive(&from)) hold({std::move(*datagram), from.port, true});
    for (const auto& [client, back] : backs) {
      while (auto datagram = back.receive()) hold({std::move(*datagram), client, false});
    }
    for (; !held.empty() && held.begin()->first <= steadyNow(); held.erase(held.begin())) {
      const Held& due = held.begin()->second;
      if (!due.toServer) {
        bytesToClients += due.datagram.size();
        front_.send(due.datagram, {.port = due.client});
      } else if (const std::uint16_t port = serverPort; port != 0) {
        backs[due.client].send(due.datagram, {.port = port});
      }
    }
  }
}

}  // namespace tellurion::live
