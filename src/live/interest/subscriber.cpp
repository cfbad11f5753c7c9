#include "live/interest/subscriber.h"

#include <glm/geometric.hpp>

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

// A datagram costs more than what it holds, so moves are gathered for this long.
constexpr auto kPace = 40ms;
constexpr auto kSoonestScan = 100ms;
// Of an entity whose attributes change with every report.
constexpr auto kDetailsInterval = 5s;
constexpr double kPixels = 0.8;
constexpr std::size_t kLeastWindow = 4, kMostWindow = 60;  // A receipt covers 64.
constexpr std::size_t kLongestMove = 48;
constexpr std::size_t kMaxBacklog = 48 << 10, kDescriptionsBytes = 8 << 10;

bool shows(const Scope& scope, const LiveEntity& entity, const Moment& moment, double pixels) {
  return entity.present && scope.sees(entity.extentAt(moment.time, lookAheadOf(moment))) &&
         (entity.marked ||
          2 * entity.radius >= pixels * scope.pixelMetres(entity.extentAt(moment.time)));
}

}  // namespace

Subscriber::~Subscriber() {
  for (const auto& entry : interests_) unlink(entry.second);
}

void Subscriber::unlink(const Interest& interest) {
  std::vector<Interest*>& all = table_[interest.slot].interests;
  all.back()->index = interest.index;
  all[interest.index] = all.back();
  all.pop_back();
}

void Subscriber::setSight(const Sight& sight, const scene::Home& home) {
  inner_ = Scope(sight, home, 0.05);
  outer_ = Scope(sight, home, 0.12);
  sighted_ = true;
  nextScan_ = std::min(nextScan_, lastScan_ + kSoonestScan);
}

void Subscriber::acknowledge(const SeenNumbers& receipt) {
  for (; !flights_.empty() && flights_.front().number <= receipt.latest; flights_.pop_front()) {
    if (receipt.has(flights_.front().number)) {
      window_ = std::min(window_ + 1, kMostWindow);
    } else {
      window_ = std::max(window_ - 2, kLeastWindow);
      giveUp(flights_.front());
    }
  }
}

void Subscriber::giveUp(const Flight& flight) {
  for (const std::uint32_t slot : flight.slots) {
    const auto found = interests_.find(slot);
    if (found == interests_.end()) continue;
    found->second.lost = true;
    notice(found->second);
  }
}

void Subscriber::consider(std::uint32_t slot, const Moment& moment) {
  LiveEntity& entity = table_[slot];
  if (!shows(inner_, entity, moment, 1)) return;
  const auto [found, added] = interests_.try_emplace(slot, Interest{this, slot});
  if (!added) return;
  Interest& interest = found->second;
  interest.index = static_cast<std::uint32_t>(entity.interests.size());
  entity.interests.push_back(&interest);
  interest.waiting = true;
  waiting_.push_back(&interest);
}

void Subscriber::scan(const Moment& moment) {
  lastScan_ = moment.now;
  // So that clients who joined together do not stay in step.
  thread_local std::uint64_t scans = 0;
  nextScan_ = moment.now + kScanInterval - 1ms * (++scans * 37 % 200);
  for (auto& [slot, interest] : interests_) {
    table_[slot].scan = scans;
    if (needOf(interest, table_[slot], moment) != Need::kNothing) notice(interest);
  }
  for (const std::uint32_t slot : table_.candidates(inner_)) {
    if (table_[slot].scan != scans) consider(slot, moment);
  }
}

Subscriber::Need Subscriber::needOf(Interest& interest, const LiveEntity& entity,
                                    const Moment& moment) const {
  if (!shows(outer_, entity, moment, 0.5)) return Need::kDrop;
  if (!interest.described || interest.looks != entity.looks ||
      (interest.details != entity.details &&
       moment.now - interest.describedAt >= kDetailsInterval)) {
    return Need::kDescription;
  }
  if (interest.lost) return Need::kMove;
  if (interest.moves == entity.moves) {
    interest.path = entity.path;
    return Need::kNothing;
  }
  const scene::Seconds ahead = lookAheadOf(moment);
  const bool runsOut = moment.time + ahead - interest.sampled > 0.9 * feeds::kLongestPrediction &&
                       interest.path.velocity != glm::dvec3(0);
  if (runsOut || interest.datum != entity.datum) return Need::kMove;
  const double tolerance = kPixels * outer_.pixelMetres(entity.extentAt(moment.time, ahead));
  for (const scene::Time time : {moment.time, moment.time + ahead}) {
    const glm::dvec3 error = interest.path.at(time) - entity.path.at(time);
    if (glm::dot(error, error) > tolerance * tolerance) return Need::kMove;
  }
  return Need::kNothing;
}

void Subscriber::writeMove(WireWriter& out, Interest& interest, const LiveEntity& entity,
                           scene::Time time) {
  const double age = std::clamp((time - entity.sample.time).count(), -1e12, 1e12);
  out.integer(std::llround(age * 1e6)).raw(entity.sampleBytes);
  interest.lost = false;
  interest.datum = entity.datum;
  interest.moves = entity.moves;
  interest.sampled = entity.sample.time;
  interest.path = entity.path;
}

std::size_t Subscriber::sendMoves(const Moment& moment) {
  thread_local WireWriter out;
  std::size_t sent = 0;
  while (!noticed_.empty() && flights_.size() < window_) {
    Flight flight{flightCount_ + 1, moment.now};
    flight.slots.reserve(std::min<std::size_t>(noticed_.size(), 64));
    out.bytes.assign(1, std::uint8_t(ToClient::kMotions));
    writeTime(out.count(flight.number), moment.time);
    for (; !noticed_.empty() && out.bytes.size() + kLongestMove <= kMaxUnreliableBytes;
         noticed_.pop_front()) {
      Interest& interest = *noticed_.front();
      const std::uint32_t slot = interest.slot;
      interest.noticed = false;
      const Need need = needOf(interest, table_[slot], moment);
      if (need == Need::kMove || (need == Need::kDescription && interest.described)) {
        // It keeps moving while a description waits its turn.
        writeMove(out.count(slot), interest, table_[slot], moment.time);
        flight.slots.push_back(slot);
      }
      if (need > Need::kMove && !std::exchange(interest.waiting, true))
        waiting_.push_back(&interest);
    }
    if (flight.slots.empty()) break;
    sent += flight.slots.size();
    ++flightCount_;
    flights_.push_back(std::move(flight));
    sink_.send(Lane::kUnreliable, out.bytes);
  }
  return sent;
}

std::size_t Subscriber::sendDescriptions(const Moment& moment) {
  std::size_t sent = 0;
  while ((!waiting_.empty() || !complete_) && sink_.backlog(Lane::kPicture) < kMaxBacklog) {
    WireWriter out(ToClient::kEntities);
    writeTime(out.count(flightCount_), moment.time);
    const std::size_t empty = out.bytes.size();
    for (; !waiting_.empty() && out.bytes.size() < kDescriptionsBytes; waiting_.pop_front()) {
      Interest& interest = *waiting_.front();
      const std::uint32_t slot = interest.slot;
      LiveEntity& entity = table_[slot];
      interest.waiting = false;
      const Need need = needOf(interest, entity, moment);
      // One that is in the other queue too comes back from there.
      if (need == Need::kDrop && !interest.noticed) {
        if (interest.described) out.fixed(std::uint8_t(EntityRecord::kDrop), 1).count(slot);
        unlink(interest);
        interests_.erase(slot);
      } else if (need == Need::kDescription) {
        if (entity.description.empty()) entity.description = descriptionOf(*entity.item);
        // Past the limit it goes as a name and a symbol.
        if (entity.description.size() > kMaxLinkMessageBytes - 2 * kDescriptionsBytes) {
          entity.description = descriptionOf(
              {entity.item->id, tamed(entity.item->name, 200), tamed(entity.item->symbol, 200)});
        }
        out.fixed(std::uint8_t(EntityRecord::kDescribe), 1).count(slot).text(entity.description);
        writeMove(out, interest, entity, moment.time);
        interest.described = true;
        interest.looks = entity.looks;
        interest.details = entity.details;
        interest.describedAt = moment.now;
        ++sent;
      }
    }
    // A busy picture may never empty the queue, so it counts as whole once all have had a turn.
    const auto isNew = [](const Interest* interest) { return !interest->described; };
    if (!complete_ && std::ranges::none_of(waiting_, isNew)) {
      complete_ = true;
      out.fixed(std::uint8_t(EntityRecord::kComplete), 1);
    }
    if (out.bytes.size() > empty) sink_.send(Lane::kPicture, out.bytes);
  }
  return sent;
}

std::size_t Subscriber::serve(const Moment& moment, Milliseconds roundTrip) {
  if (!sighted_) return 0;
  if (const auto arrivals = table_.arrivals()) {
    for (const std::uint32_t slot : *arrivals) consider(slot, moment);
  } else {
    nextScan_ = std::min(nextScan_, lastScan_ + kScanInterval / 2);
  }
  if (moment.now >= nextScan_) scan(moment);
  if (moment.now < nextSend_) return 0;

  if (!flights_.empty() && moment.now - flights_.front().sent > 2 * roundTrip + 1s) {
    window_ = std::max(window_ / 2, kLeastWindow);
    giveUp(flights_.front());
    flights_.pop_front();
  }
  std::size_t sent = sendMoves(moment);
  sent += sendDescriptions(moment);
  if (sent > 0) nextSend_ = moment.now + kPace;
  return sent;
}

}  // namespace tellurion::live
