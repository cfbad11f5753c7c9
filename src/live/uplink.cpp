#include "live/uplink.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;
using State = LinkStatus::State;

// Pings are the keep-alive. They come quickly at first, to set the clock, and while unanswered.
constexpr auto kPingInterval = 2000ms, kFirstPingInterval = 100ms, kRepeatPingInterval = 300ms;
constexpr int kFirstPings = 4;
constexpr auto kSightInterval = 100ms, kReceiptInterval = 400ms;
constexpr int kMovesPerReceipt = 8;
constexpr std::size_t kMaxAlerts = 10'000;

}  // namespace

Uplink::Uplink(ClientOptions options)
    : token_(ServerKey::random().seed),
      replica(editorOf(token_)),
      picture(options.trails),
      options_(std::move(options)) {}

void Uplink::setSight(const Sight& sight) {
  sightChanged_ = sightChanged_ || sight != options_.sight;
  options_.sight = sight;
}

LinkStatus Uplink::status() const {
  LinkStatus status = status_;
  status.ping = sync_.roundTrip();
  if (dialer_) status.bytesReceived += dialer_->bytesReceived();
  if (dialer_ && dialer_->link()) status.loss = dialer_->link()->loss();
  status.clockRate = clockRate();
  status.unsentEdits = replica.unconfirmed();
  status.entities = picture.size();
  status.hasPicture = picture.isComplete();
  return status;
}

std::optional<scene::Time> Uplink::timeAt(Instant now) const {
  if (!clock_ || !sync_.isKnown()) return std::nullopt;
  return clock_->at(sync_.at(now));
}

void Uplink::dial(Instant now) {
  auto dialer = Dialer::start(options_.server, options_.key, options_.timeout, now);
  if (!dialer) return hangUp({dialer.error(), dialer.error().kind == ErrorKind::kInvalid}, now);
  dialer_ = std::move(*dialer);
}

void Uplink::hangUp(Dialer::Ending ending, Instant now) {
  if (dialer_) status_.bytesReceived += dialer_->bytesReceived();
  dialer_.reset();
  greeted_ = welcomed_ = false;
  if (ending.lacksKey && !options_.ownKey.empty()) {
    if (const auto key = loadClientKey(std::exchange(options_.ownKey, {}))) {
      options_.key = *key;
      return;
    }
  }
  status_.fault = std::move(ending.error);
  status_.presence = {};
  // A refusal is not authenticated, so it does not end a session that has unsent work.
  const State trying = wasOnline_ ? State::kReconnecting : State::kConnecting;
  status_.state = ending.refused && !wasOnline_ ? State::kRefused : trying;
  // At random, so that a restarted server is not met by all at once.
  nextDial_ = now + 1ms * ((100 + randomNumber() % 200) << std::min(failures_++, 4));
}

void Uplink::greet(Link& link, Instant now) {
  greeted_ = sightChanged_ = true;
  pongs_ = unreceipted_ = 0;
  nextPing_ = now;
  lastSight_ = {};
  pings_ = {};
  replica.restart();
  picture.restart();
  WireWriter out(ToServer::kHello);
  out.raw(token_).text(tamed(options_.name, kMaxNameBytes));
  link.send(Lane::kScene, out.fixed(replica.history(), 8).count(replica.sequence()).bytes);
}

void Uplink::receivePong(WireReader& in, Instant now) {
  const Instant sent = std::exchange(pings_[in.fixed(1) % pings_.size()], {});
  const scene::Time server = readTime(in);
  if (!in.ok() || sent == Instant()) return;
  sync_.add(sent, now, server);
  const auto usual = std::min<Milliseconds>(kPingInterval, options_.timeout / 5);
  nextPing_ = now + (++pongs_ < kFirstPings ? kFirstPingInterval
                                            : std::chrono::round<std::chrono::milliseconds>(usual));
}

void Uplink::receive(ByteSpan message, Instant now) {
  WireReader in(message);
  const scene::Time clock = timeAt(now).value_or(scene::Time());
  switch (in.kind<ToClient>()) {
    case ToClient::kWelcome:
      welcomed_ = true;
      status_.name = tamed(in.text(), 2 * kMaxNameBytes);
      status_.role = dialer_->link()->role();
      status_.state = State::kCatchingUp;
      status_.fault.reset();
      replica.setRole(status_.role);
      break;
    case ToClient::kCaughtUp:
      in.expect(replica.confirmed() != nullptr);
      if (!in.ok()) break;
      status_.state = State::kOnline;
      wasOnline_ = true;
      failures_ = 0;
      break;
    case ToClient::kClock:
      if (const SceneClock read = SceneClock::read(in); in.ok()) clock_ = read;
      break;
    case ToClient::kPong:
      receivePong(in, now);
      break;
    case ToClient::kScenePiece:
      in.expect(replica.readPiece(in));
      break;
    case ToClient::kEdit:
      in.expect(replica.readEdit(in));
      break;
    case ToClient::kPresence:
      status_.presence = Presence::read(in);
      break;
    case ToClient::kAlert:
      if (auto alert = readAlert(in); in.ok() && alerts.size() < kMaxAlerts)
        alerts.push_back(std::move(alert));
      break;
    case ToClient::kEntities:
      picture.readEntities(in, clock);
      break;
    case ToClient::kMotions:
      picture.readMotions(in, clock);
      ++unreceipted_;
      break;
    case ToClient::kBodies:
      sky.read(in);
      break;
    default:
      in.expect(false);
  }
  if (!in.ok()) dialer_->link()->close("a message from the server made no sense");
}

void Uplink::send(Link& link, Instant now) {
  if (welcomed_) replica.send(link);
  if (sightChanged_ && now - lastSight_ >= kSightInterval && link.backlog(Lane::kPicture) < 1000) {
    sightChanged_ = false;
    lastSight_ = now;
    WireWriter out(ToServer::kSight);
    options_.sight.write(out);
    link.send(Lane::kPicture, out.bytes);
  }
  if (now >= nextPing_) {
    nextPing_ = now + kRepeatPingInterval +
                std::chrono::round<std::chrono::milliseconds>(sync_.roundTrip() / 2);
    pings_[++pingCount_ % pings_.size()] = now;
    link.send(Lane::kUnreliable, WireWriter(ToServer::kPing).fixed(pingCount_, 1).bytes);
  }
  if (unreceipted_ >= kMovesPerReceipt ||
      (unreceipted_ > 0 && now - lastReceipt_ >= kReceiptInterval)) {
    unreceipted_ = 0;
    lastReceipt_ = now;
    const SeenNumbers& receipt = picture.receipt();
    link.send(Lane::kUnreliable,
              WireWriter(ToServer::kReceipt).count(receipt.latest).fixed(receipt.bits, 8).bytes);
  }
}

bool Uplink::service(Instant now) {
  if (!dialer_ && (status_.state == State::kRefused || now < nextDial_)) return false;
  if (!dialer_) dial(now);
  if (!dialer_) return true;
  bool changed = false;
  dialer_->service(now, [&](ByteSpan message) {
    changed = true;
    if (greeted_) receive(message, now);
  });
  if (dialer_->ending()) {
    hangUp(*dialer_->ending(), now);
    return true;
  }
  if (Link* link = dialer_->link()) {
    if (!greeted_) greet(*link, now);
    send(*link, now);
  }
  dialer_->flush();
  return changed;
}

}  // namespace tellurion::live
