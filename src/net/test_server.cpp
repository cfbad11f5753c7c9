#include "net/test_server.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "base/text.h"

namespace tellurion {
namespace {

std::optional<TestServer::Request> receive(int socket) {
  std::string head;
  while (!head.ends_with("\r\n\r\n")) {
    char part[2048];
    const ssize_t size = recv(socket, part, sizeof part, 0);
    if (size <= 0) return std::nullopt;
    head.append(part, size);
  }
  std::istringstream lines(head);
  TestServer::Request request;
  std::string line;
  lines >> line >> request.target;
  while (std::getline(lines, line)) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    request.headers[lowerCase(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
  }
  return request;
}

// `range` is "bytes=10-19" or "bytes=10-".
void cutTo(const std::string& range, TestServer::Reply& reply) {
  const std::size_t size = reply.body.size(), dash = range.find('-');
  const std::size_t first = numberIn<std::size_t>(range.substr(6, dash - 6)).value_or(0);
  const std::size_t end =
      std::min(size, numberIn<std::size_t>(range.substr(dash + 1)).value_or(size) + 1);
  if (first >= end) {
    reply = {.status = 416};
    return;
  }
  reply.status = 206;
  reply.headers["Content-Range"] = fmt::format("bytes {}-{}/{}", first, end - 1, size);
  reply.body = Bytes(reply.body.data() + first, reply.body.data() + end);
}

}  // namespace

struct TestServer::State {
  Reply replyTo(const Request& request) {
    std::unique_lock lock(mutex);
    requests.push_back(request);
    const auto file = files.find(request.target.substr(0, request.target.find('?')));
    Reply reply = file == files.end() ? Reply{.status = 404} : Reply{.body = file->second};
    const auto changeNow = change;
    lock.unlock();
    if (changeNow) changeNow(request, reply);
    if (reply.status == 200 && !reply.ignoresRanges && request.headers.contains("range")) {
      cutTo(request.headers.at("range"), reply);
    }
    return reply;
  }

  void pause(Milliseconds time, const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  }

  void converse(int socket, const std::stop_token& stop) {
    const std::stop_callback hangUp(stop, [socket] { shutdown(socket, SHUT_RDWR); });
    while (const auto request = receive(socket)) {
      const Reply reply = replyTo(*request);
      if (reply.delay.count() > 0) pause(reply.delay, stop);
      if (reply.dropped) return;
      std::string text =
          fmt::format("HTTP/1.1 {} -\r\nContent-Length: {}\r\n", reply.status, reply.body.size());
      for (const auto& [name, value] : reply.headers)
        text += fmt::format("{}: {}\r\n", name, value);
      const bool half = reply.truncated || reply.stalled;
      text.append("\r\n").append(reply.body.data(),
                                 reply.body.data() + reply.body.size() / (half ? 2 : 1));
      send(socket, text.data(), text.size(), MSG_NOSIGNAL);
      if (reply.stalled) pause(std::chrono::hours(1), stop);
      if (half) return;
    }
  }

  void acceptAll() {
    std::vector<std::jthread> conversations;
    for (int socket = 0; (socket = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      const int on = 1;
      setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      conversations.emplace_back([this, socket](const std::stop_token& stop) {
        converse(socket, stop);
        close(socket);
      });
    }
  }

  int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port = 0;
  std::mutex mutex;
  std::map<std::string, Bytes> files;
  std::function<void(const Request&, Reply&)> change;
  std::vector<Request> requests;
  std::thread acceptor;
};

TestServer::TestServer() : state_(std::make_unique<State>()) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(state_->listener, general, size) != 0 || listen(state_->listener, 64) != 0 ||
      getsockname(state_->listener, general, &size) != 0) {
    throw std::runtime_error("The test server cannot listen.");
  }
  state_->port = ntohs(address.sin_port);
  state_->acceptor = std::thread([this] { state_->acceptAll(); });
}

TestServer::~TestServer() {
  shutdown(state_->listener, SHUT_RDWR);
  state_->acceptor.join();
  close(state_->listener);
}

std::string TestServer::url(const std::string& target) const {
  return fmt::format("http://127.0.0.1:{}{}", state_->port, target);
}

void TestServer::serve(const std::string& path, Bytes body) {
  const std::lock_guard lock(state_->mutex);
  state_->files[path] = std::move(body);
}

void TestServer::intercept(std::function<void(const Request&, Reply&)> change) {
  const std::lock_guard lock(state_->mutex);
  state_->change = std::move(change);
}

std::vector<TestServer::Request> TestServer::requests() const {
  const std::lock_guard lock(state_->mutex);
  return state_->requests;
}

}  // namespace tellurion
