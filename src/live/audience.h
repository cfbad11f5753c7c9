#pragma once

#include "live/editing/follower.h"
#include "live/interest/sky.h"
#include "live/interest/subscriber.h"
#include "live/transport/gate.h"

namespace tellurion::live {

// The server's clients: what they say, and what each is sent.
class Audience {
 public:
  // The first two outlive it. Without a `system`, the built-in one is read when it is first wanted.
  Audience(Ledger& ledger, EntityTable& table, std::shared_ptr<const astro::SolarSystem> system,
           WarningSink announce);
  ~Audience();

  Gate::Handlers handlers();
  void serve(const Moment& moment);  // Every tick.

  void clockChanged() { ++clockVersion_; }
  void alert(const feeds::Alert& alert);

  std::size_t size() const { return members_.size(); }
  std::size_t editors() const;
  std::uint64_t updatesSent() const { return updates_; }

 private:
  struct Member;
  void receive(Member& member, ByteSpan message);
  void welcome(Member& member, WireReader& in);
  void leave(std::size_t seat, const std::string& reason);
  void listPresent(Instant now);
  void sendNews(Member& member);
  SkyTruth* sky();

  Ledger& ledger_;
  EntityTable& table_;
  std::shared_ptr<const astro::SolarSystem> system_;
  std::optional<SkyTruth> sky_;
  WarningSink announce_;

  std::vector<std::unique_ptr<Member>> seats_;
  std::vector<Member*> members_;  // Those who have said hello, the earliest first.
  std::uint64_t clockVersion_ = 1, updates_ = 0;

  Bytes presence_;
  std::uint64_t presenceVersion_ = 0;
  bool presenceChanged_ = false;
  Instant nextPresence_;

  std::deque<Bytes> alerts_;  // The latest. A client that falls further behind misses some.
  std::uint64_t alertCount_ = 0;
};

}  // namespace tellurion::live
