#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>

#include "assets/symbols.h"
#include "feeds/cot/event.h"
#include "feeds/cot/reading.h"
#include "feeds/cot/types.h"

namespace tellurion::feeds::cot {
namespace {

constexpr double kMaxMetresPerSecond = 1e5, kMaxPixels = 20;
constexpr Rgba kRed{255, 0, 0, 255};

Rgba colourOf(std::uint32_t argb) {
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(argb >> shift); };
  return {byte(16), byte(8), byte(0), byte(24)};
}

// Java writes the bits as a signed number.
std::optional<Rgba> colourOf(pugi::xml_node element) {
  auto bits = numberIn<std::int64_t>(attributeOf(element, "value"));
  if (!bits) bits = numberIn<std::int64_t>(attributeOf(element, "argb"));
  if (!bits) return std::nullopt;
  return colourOf(static_cast<std::uint32_t>(*bits));
}

// TAK's embedded KML has red before blue, unlike KML itself.
std::optional<Rgba> kmlColourOf(pugi::xml_node style) {
  const std::string_view text = trimmed(style.child_value("color"));
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 8 || std::from_chars(text.data(), end, bits, 16).ptr != end)
    return std::nullopt;
  return colourOf(bits);
}

scene::Style styleOf(pugi::xml_node detail) {
  const pugi::xml_node kml = detail.child("shape").child("link").child("Style");
  scene::Style style;
  auto stroke = colourOf(detail.child("strokeColor"));
  if (!stroke) stroke = kmlColourOf(kml.child("LineStyle"));
  if (!stroke) stroke = colourOfTeam(attributeOf(detail.child("__group"), "name"));
  if (!stroke) stroke = colourOf(detail.child("color"));
  if (!stroke) stroke = colourOf(detail.child("__tellurion"));
  style.stroke = stroke.value_or(style.stroke);

  auto fill = colourOf(detail.child("fillColor"));
  if (!fill) fill = kmlColourOf(kml.child("PolyStyle"));
  style.fill = fill.value_or(Rgba{style.stroke.r, style.stroke.g, style.stroke.b, 0});

  auto width = numberOf(detail.child("strokeWeight"), "value");
  if (!width) width = numberIn(kml.child("LineStyle").child_value("width"));
  if (width) style.width = static_cast<float>(std::clamp(*width, 0.0, kMaxPixels));
  const std::string_view dash = attributeOf(detail.child("strokeStyle"), "value");
  if (dash == "dashed") style.dash = scene::Dash::kDashed;
  if (dash == "dotted") style.dash = scene::Dash::kDotted;
  style.labelled = detail.child("hideLabel").empty();
  return style;
}

// Only codes that assets/symbols.h knows are taken, so an event cannot name a picture or a file.
std::string symbolOf(std::string_view type, pugi::xml_node detail) {
  for (const char* element : {"__tellurion", "__milsym", "__milicon"}) {
    const std::string_view code = attributeOf(detail.child(element), "id");
    if (!code.empty() && meaningOf(code)) return std::string(code);
  }
  if (type.starts_with("a-f-G") && !detail.child("__group").empty())
    return std::string(kMemberSymbol);
  // The pictures of an icon set are on the sender's phone. One of ours may have the same name.
  std::string_view icon = attributeOf(detail.child("usericon"), "iconsetpath");
  if (icon.ends_with(".png") && (type.starts_with("a-u-") || !type.starts_with("a-"))) {
    icon.remove_suffix(4);
    std::string name = lowerCase(icon.substr(icon.rfind('/') + 1));
    std::ranges::replace(name, '_', '-');
    if (name == "hiker") name = "searcher";
    if (meaningOf(name)) return name;
  }
  return symbolOfType(type);
}

std::string alertOf(pugi::xml_node fence) {
  if (fence.empty() || !fence.attribute("tracking").as_bool(true)) return {};
  const std::string trigger = lowerCase(attributeOf(fence, "trigger"));
  return trigger == "exit" || trigger == "both" ? trigger : "entry";
}

scene::Attributes attributesOf(pugi::xml_node event, const Report& report) {
  using Kind = scene::Attributes::Kind;
  const pugi::xml_node detail = event.child("detail");
  const auto number = [](std::optional<double> value) {
    return known(value) && std::abs(*value) < 1e9 ? decimalText(std::round(*value * 10) / 10) : "";
  };
  const std::string alert = alertOf(detail.child("__geofence"));
  const std::string error = number(numberOf(event.child("point"), "ce"));
  const std::string battery = number(numberOf(detail.child("status"), "battery"));
  const std::string range = number(numberOf(detail.child("range"), "value"));
  const std::string bearing = number(numberOf(detail.child("bearing"), "value"));
  std::string remarks;
  for (const pugi::xml_node text : detail.child("remarks")) remarks += text.value();
  const std::pair<std::string_view, scene::Attributes::Value> all[] = {
      {kUidKey, {report.uid}},
      {kTypeKey, {attributeOf(event, "type")}},
      {kTeamKey, {attributeOf(detail.child("__group"), "name")}},
      {kRoleKey, {attributeOf(detail.child("__group"), "role")}},
      {kRemarksKey, {trimmed(remarks)}},
      {kAlertKey, {alert}},
      {"emergency", {attributeOf(detail.child("emergency"), "type")}},
      {"placed_by", {attributeOf(detail.child("link"), "parent_callsign")}},
      {"device", {attributeOf(detail.child("takv"), "device")}},
      {"phone", {attributeOf(detail.child("contact"), "phone")}},
      {"accuracy_m", {error, Kind::kJson}},
      {"battery_percent", {battery, Kind::kJson}},
      {"range_m", {range, Kind::kJson}},
      {"bearing_deg", {bearing, Kind::kJson}}};

  std::vector<scene::Attributes::Value> values;
  values.reserve(std::size(all));
  unsigned present = 0;
  for (const auto& [key, value] : all) {
    present = present * 2 + (value.text.empty() ? 0 : 1);
    if (!value.text.empty()) values.push_back(value);
  }
  thread_local std::unordered_map<unsigned, scene::Attributes::Keys> lists;
  scene::Attributes::Keys& keys = lists[present];
  if (!keys) {
    std::vector<std::string> names;
    for (const auto& [key, value] : all) {
      if (!value.text.empty()) names.emplace_back(key);
    }
    keys = std::make_shared<const std::vector<std::string>>(std::move(names));
  }
  return {keys, values};
}

void readMotion(pugi::xml_node track, Report& report) {
  const auto speed = numberOf(track, "speed"), course = numberOf(track, "course");
  // iPhones send -1 for either when it is unknown.
  if (speed && *speed >= 0 && *speed <= kMaxMetresPerSecond) report.metresPerSecond = speed;
  if (course && *course >= 0 && *course <= 360) report.course = Degrees(*course);
}

}  // namespace

bool readThing(pugi::xml_node event, Report& report) {
  const pugi::xml_node detail = event.child("detail"), contact = detail.child("contact");
  const std::string_view type = attributeOf(event, "type");
  report.position = positionOf(event.child("point"));
  if (!report.position) return false;
  report.aloft = flies(type) && report.position->height.datum != Datum::kGround;
  readMotion(detail.child("track"), report);

  const std::string_view callsign = attributeOf(contact, "callsign");
  report.name = contact.attribute("callsign").empty() ? report.uid : std::string(callsign);
  report.symbol = symbolOf(type, detail);
  report.style = styleOf(detail);
  if (type.starts_with("b-a")) {
    report.style->stroke = kRed;
    report.style->priority = INT8_MAX;
  }
  report.attributes = attributesOf(event, report);
  if (!readShape(event, report)) return false;
  // A phone without a fix still announces itself, at 0, 0.
  if (report.position->place == LatLon() && !attributeOf(contact, "endpoint").empty())
    report.position.reset();
  return true;
}

}  // namespace tellurion::feeds::cot
