// A TAK client on loopback, for the tests and the benchmark.
#pragma once

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "feeds/cot/event.h"
#include "feeds/cot/test_events.h"
#include "live/cot/tls.h"

namespace tellurion::live {

inline feeds::cot::TestEvent contactEvent(const std::string& name) {
  return {.uid = "uid-" + name,
          .detail = fmt::format(
              "<contact callsign='{}' endpoint='*:-1:stcp'/><__group name='Cyan' role='HQ'/>"
              "<takv device='d' platform='p' os='1' version='2'/><status battery='88'/>"
              "<track course='271.5' speed='1.25'/>",
              name),
          .time = std::chrono::system_clock::now(),
          .life = 600};
}

class TestPhone {
 public:
  explicit TestPhone(std::uint16_t port, TlsContext* tls = nullptr)
      : descriptor_(socket(AF_INET, SOCK_STREAM, 0)),
        tls_(tls != nullptr ? tls->begin() : nullptr) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw std::runtime_error("cannot connect");
    flush();
    while (tls_ && !tls_->isEstablished() && read()) flush();
  }
  ~TestPhone() { close(descriptor_); }
  TestPhone(const TestPhone&) = delete;
  TestPhone& operator=(const TestPhone&) = delete;

  void send(std::string_view bytes) {
    tls_ ? tls_->send(bytes) : write(bytes);
    flush();
  }

  // These wait. They give nothing once the connection has ended, or after a long silence.
  std::optional<feeds::cot::Frame> nextFrame() {
    std::optional<feeds::cot::Frame> frame;
    while (!(frame = splitter.next()) && read()) continue;
    return frame;
  }
  std::optional<feeds::cot::Event> next() {
    const auto frame = nextFrame();
    return frame ? feeds::cot::eventIn(*frame, {}) : std::nullopt;
  }

  // Adds what has come to the splitter.
  bool read() {
    std::array<char, 65536> buffer;
    pollfd wanted{descriptor_, POLLIN, 0};
    if (poll(&wanted, 1, 60'000) != 1) return false;
    const ssize_t size = recv(descriptor_, buffer.data(), buffer.size(), 0);
    std::string plain;
    const std::string_view bytes(buffer.data(), std::max<ssize_t>(size, 0));
    ended = size <= 0 || (tls_ && !tls_->receive(bytes, plain));
    splitter.feed(tls_ ? plain : bytes);
    return !ended;
  }

  int descriptor() const { return descriptor_; }

  feeds::cot::Splitter splitter;
  bool ended = false;

 private:
  void write(std::string_view bytes) const {
    ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  void flush() {
    std::string wire;
    if (tls_) tls_->takeOutput(wire);
    if (!wire.empty()) write(wire);
  }

  int descriptor_;
  std::unique_ptr<TlsStream> tls_;
};

}  // namespace tellurion::live
