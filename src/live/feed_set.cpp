// All of the feeds' use of Asio is in this one file, since it is slow to compile.
#include "live/feed_set.h"

#include <poll.h>
#include <unistd.h>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/multicast.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/serial_port.hpp>
#include <asio/steady_timer.hpp>

#include <algorithm>
#include <list>
#include <map>
#include <thread>
#include <utility>

#include "base/text.h"
#include "live/feed_queue.h"
#include "live/log_player.h"

namespace tellurion::live {
namespace {

using asio::ip::tcp;
using asio::ip::udp;
using Fault = asio::error_code;
using Source = FeedSpec::Source;
using namespace std::chrono_literals;

constexpr std::chrono::milliseconds kFirstRetry = 250ms, kLongestRetry = 10s, kPolling = 20ms;
constexpr std::size_t kMostConnections = 256, kMostSenders = 1024;
constexpr std::string_view kGpsdWatch = "?WATCH={\"enable\":true,\"nmea\":true};\n";

using Buffer = std::array<char, 1 << 16>;

std::string nameOf(const asio::ip::address& sender) {
  return sender == asio::ip::address_v4::loopback() ? "" : sender.to_string();
}

// A receiver that loses its power closes nothing. This finds that out in a minute.
void keepAlive(tcp::socket& socket) {
  Fault ignored;
  socket.set_option(tcp::socket::keep_alive(true), ignored);
  for (const auto& [option, value] :
       {std::pair(TCP_KEEPIDLE, 30), {TCP_KEEPINTVL, 10}, {TCP_KEEPCNT, 3}})
    setsockopt(socket.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
}

// Its handlers run only while it exists, because the thread stops before it goes.
class Feed {
 public:
  Feed(asio::io_context& context, FeedQueue& queue, std::size_t index, FeedSpec spec)
      : queue_(queue),
        index_(index),
        spec_(std::move(spec)),
        timer_(context),
        resolver_(context),
        socket_(context),
        acceptor_(context),
        datagrams_(context),
        serial_(context) {}

  Result<> start() {
    switch (spec_.source) {
      case Source::kTcp:
      case Source::kGpsd:
        connect();
        return {};
      case Source::kTcpListener:
      case Source::kUdp:
        return listen();
      case Source::kSerial:
        if (const Fault fault = openSerial()) {
          return fail(ErrorKind::kUnavailable,
                      "{}: {}. Check the device, the baud rate, and that you are in its group, "
                      "which is usually dialout.",
                      spec_.text, lowerCase(fault.message()));
        }
        return {};
      case Source::kStdin:
        stream_.emplace(queue_, index_, spec_, "");
        break;
      case Source::kFile:
        auto player = LogPlayer::open(spec_);
        if (!player) return failure(player);
        player_.emplace(std::move(*player));
    }
    queue_.setFault(index_, "");
    after(0ms, &Feed::poll);
    return {};
  }

 private:
  struct Connection {
    tcp::socket socket;
    FeedStream stream;
    std::array<char, 1 << 14> buffer;
  };

  void after(std::chrono::milliseconds delay, void (Feed::*step)()) {
    timer_.expires_after(delay);
    timer_.async_wait([this, step](Fault) { (this->*step)(); });
  }

  void retry(const Fault& fault) {
    Fault ignored;
    socket_.close(ignored);
    serial_.close(ignored);
    queue_.setFault(index_, fault == asio::error::eof ? "it was closed at the other end"
                                                      : lowerCase(fault.message()));
    after(std::exchange(retry_, std::min(retry_ * 2, kLongestRetry)), &Feed::connect);
  }

  template <class Device>
  void read(Device& device) {
    device.async_read_some(asio::buffer(buffer_), [this, &device](Fault fault, std::size_t size) {
      stream_->put({buffer_.data(), size}, static_cast<bool>(fault));
      if (fault) return retry(fault);
      retry_ = kFirstRetry;
      read(device);
    });
  }

  Fault openSerial() {
    Fault fault;
    serial_.open(spec_.address, fault);
    if (!fault) serial_.set_option(asio::serial_port::baud_rate(spec_.baud), fault);
    if (fault) return fault;
    stream_.emplace(queue_, index_, spec_, "");
    queue_.setFault(index_, "");
    read(serial_);
    return {};
  }

  void connect() {
    if (spec_.source == Source::kSerial) {
      if (const Fault fault = openSerial()) retry(fault);
      return;
    }
    const auto connected = [this](Fault fault, const tcp::endpoint&) {
      if (!fault && spec_.source == Source::kGpsd) socket_.send(asio::buffer(kGpsdWatch), 0, fault);
      if (fault) return retry(fault);
      keepAlive(socket_);
      stream_.emplace(queue_, index_, spec_, "");
      queue_.setFault(index_, "");
      read(socket_);
    };
    resolver_.async_resolve(spec_.address, std::to_string(spec_.port),
                            tcp::resolver::numeric_service,
                            [this, connected](Fault fault, const tcp::resolver::results_type& all) {
                              if (fault) return retry(fault);
                              asio::async_connect(socket_, all, connected);
                            });
  }

  // These two throw.
  void listenForConnections(const tcp::endpoint& at) {
    acceptor_.open(at.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(at);
    acceptor_.listen();
    queue_.setPort(index_, acceptor_.local_endpoint().port());
    accept();
  }

  void listenForDatagrams(const udp::endpoint& at) {
    namespace multicast = asio::ip::multicast;
    const asio::ip::address group = at.address();
    datagrams_.open(at.protocol());
    // Other programs may listen to a group too. A shared unicast port would split the traffic.
    datagrams_.set_option(udp::socket::reuse_address(group.is_multicast()));
    datagrams_.set_option(udp::socket::receive_buffer_size(4 << 20));
    datagrams_.bind(at);
    if (!spec_.interface.empty()) {
      datagrams_.set_option(
          multicast::join_group(group.to_v4(), asio::ip::make_address_v4(spec_.interface)));
    } else if (group.is_multicast()) {
      datagrams_.set_option(multicast::join_group(group));
    }
    queue_.setPort(index_, datagrams_.local_endpoint().port());
    receive();
  }

  Result<> listen() {
    Fault fault;
    const asio::ip::address address = asio::ip::make_address(spec_.address, fault);
    if (fault) {
      return fail(ErrorKind::kUsage,
                  "{}: it listens, so it needs an address of this machine or a multicast group, "
                  "and not a name. 0.0.0.0 stands for all of this machine's.",
                  spec_.text);
    }
    if (!spec_.interface.empty() && !(address.is_v4() && address.is_multicast()))
      return fail(ErrorKind::kUsage, "{}: interface= is for IPv4 multicast groups.", spec_.text);
    try {
      spec_.source == Source::kUdp ? listenForDatagrams({address, spec_.port})
                                   : listenForConnections({address, spec_.port});
    } catch (const asio::system_error& error) {
      return fail(ErrorKind::kUnavailable, "{}: {}. {}", spec_.text,
                  lowerCase(error.code().message()),
                  error.code() == asio::error::address_in_use
                      ? "Stop the program that listens there, or choose another port."
                  : address.is_multicast()
                      ? "Add ,interface= and this machine's address on the senders' network."
                      : "Give an address of this machine, and a port above 1023.");
    }
    queue_.setFault(index_, "");
    return {};
  }

  void accept() {
    acceptor_.async_accept(socket_, caller_, [this](Fault fault) {
      if (fault) return after(kFirstRetry, &Feed::accept);
      tcp::socket socket = std::move(socket_);
      if (connections_.size() < kMostConnections) {
        keepAlive(socket);
        connections_.push_front(
            {std::move(socket), {queue_, index_, spec_, nameOf(caller_.address())}, {}});
        serve(connections_.begin());
      }
      accept();
    });
  }

  void serve(std::list<Connection>::iterator connection) {
    connection->socket.async_read_some(
        asio::buffer(connection->buffer), [this, connection](Fault fault, std::size_t size) {
          connection->stream.put({connection->buffer.data(), size}, static_cast<bool>(fault));
          fault ? void(connections_.erase(connection)) : serve(connection);
        });
  }

  void receive() {
    datagrams_.async_receive_from(asio::buffer(buffer_), sender_,
                                  [this](Fault fault, std::size_t size) {
                                    if (fault) return after(kPolling, &Feed::receive);
                                    const std::string name = nameOf(sender_.address());
                                    if (senders_.size() == kMostSenders && !senders_.contains(name))
                                      senders_.clear();
                                    senders_.try_emplace(name, queue_, index_, spec_, name)
                                        .first->second.put({buffer_.data(), size}, true);
                                    receive();
                                  });
  }

  // Asio would make standard input non-blocking, and with it a terminal's output.
  bool readStdin() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) <= 0) return false;
    const ssize_t size = ::read(STDIN_FILENO, buffer_.data(), buffer_.size());
    ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
    stream_->put({buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))}, ended_);
    return true;
  }

  bool play() {
    std::vector<feeds::Report> reports;
    const feeds::DecoderCounts before = player_->counts();
    const bool more = player_->play(std::chrono::system_clock::now(), reports);
    queue_.put(index_, reports, player_->counts() - before);
    ended_ = player_->ended();
    return more;
  }

  void poll() {
    const bool more = queue_.hasRoom() && (player_ ? play() : readStdin());
    ended_ ? queue_.setEnded(index_) : after(more ? 0ms : kPolling, &Feed::poll);
  }

  FeedQueue& queue_;
  std::size_t index_;
  FeedSpec spec_;
  asio::steady_timer timer_;
  tcp::resolver resolver_;
  tcp::socket socket_;
  tcp::acceptor acceptor_;
  tcp::endpoint caller_;
  udp::socket datagrams_;
  udp::endpoint sender_;
  asio::serial_port serial_;
  std::optional<FeedStream> stream_;
  std::optional<LogPlayer> player_;
  std::list<Connection> connections_;
  std::map<std::string, FeedStream> senders_;
  std::chrono::milliseconds retry_ = kFirstRetry;
  bool ended_ = false;
  Buffer buffer_{};
};

}  // namespace

struct FeedSet::State {
  State(std::span<const std::string> texts, std::function<void()> onReports, WarningSink warn)
      : queue(texts, std::move(onReports), std::move(warn)) {}

  FeedQueue queue;
  asio::io_context context{1};
  std::list<Feed> feeds;
  std::jthread thread;
};

FeedSet::FeedSet(std::unique_ptr<State> state) : state_(std::move(state)) {}

FeedSet::~FeedSet() {
  state_->context.stop();
}

Result<std::unique_ptr<FeedSet>> FeedSet::open(std::span<const std::string> feeds,
                                               std::function<void()> onReports, WarningSink warn) {
  auto state = std::make_unique<State>(feeds, std::move(onReports), std::move(warn));
  for (const std::string& text : feeds) {
    auto spec = parseFeed(text);
    if (!spec) return failure(spec);
    const std::size_t index = state->feeds.size();
    if (!spec->named && index > 0) spec->decoding.receiver += fmt::format(" {}", index + 1);
    Feed& feed = state->feeds.emplace_back(state->context, state->queue, index, std::move(*spec));
    if (const Result<> started = feed.start(); !started) return failure(started);
  }
  if (!feeds.empty()) state->thread = std::jthread([&context = state->context] { context.run(); });
  return std::unique_ptr<FeedSet>(new FeedSet(std::move(state)));
}

std::vector<feeds::Report> FeedSet::take() {
  return state_->queue.take();
}

std::vector<FeedStatus> FeedSet::status() const {
  return state_->queue.status();
}

}  // namespace tellurion::live
