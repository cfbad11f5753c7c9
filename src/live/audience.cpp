#include "live/audience.h"

#include "base/text.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kKeptAlerts = 1000, kNewsBacklog = 96 << 10;
constexpr std::uint64_t kMaxUnwrittenBytes = 256 << 20;
constexpr std::string_view kServerName = "server";

}  // namespace

struct Audience::Member {
  Member(Link& itsLink, EntityTable& table) : link(itsLink), subscriber(table, itsLink) {}

  Link& link;
  std::optional<Follower> follower;  // Once it has said hello.
  std::uint64_t clockVersion = 0, presenceVersion = 0, alertCount = 0;
  Subscriber subscriber;
  SkySubscriber sky;
  std::uint64_t editor = 0;
  std::string name;
};

Audience::Audience(Ledger& ledger, EntityTable& table,
                   std::shared_ptr<const astro::SolarSystem> system, WarningSink announce)
    : ledger_(ledger),
      table_(table),
      system_(std::move(system)),
      announce_(std::move(announce)),
      seats_(kMaxClients) {}

Audience::~Audience() = default;

Gate::Handlers Audience::handlers() {
  return {[this](std::size_t seat, Link& link) {
            seats_[seat] = std::make_unique<Member>(link, table_);
          },
          [this](std::size_t seat, ByteSpan message) { receive(*seats_[seat], message); },
          [this](std::size_t seat, const std::string& reason) { leave(seat, reason); }};
}

std::size_t Audience::editors() const {
  return std::ranges::count(members_, Role::kEditor,
                            [](const Member* member) { return member->link.role(); });
}

void Audience::welcome(Member& member, WireReader& in) {
  Key token;
  in.fill(token);
  std::string wanted = tamed(in.text(), kMaxNameBytes);
  const std::uint64_t history = in.fixed(8), sequence = in.count();
  in.expect(!member.follower);
  if (!in.ok()) return;
  member.editor = editorOf(token);
  member.follower.emplace(member.editor, history, sequence);
  member.alertCount = alertCount_;

  if (wanted.empty()) wanted = "Guest";
  const auto earlier = std::ranges::find(members_, member.editor, &Member::editor);
  if (earlier != members_.end()) {
    member.name = (*earlier)->name;
    member.alertCount = (*earlier)->alertCount;
    (*earlier)->link.close("the client has joined again");
    *earlier = &member;
  } else {
    std::unordered_set<std::string> taken{std::string(kServerName)};
    const std::string start = lowerCase(wanted);
    for (const Member* other : members_) {
      if (std::string name = lowerCase(other->name); name.starts_with(start))
        taken.insert(std::move(name));
    }
    member.name = wanted;
    for (int number = 2; taken.contains(lowerCase(member.name)); ++number)
      member.name = fmt::format("{} {}", wanted, number);
    members_.push_back(&member);
    announce_(fmt::format("{} joined from {}, as {}.", member.name, member.link.address().text(),
                          member.link.role() == Role::kEditor ? "an editor" : "a viewer"));
  }
  presenceChanged_ = true;
  member.link.send(Lane::kScene, WireWriter(ToClient::kWelcome).text(member.name).bytes);
}

void Audience::receive(Member& member, ByteSpan message) {
  WireReader in(message);
  switch (in.kind<ToServer>()) {
    case ToServer::kHello:
      welcome(member, in);
      break;
    case ToServer::kEdit: {
      if (member.link.role() != Role::kEditor) return member.link.close("a viewer may not edit");
      // It keeps its edits, and sends them again when it is back.
      if (ledger_.sizes().unwritten > kMaxUnwrittenBytes)
        return member.link.close("the server's disk cannot keep up");
      const std::uint64_t number = in.count();
      const std::string_view text = in.text();
      in.expect(member.follower.has_value());
      if (in.ok()) ledger_.submit(member.editor, number, member.name, text);
      break;
    }
    case ToServer::kSight:
      if (const Sight sight = Sight::read(in); in.ok()) {
        member.subscriber.setSight(sight, ledger_.scene()->settings.home);
        member.sky.setSight(sight, ledger_.scene()->settings.home);
      }
      break;
    case ToServer::kPing: {
      WireWriter out(ToClient::kPong);
      writeTime(out.fixed(in.fixed(1), 1), wallTime());
      member.link.send(Lane::kUnreliable, out.bytes);
      break;
    }
    case ToServer::kReceipt:
      member.subscriber.acknowledge({in.count(), in.fixed(8)});
      break;
    default:
      in.expect(false);
  }
  if (!in.ok()) member.link.close("a message from the client made no sense");
}

void Audience::leave(std::size_t seat, const std::string& reason) {
  const std::unique_ptr<Member> member = std::move(seats_[seat]);
  if (std::erase(members_, member.get()) == 0) return;
  presenceChanged_ = true;
  announce_(reason.empty() ? fmt::format("{} left.", member->name)
                           : fmt::format("{} was dropped: {}.", member->name, reason));
}

void Audience::alert(const feeds::Alert& alert) {
  ++alertCount_;
  alerts_.push_back(messageOf(alert));
  if (alerts_.size() > kKeptAlerts) alerts_.pop_front();
}

void Audience::listPresent(Instant now) {
  presenceChanged_ = false;
  // Everybody gets it, so the more there are, the more seldom.
  nextPresence_ = now + 100ms + 5ms * members_.size();
  Presence presence{members_.size()};
  for (const Role role : {Role::kEditor, Role::kViewer}) {
    for (const Member* member : members_) {
      if (member->link.role() == role && presence.listed.size() < kMaxListed)
        presence.listed.push_back({member->name, role});
    }
  }
  presence_ = presence.message();
  ++presenceVersion_;
}

void Audience::sendNews(Member& member) {
  Link& link = member.link;
  const auto hasRoom = [&] { return link.backlog(Lane::kPicture) < kNewsBacklog; };
  if (member.clockVersion != clockVersion_ && hasRoom()) {
    member.clockVersion = clockVersion_;
    WireWriter out(ToClient::kClock);
    ledger_.clock()->write(out);
    link.send(Lane::kPicture, out.bytes);
  }
  if (member.presenceVersion != presenceVersion_ && hasRoom()) {
    member.presenceVersion = presenceVersion_;
    link.send(Lane::kPicture, presence_);
  }
  member.alertCount = std::max(member.alertCount, alertCount_ - alerts_.size());
  for (; member.alertCount < alertCount_ && hasRoom(); ++member.alertCount)
    link.send(Lane::kPicture, alerts_[alerts_.size() - (alertCount_ - member.alertCount)]);
}

SkyTruth* Audience::sky() {
  if (!system_) system_ = astro::SolarSystem::builtIn().value_or(nullptr);
  if (system_ && !sky_) sky_.emplace(system_);
  return sky_ ? &*sky_ : nullptr;
}

void Audience::serve(const Moment& moment) {
  if (presenceChanged_ && moment.now >= nextPresence_) listPresent(moment.now);
  for (Member* member : members_) {
    Link& link = member->link;
    if (link.closing()) continue;
    sendNews(*member);
    member->follower->serve(ledger_, link);
    updates_ += member->subscriber.serve(moment, link.roundTrip());
    if (SkyTruth* truth = member->sky.wantsBodies() ? sky() : nullptr)
      updates_ += member->sky.serve(*truth, moment, link);
  }
}

}  // namespace tellurion::live
