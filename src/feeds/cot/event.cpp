#include "feeds/cot/event.h"

#include "feeds/cot/protobuf.h"
#include "feeds/cot/reading.h"
#include "feeds/decoder.h"
#include "scene/hex.h"

namespace tellurion::feeds::cot {
namespace {

constexpr std::size_t kMaxNameBytes = 1024;  // Of a uid or a type.
constexpr std::string_view kEveryone = "All Chat Rooms";

// Tasks, replies, capabilities, chat, file transfers and video streams lie nowhere.
bool isOnTheMap(std::string_view type) {
  for (const std::string_view root : {"t-", "y-", "c-", "b-t-", "b-f-", "b-i-v"}) {
    if (type.starts_with(root)) return false;
  }
  return true;
}

void readAddressees(pugi::xml_node detail, Event& event) {
  bool toAll = false;
  for (const pugi::xml_node to : detail.child("marti").children("dest")) {
    const std::string_view callsign = attributeOf(to, "callsign"), uid = attributeOf(to, "uid");
    toAll |= callsign == "All Streaming" || callsign == kEveryone;
    // One for a mission or a group, of which there are none here, reaches nobody.
    event.directed |= !to.first_attribute().empty();
    if (!callsign.empty()) event.toCallsigns.emplace_back(callsign);
    if (!uid.empty()) event.toUids.emplace_back(uid);
  }
  detail.remove_child("marti");

  // A chat that was made for a mesh names its members only in itself. The first is the sender.
  const pugi::xml_node chat = detail.child("__chat");
  if (!event.directed && !chat.empty() && attributeOf(chat, "chatroom") != kEveryone &&
      attributeOf(chat, "id") != kEveryone) {
    for (const pugi::xml_attribute member : chat.child("chatgrp").attributes()) {
      const std::string_view name = member.name();
      if (name.starts_with("uid") && name != "uid0") event.toUids.emplace_back(member.value());
    }
    event.directed = !event.toUids.empty();
  }
  if (toAll) event.directed = false;
}

// False if it states one that cannot be read.
bool readTime(pugi::xml_node event, const char* name, std::optional<scene::Time>& time) {
  const std::string_view text = attributeOf(event, name);
  time = scene::timeIn(text);
  return time || text.empty();
}

std::optional<Event> eventOf(pugi::xml_node node, scene::Time received) {
  if (!makeStrict(node)) return std::nullopt;
  Event event;
  event.uid = attributeOf(node, "uid");
  event.type = attributeOf(node, "type");
  Report report;
  std::optional<scene::Time> time;
  if (event.uid.empty() || event.type.empty() || event.uid.size() > kMaxNameBytes ||
      event.type.size() > kMaxNameBytes || !readTime(node, "time", time) ||
      !readTime(node, "start", report.start) || !readTime(node, "stale", report.stale)) {
    return std::nullopt;
  }
  report.time = time.value_or(received);
  report.uid = event.uid;

  const pugi::xml_node detail = node.child("detail"), contact = detail.child("contact");
  readAddressees(detail, event);
  event.isEcho = !detail.child("_flow-tags_").attribute(ownFlowTag().c_str()).empty();
  event.asksForProtobuf =
      attributeOf(detail.child("TakControl").child("TakRequest"), "version") == "1";
  event.hasEndpoint = !attributeOf(contact, "endpoint").empty();
  if (event.type.starts_with("a-") &&
      (event.hasEndpoint || !detail.child("takv").empty() || !detail.child("__group").empty())) {
    event.contact = attributeOf(contact, "callsign");
  }
  if (node.first_child().empty()) return std::nullopt;
  report.event = event.xml = std::make_shared<const std::string>(printed(node));
  if (event.xml->size() > kMaxMessageBytes) return std::nullopt;

  if (event.type == kDeletionType) {
    // Some clients send one without a target, to say hello.
    report.uid = attributeOf(detail.child("link"), "uid");
    if (report.uid.empty()) return event;
    report.kind =
        detail.child("__forcedelete").empty() ? Report::Kind::kExpire : Report::Kind::kDelete;
    report.start = report.stale = std::nullopt;
  } else if (event.type == "b-a-o-can" || detail.child("emergency").attribute("cancel").as_bool()) {
    report.kind = Report::Kind::kDelete;
  } else if (!isOnTheMap(event.type)) {
    return event;
  } else if (!readThing(node, report)) {
    return std::nullopt;
  }
  event.report = std::move(report);
  return event;
}

}  // namespace

const std::string& ownFlowTag() {
  static const std::string kTag = "Tellurion-" + scene::idText(scene::newId());
  return kTag;
}

std::optional<Event> eventIn(const Frame& frame, scene::Time received) {
  if (frame.kind == Frame::Kind::kMalformed) return std::nullopt;
  pugi::xml_document document;
  if (!(frame.kind == Frame::Kind::kXml ? parse : readProtobuf)(frame.bytes, document))
    return std::nullopt;
  if (document.first_child().empty()) return Event();
  return eventOf(document.first_child(), received);
}

}  // namespace tellurion::feeds::cot
