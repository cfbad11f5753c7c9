#pragma once

#include "feeds/cot/framing.h"
#include "feeds/report.h"

namespace tellurion::feeds::cot {

// The attributes of reports that writing an event reads again.
inline constexpr std::string_view kUidKey = "uid", kTypeKey = "cot_type", kRemarksKey = "remarks",
                                  kTeamKey = "team", kRoleKey = "role", kAlertKey = "alert";

inline constexpr std::string_view kDeletionType = "t-x-d-d";

// One message, understood.
struct Event {
  std::string uid, type;  // Both are empty if a protobuf message held no event.
  // The <event> element, rewritten so that any parser accepts it, and without its addressees.
  std::shared_ptr<const std::string> xml;
  std::optional<Report> report;  // Chat, pings and the like have none.

  std::string contact;       // The callsign, if it is a device's report of itself.
  bool hasEndpoint = false;  // Others list it as someone to write to.
  bool directed = false;
  std::vector<std::string> toUids, toCallsigns;
  bool asksForProtobuf = false;
  bool isEcho = false;  // This process wrote it, and it has come back, as multicast does.
};

// By which this process knows its own events.
const std::string& ownFlowTag();

// Nothing if it is malformed.
std::optional<Event> eventIn(const Frame& frame, scene::Time received);

}  // namespace tellurion::feeds::cot
