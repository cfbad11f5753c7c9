#include "live/cot/hub.h"

#include <algorithm>

#include "feeds/cot/writing.h"

namespace tellurion::live {
namespace {

namespace cot = feeds::cot;
using scene::Time;

constexpr CotHub::ClientId kFeeds = 0, kScene = 1;
constexpr std::size_t kMostContacts = 1024, kMostMet = 100'000, kMostUrgentBytes = 64 << 10;
constexpr scene::Seconds kPingInterval{15};

// What a client says to its server alone: pings, filters, measurements and the negotiation.
bool isControl(std::string_view type) {
  return type.empty() || type.starts_with("t-x-c-") || type.starts_with("t-x-takp") ||
         type.starts_with("t-b");
}

}  // namespace

CotHub::ClientId CotHub::join(Role role, Time now, cot::Wire wire) {
  Client& client =
      clients_.emplace(++lastId_, Client{role, wire, CotOutbox(mostQueuedBytes_)}).first->second;
  client.cursor = picture_.begin();
  client.pinged = now;
  if (role == Role::kPhone) {
    tell(client,
         cot::controlEvent("protouid", "t-x-takp-v",
                           "<TakControl><TakProtocolSupport version='1'/></TakControl>", now));
  }
  return lastId_;
}

void CotHub::leave(ClientId id, Time now) {
  auto gone = clients_.extract(id);
  while (gone.mapped().splitter.next(true)) ++counts_.received.malformed;
  for (const auto& [uid, contact] : gone.mapped().contacts) {
    // A phone that changes networks is back before its old connection has timed out.
    const auto hasIt = [&key = uid](const auto& other) {
      return other.second.contacts.contains(key);
    };
    if (!contact.hasEndpoint || std::ranges::any_of(clients_, hasIt)) continue;
    const auto message = std::make_shared<CotMessage>(
        cot::deletionOf(uid, contact.type, false, now, {.tagged = true}));
    // By the phone's own clock, so that its next report counts as later.
    reports_.push_back({.kind = feeds::Report::Kind::kExpire, .uid = uid, .time = contact.time});
    picture_.put(reports_.back(), message);
    broadcast(id, message);
  }
}

void CotHub::tell(Client& client, std::string xml) {
  if (client.urgent.size() < kMostUrgentBytes)
    CotMessage(std::move(xml)).appendTo(client.urgent, client.wire);
}

void CotHub::queue(Client& client, ClientId sender, const CotMessagePtr& message) {
  const std::size_t dropped = client.outbox.push(sender, message);
  counts_.dropped += dropped;
  if (dropped == 0) return;
  client.cursor = picture_.begin();
  client.hasLost = true;
}

void CotHub::broadcast(ClientId sender, const CotMessagePtr& message) {
  for (auto& [id, client] : clients_) {
    if (id != sender) queue(client, sender, message);
  }
}

void CotHub::meet(Client& client, const cot::Event& event) {
  const bool isNew = !client.contacts.contains(event.uid);
  if (isNew && client.contacts.size() >= kMostContacts) return;
  if (client.contacts.empty() && client.role == Role::kPhone) {
    if (met_.contains(event.uid)) {
      for (const CotMessagePtr& deletion : picture_.deletions()) queue(client, kScene, deletion);
    } else if (met_.size() < kMostMet) {
      met_.insert(event.uid);
    }
  }
  Contact& contact = client.contacts[event.uid];
  contact = {event.contact.substr(0, 256), event.type, std::max(contact.time, event.report->time),
             event.hasEndpoint};
}

void CotHub::handle(ClientId id, Client& client, cot::Event& event, Time now) {
  if (client.role == Role::kPhone && event.type == "t-x-c-t") {
    tell(client, cot::controlEvent("takPong", "t-x-c-t-r", {}, now));
  } else if (client.role == Role::kPhone && event.type == "t-x-takp-q" &&
             client.wire == cot::Wire::kXml) {
    tell(client,
         cot::controlEvent(event.uid, "t-x-takp-r",
                           fmt::format("<TakControl><TakResponse status='{}'/></TakControl>",
                                       event.asksForProtobuf),
                           now));
    if (event.asksForProtobuf) client.wire = cot::Wire::kStream;
  }
  if (isControl(event.type) || event.isEcho || (event.type == cot::kDeletionType && !event.report))
    return;

  const auto message = std::make_shared<CotMessage>(event.xml);
  if (event.directed) {
    const auto isAddressed = [&](const auto& contact) {
      return std::ranges::count(event.toUids, contact.first) > 0 ||
             std::ranges::count(event.toCallsigns, contact.second.callsign) > 0;
    };
    // Another server would show it to everyone, as its addressees have been taken out.
    for (auto& [otherId, other] : clients_) {
      if (otherId != id && other.role == Role::kPhone &&
          std::ranges::any_of(other.contacts, isAddressed))
        queue(other, id, message);
    }
    return;
  }
  if (event.report && picture_.isPlanned(event.report->uid)) {
    picture_.restore(event.report->uid);
    return;
  }
  if (event.report) {
    if (!event.contact.empty()) meet(client, event);
    picture_.put(*event.report, message);
    reports_.push_back(std::move(*event.report));
  }
  broadcast(id, message);
}

std::size_t CotHub::receive(ClientId id, std::string_view bytes, Time now) {
  Client& client = clients_.at(id);
  if (client.role == Role::kListener) return 0;
  client.splitter.feed(bytes);
  std::size_t count = 0;
  for (; const auto frame = client.splitter.next(); ++count) {
    auto event = cot::eventIn(*frame, now);
    feeds::DecoderCounts& counts = counts_.received;
    ++(!event ? counts.malformed : event->report ? counts.decoded : counts.ignored);
    if (event) handle(id, client, *event, now);
  }
  return count;
}

void CotHub::drain(ClientId id, std::string& bytes, std::size_t enough, Time now) {
  Client& client = clients_.at(id);
  bytes += std::exchange(client.urgent, {});
  while (bytes.size() < enough && (client.cursor || !client.outbox.empty())) {
    // After a loss the outbox may hold what is older than the picture, which must then follow it.
    const bool fromPicture = client.cursor && (client.outbox.empty() || !client.hasLost);
    const CotMessagePtr message =
        fromPicture ? picture_.next(*client.cursor, now) : client.outbox.pop();
    if (!message) {
      client.cursor.reset();
      continue;
    }
    message->appendTo(bytes, client.wire);
    ++counts_.sent;
  }
}

void CotHub::publish(std::span<const feeds::Report> reports, Time now) {
  CotPicture::News news;
  for (const feeds::Report& report : reports) picture_.publish(report, now, news);
  for (const CotMessagePtr& message : news) broadcast(kFeeds, message);
}

std::size_t CotHub::show(const scene::Scene& scene, Time clock, Time now) {
  CotPicture::News news;
  const std::size_t leftOut = picture_.show(scene, clock, now, news);
  for (const CotMessagePtr& message : news) broadcast(kScene, message);
  return leftOut;
}

void CotHub::advance(Time now) {
  CotPicture::News news;
  picture_.advance(now, news);
  for (const CotMessagePtr& message : news) broadcast(kFeeds, message);
  for (auto& [id, client] : clients_) {
    if (client.role != Role::kServer || now < client.pinged + kPingInterval) continue;
    client.pinged = now;
    tell(client, cot::controlEvent(cot::ownFlowTag() + "-ping", "t-x-c-t", {}, now));
  }
}

CotStatus CotHub::status() const {
  CotStatus status = counts_;
  for (const auto& [id, client] : clients_) {
    if (client.role != Role::kPhone) continue;
    ++status.clients;
    if (!client.contacts.empty())
      status.callsigns.push_back(client.contacts.begin()->second.callsign);
  }
  return status;
}

}  // namespace tellurion::live
