// The sockets. It is the only file of the relay that includes Asio, which is slow to compile.
#include "live/cot/relay.h"

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

#include "base/system.h"
#include "live/cot/certificates.h"
#include "live/cot/destination.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using asio::ip::udp;

constexpr std::size_t kMostClients = 1000, kMostHandshakes = 256;
constexpr std::size_t kChunkBytes = 64 << 10, kLargestDatagram = 65'507;
constexpr int kDatagramsInFlush = 100;
// A client is read no faster than 20,000 messages or 32 MB a second, after a second's worth.
constexpr auto kMessageCost = 50us;
constexpr auto kByteCost = 31ns;
// Under load, what comes for a client within this time leaves in one write.
constexpr auto kFlushInterval = 10ms;
constexpr auto kTick = 500ms;
constexpr auto kHandshakeTime = 15s, kStallTime = 60s, kRetryTime = 3s, kAdmissionTime = 2s;

scene::Time wallNow() {
  return std::chrono::system_clock::now();
}

struct CotDialer;

struct CotConnection {
  explicit CotConnection(tcp::socket given)
      : socket(std::move(given)), pause(socket.get_executor()) {}

  tcp::socket socket;
  asio::steady_timer pause;
  std::string name;  // For messages.
  std::unique_ptr<TlsStream> tls;
  std::string phone, certificate;
  CotDialer* dialer = nullptr;  // If the relay made the connection.
  CotHub::ClientId id = 0;      // From when it is let in.
  std::string output;
  std::size_t written = 0;
  bool blocked = false, hasSpoken = false;
  Instant opened = steadyNow(), blockedAt, checkedAt, paidUntil;
};
using ConnectionPtr = std::shared_ptr<CotConnection>;

struct CotDialer {
  CotDestination destination;
  bool busy = false;
  Instant triedAt;
  std::string fault;  // The last that the user was told of.
  std::optional<udp::socket> datagrams;
  udp::endpoint target;
  CotHub::ClientId id = 0;
};

}  // namespace

struct CotRelay::State {
  Result<> listen() {
    const HostPort address = *options.address;
    const tcp::endpoint endpoint(asio::ip::address_v4(address.host), address.port);
    std::error_code error;
    acceptor.open(tcp::v4(), error);
    if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor.bind(endpoint, error);
    if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
    if (error) {
      return fail(ErrorKind::kUnavailable,
                  "{}: cannot listen there for TAK clients: {}. Choose another --cot-port.",
                  address.text(), error.message());
    }
    options.address->port = acceptor.local_endpoint().port();
    return {};
  }

  void accept() {
    accepting = true;
    acceptor.async_accept([this](std::error_code error, tcp::socket socket) {
      // As when there are no descriptors left. The next tick tries again.
      accepting = false;
      if (error) return;
      const tcp::endpoint peer = socket.remote_endpoint(error);
      const auto isPending = [](const ConnectionPtr& each) {
        return each->id == 0 && each->dialer == nullptr;
      };
      const auto pending = static_cast<std::size_t>(std::ranges::count_if(connections, isPending));
      if (pending >= kMostHandshakes)
        close(*std::ranges::find_if(connections, isPending), "too many are connecting");
      const ConnectionPtr connection = std::make_shared<CotConnection>(std::move(socket));
      connection->name = peer.address().to_string();
      connections.push_back(connection);
      if (connections.size() > kMostClients + pending) {
        close(connection, "there are 1,000 clients already");
      } else {
        begin(connection, tls.get());
      }
      accept();
    });
  }

  void begin(const ConnectionPtr& connection, TlsContext* context) {
    std::error_code ignored;
    connection->socket.non_blocking(true, ignored);
    connection->socket.set_option(tcp::no_delay(true), ignored);
    connection->socket.set_option(tcp::socket::keep_alive(true), ignored);
    if (context != nullptr) {
      connection->tls = context->begin();
    } else {
      admit(*connection);
    }
    write(connection);
    read(connection);
  }

  bool admit(CotConnection& connection) {
    if (connection.tls && connection.dialer == nullptr) {
      connection.phone = connection.tls->peerName();
      connection.certificate = connection.tls->peerCertificate();
      if (!isAdmitted(options.certificates, connection.phone, connection.certificate)) return false;
      connection.name = connection.phone + " at " + connection.name;
    }
    CotDialer* dialer = connection.dialer;
    connection.id =
        hub.join(dialer != nullptr ? dialer->destination.role : CotHub::Role::kPhone, wallNow());
    if (dialer == nullptr) options.announce(fmt::format("TAK client {} joined.", connection.name));
    return true;
  }

  void tellOf(CotDialer& dialer, const std::string& fault) const {
    if (std::exchange(dialer.fault, fault) != fault)
      options.warn(fmt::format("{}: {}. Trying again.", dialer.destination.text, fault));
  }

  // By value, as the list's own pointer goes.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  void close(const ConnectionPtr connection, const std::string& cause) {
    if (connections.remove(connection) == 0) return;
    std::error_code ignored;
    connection->socket.close(ignored);
    connection->pause.cancel();
    if (connection->id != 0) hub.leave(connection->id, wallNow());
    if (connection->dialer != nullptr) {
      connection->dialer->busy = false;
      tellOf(*connection->dialer, cause);
    } else if (connection->id != 0) {
      options.announce(fmt::format("TAK client {} left: {}.", connection->name, cause));
    } else if (++refused; steadyNow() > toldOfRefusal + 5s) {
      toldOfRefusal = steadyNow();
      options.warn(fmt::format("A TAK client at {} was refused: {}.", connection->name, cause));
    }
    flushSoon();
  }

  void read(const ConnectionPtr& connection) {
    if (!connection->socket.is_open()) return;
    connection->socket.async_wait(tcp::socket::wait_read,
                                  [this, connection](std::error_code) { readNow(connection); });
  }

  // One chunk at a time, so that clients take turns.
  void readNow(const ConnectionPtr& connection) {
    if (!connection->socket.is_open()) return;
    std::error_code error;
    const std::size_t size = connection->socket.read_some(asio::buffer(input), error);
    if (error == asio::error::would_block) return read(connection);
    if (error)
      return close(connection,
                   error == asio::error::eof ? "it closed the connection" : error.message());

    const auto messages = take(connection, {input.data(), size});
    if (!messages) return close(connection, messages.error().message);
    flushSoon();
    const auto cost = std::max<Instant::duration>(kMessageCost * static_cast<int>(*messages),
                                                  kByteCost * static_cast<int>(size));
    connection->paidUntil = std::max(connection->paidUntil, steadyNow() - 1s) + cost;
    if (connection->paidUntil < steadyNow())
      return asio::post(io, [this, connection] { readNow(connection); });
    connection->pause.expires_at(connection->paidUntil);
    connection->pause.async_wait([this, connection](std::error_code) { readNow(connection); });
  }

  Result<std::size_t> take(const ConnectionPtr& connection, std::string_view bytes) {
    Result<> deciphered;
    if (connection->tls) {
      plain.clear();
      deciphered = connection->tls->receive(bytes, plain);
      bytes = plain;
      if (connection->id == 0 && connection->tls->isEstablished() && !admit(*connection))
        return fail(ErrorKind::kInvalid, "the certificate of '{}' is revoked", connection->phone);
      // The handshake's next step, or its alert.
      if (connection->id == 0) write(connection);
    } else if (!std::exchange(connection->hasSpoken, true)) {
      // A web page can make a browser post to this machine.
      if (bytes.starts_with("POST ")) return fail(ErrorKind::kInvalid, "it speaks HTTP");
      if (bytes.starts_with("\x16\x03"))
        return fail(ErrorKind::kInvalid, "it uses TLS, and the server does not");
    }
    std::size_t messages = 0;
    if (connection->id != 0) messages = hub.receive(connection->id, bytes, wallNow());
    if (messages > 0 && connection->dialer != nullptr) connection->dialer->fault.clear();
    return deciphered.map([&] { return messages; });
  }

  void refill(CotConnection& connection) {
    connection.output.clear();
    connection.written = 0;
    if (!connection.tls) return hub.drain(connection.id, connection.output, kChunkBytes, wallNow());
    outgoing.clear();
    if (connection.id != 0) hub.drain(connection.id, outgoing, kChunkBytes, wallNow());
    connection.tls->send(outgoing);
    connection.tls->takeOutput(connection.output);
  }

  void write(const ConnectionPtr& connection) {
    if (connection->blocked || !connection->socket.is_open()) return;
    if (connection->written == connection->output.size()) refill(*connection);
    if (connection->output.empty()) return;
    std::error_code error;
    connection->written += connection->socket.write_some(
        asio::buffer(connection->output) + connection->written, error);
    // What it sent before it left is still to be read, and reading ends the connection.
    if (error && error != asio::error::would_block) {
      connection->blocked = true;
      connection->blockedAt = steadyNow();
      return;
    }
    const bool isPartial = connection->written < connection->output.size();
    if (!isPartial && connection->output.size() < kChunkBytes) return flushSoon();
    connection->blocked = true;
    connection->blockedAt = steadyNow();
    const auto resume = [this, connection](std::error_code = {}) {
      connection->blocked = false;
      write(connection);
    };
    if (!isPartial) return asio::post(io, resume);
    connection->socket.async_wait(tcp::socket::wait_write, resume);
  }

  void sendDatagrams(CotDialer& dialer) {
    for (int i = 0; i < kDatagramsInFlush; ++i) {
      outgoing.clear();
      hub.drain(dialer.id, outgoing, 1, wallNow());
      if (outgoing.empty()) return;
      std::error_code error;
      if (outgoing.size() <= kLargestDatagram)
        dialer.datagrams->send_to(asio::buffer(outgoing), dialer.target, 0, error);
      if (error) tellOf(dialer, error.message());
    }
    flushSoon();
  }

  void flushSoon() {
    if (std::exchange(flushing, true)) return;
    flushTimer.expires_at(flushedAt + kFlushInterval);
    flushTimer.async_wait([this](std::error_code) {
      flushing = false;
      flushedAt = steadyNow();
      for (const ConnectionPtr& connection : connections) write(connection);
      for (CotDialer& dialer : dialers) {
        if (dialer.datagrams) sendDatagrams(dialer);
      }
      if (auto reports = hub.takeReports(); !reports.empty() && sources.report)
        sources.report(std::move(reports));
    });
  }

  void connect(CotDialer& dialer, const tcp::endpoint& endpoint) {
    if (dialer.destination.isUdp) {
      udp::socket socket(io);
      std::error_code error;
      socket.open(udp::v4(), error);
      if (!error) socket.set_option(udp::socket::broadcast(true), error);
      if (!error) socket.non_blocking(true, error);
      dialer.busy = !error;
      if (error) return tellOf(dialer, error.message());
      dialer.datagrams = std::move(socket);
      dialer.target = {endpoint.address(), endpoint.port()};
      dialer.id = hub.join(CotHub::Role::kListener, wallNow(), dialer.destination.wire);
      return flushSoon();
    }
    const ConnectionPtr connection = std::make_shared<CotConnection>(tcp::socket(io));
    connection->dialer = &dialer;
    connection->blocked = true;
    connection->blockedAt = steadyNow();
    connections.push_back(connection);
    connection->socket.async_connect(endpoint, [this, connection](std::error_code error) {
      if (error || !connection->socket.is_open()) return close(connection, error.message());
      connection->blocked = false;
      begin(connection, connection->dialer->destination.tls.get());
    });
  }

  void dial(CotDialer& dialer) {
    if (dialer.busy || steadyNow() < dialer.triedAt + kRetryTime) return;
    dialer.busy = true;
    dialer.triedAt = steadyNow();
    resolver.async_resolve(
        tcp::v4(), dialer.destination.host, std::to_string(dialer.destination.port),
        [this, &dialer](std::error_code error, const tcp::resolver::results_type& found) {
          if (!error) return connect(dialer, *found.begin());
          dialer.busy = false;
          tellOf(dialer, error.message());
        });
  }

  void review(const ConnectionPtr& connection, Instant now) {
    if (connection->id == 0 && now > connection->opened + kHandshakeTime)
      return close(connection, "it did not answer in time");
    if (connection->blocked && now > connection->blockedAt + kStallTime)
      return close(connection, "it has read nothing for a minute");
    if (connection->id == 0 || connection->phone.empty() ||
        now < connection->checkedAt + kAdmissionTime)
      return;
    connection->checkedAt = now;
    if (!isAdmitted(options.certificates, connection->phone, connection->certificate))
      close(connection, "its certificate is revoked");
  }

  void tick() {
    hub.advance(wallNow());
    if (sources.plan) {
      const auto [scene, clock] = sources.plan();
      const std::size_t leftOut = hub.show(scene, clock, wallNow());
      if (leftOut > 0 && !std::exchange(toldOfLimit, true))
        options.warn(fmt::format(
            "TAK clients are sent the scene's first 20,000 items, and not the other {}.", leftOut));
    }
    for (const ConnectionPtr& connection : std::list(connections)) review(connection, steadyNow());
    for (CotDialer& dialer : dialers) dial(dialer);
    if (acceptor.is_open() && !accepting) accept();
    flushSoon();
    note();
    tickTimer.expires_after(kTick);
    tickTimer.async_wait([this](std::error_code) { tick(); });
  }

  void note() {
    CotStatus now = hub.status();
    now.refused = refused;
    now.cpuSeconds = threadCpuTime().count() / 1000;
    const std::lock_guard lock(mutex);
    status = std::move(now);
  }

  CotOptions options;
  CotSources sources;
  std::unique_ptr<TlsContext> tls;
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  tcp::resolver resolver{io};
  asio::steady_timer tickTimer{io}, flushTimer{io};
  CotHub hub;
  std::list<CotDialer> dialers;
  std::list<ConnectionPtr> connections;
  std::vector<char> input = std::vector<char>(kChunkBytes);
  std::string plain, outgoing;
  bool accepting = false, flushing = false, toldOfLimit = false;
  Instant flushedAt, toldOfRefusal;
  std::uint64_t refused = 0;
  std::thread thread;

  std::mutex mutex;
  CotStatus status;
};

Result<std::unique_ptr<CotRelay>> CotRelay::open(CotOptions options) {
  if (options.plain && !options.certificates.empty())
    return fail(ErrorKind::kUsage, "Give either --cot-plain or --cot-certificates.");
  if (options.address && !options.address->isLoopback() && !options.plain &&
      options.certificates.empty())
    options.certificates = defaultCertificateFolder();
  auto destinations = destinationsOf(options);
  if (!destinations) return failure(destinations);

  auto state = std::make_unique<State>();
  for (CotDestination& each : *destinations) state->dialers.push_back({std::move(each)});
  if (options.address && !options.certificates.empty()) {
    auto context = serverContext(options.certificates, options.warn);
    if (!context) return failure(context);
    state->tls = std::move(*context);
  }
  state->options = std::move(options);
  if (state->options.address) {
    if (const Result<> listening = state->listen(); !listening) return failure(listening);
  }
  return std::unique_ptr<CotRelay>(new CotRelay(std::move(state)));
}

CotRelay::CotRelay(std::unique_ptr<State> state) : state_(std::move(state)) {}

CotRelay::~CotRelay() {
  stop();
}

void CotRelay::start(CotSources sources) {
  state_->sources = std::move(sources);
  state_->thread = std::thread([state = state_.get()] {
    state->tick();
    state->io.run();
    state->note();
  });
}

void CotRelay::stop() {
  state_->io.stop();
  if (state_->thread.joinable()) state_->thread.join();
}

void CotRelay::publish(std::span<const feeds::Report> reports) {
  if (state_->io.stopped()) return;
  asio::post(state_->io, [state = state_.get(), all = std::vector(reports.begin(), reports.end())] {
    state->hub.publish(all, wallNow());
    state->flushSoon();
  });
}

std::optional<HostPort> CotRelay::address() const {
  return state_->options.address;
}

bool CotRelay::usesTls() const {
  return state_->tls != nullptr;
}

CotStatus CotRelay::status() const {
  const std::lock_guard lock(state_->mutex);
  return state_->status;
}

}  // namespace tellurion::live
