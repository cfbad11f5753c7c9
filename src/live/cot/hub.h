#pragma once

#include <span>
#include <unordered_set>

#include "feeds/cot/event.h"
#include "live/cot/picture.h"
#include "live/cot/relay.h"

namespace tellurion::live {

// Decides what each TAK client is sent. It knows no sockets and no clock. One thread calls it.
class CotHub {
 public:
  using ClientId = std::uint64_t;
  enum class Role : std::uint8_t {
    kPhone,     // This is its server.
    kServer,    // Another server, which this one has joined.
    kListener,  // It is only sent to.
  };

  // Past `mostQueuedBytes` for a client, the oldest are dropped, and it gets the picture anew.
  explicit CotHub(std::size_t mostQueuedBytes = 64 << 20) : mostQueuedBytes_(mostQueuedBytes) {}

  ClientId join(Role role, scene::Time now, feeds::cot::Wire wire = feeds::cot::Wire::kXml);
  void leave(ClientId id, scene::Time now);
  // Gives how many messages ended in these bytes.
  std::size_t receive(ClientId id, std::string_view bytes, scene::Time now);
  // Appends whole messages until `bytes` has `enough`, or nothing more waits.
  void drain(ClientId id, std::string& bytes, std::size_t enough, scene::Time now);

  void publish(std::span<const feeds::Report> reports, scene::Time now);
  // As CotPicture::show.
  std::size_t show(const scene::Scene& scene, scene::Time clock, scene::Time now);
  void advance(scene::Time now);

  // What clients have told everyone since the last call.
  std::vector<feeds::Report> takeReports() { return std::exchange(reports_, {}); }
  CotStatus status() const;

 private:
  struct Contact {
    std::string callsign, type;
    scene::Time time;
    bool hasEndpoint = false;
  };
  struct Client {
    Role role;
    feeds::cot::Wire wire;
    CotOutbox outbox;
    std::string urgent;  // Framed already, and sent first.
    std::optional<CotPicture::Cursor> cursor;
    feeds::cot::Splitter splitter;
    std::unordered_map<std::string, Contact> contacts;  // By uid. A gateway has many.
    scene::Time pinged;
    bool hasLost = false;
  };

  void handle(ClientId id, Client& client, feeds::cot::Event& event, scene::Time now);
  void meet(Client& client, const feeds::cot::Event& event);
  void tell(Client& client, std::string xml);
  void queue(Client& client, ClientId sender, const CotMessagePtr& message);
  void broadcast(ClientId sender, const CotMessagePtr& message);

  std::size_t mostQueuedBytes_;
  std::map<ClientId, Client> clients_;
  ClientId lastId_ = 1;  // Those up to it stand for the feeds and the scene.
  CotPicture picture_;
  std::unordered_set<std::string> met_;
  std::vector<feeds::Report> reports_;
  CotStatus counts_;
};

}  // namespace tellurion::live
