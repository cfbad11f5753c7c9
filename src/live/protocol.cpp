#include "live/protocol.h"

#include "base/text.h"
#include "scene/json/reader.h"
#include "scene/limits.h"
#include "scene/utf8.h"

namespace tellurion::live {
namespace {

constexpr std::size_t kMaxLabelBytes = 200;
constexpr double kStepsPerTurn = 0x1p40, kStepsPerMetre = 0x1p14;
constexpr double kHighestMetres = 1e13;

}  // namespace

void writeTime(WireWriter& out, scene::Time time) {
  out.real(time.time_since_epoch().count());
}

scene::Time readTime(WireReader& in) {
  const double seconds = in.real();
  in.expect(std::abs(seconds) < scene::kLargest);
  return scene::Time(scene::Seconds(seconds));
}

void writePosition(WireWriter& out, const scene::Position& position) {
  for (const double degrees : {position.place.lat.degrees, position.place.lon.degrees})
    out.fixed(static_cast<std::uint64_t>(std::llround(degrees / 360 * kStepsPerTurn)), 5);
  const double metres = std::clamp(position.height.metres, -kHighestMetres, kHighestMetres);
  out.integer(std::llround(metres * kStepsPerMetre) * 4 + int(position.height.datum));
}

scene::Position readPosition(WireReader& in) {
  const auto angle = [&] {
    return static_cast<double>(static_cast<std::int64_t>(in.fixed(5) << 24) >> 24) * 360 /
           kStepsPerTurn;
  };
  const LatLon place{Latitude(angle()), Longitude(angle())};
  const std::int64_t height = in.integer();
  in.expect(std::abs(place.lat.degrees) <= 90 && (height & 3) <= int(Datum::kGround));
  if (!in.ok()) return {};
  return {place, {static_cast<double>(height >> 2) / kStepsPerMetre, Datum(height & 3)}};
}

scene::Time wallTime() {
  return std::chrono::system_clock::now();
}

void SceneClock::write(WireWriter& out) const {
  writeTime(out, wall);
  writeTime(out, time);
  out.real(rate);
}

SceneClock SceneClock::read(WireReader& in) {
  const SceneClock clock{readTime(in), readTime(in), in.real()};
  in.expect(clock.rate >= 0 && clock.rate <= kMaxClockRate);
  return clock;
}

Bytes Presence::message() const {
  WireWriter out(ToClient::kPresence);
  out.count(count);
  for (const Participant& each : listed) out.text(each.name).fixed(std::uint8_t(each.role), 1);
  return out.bytes;
}

Presence Presence::read(WireReader& in) {
  Presence presence{in.count()};
  while (in.more() && presence.listed.size() < kMaxListed) {
    presence.listed.push_back(
        {tamed(in.text(), 2 * kMaxNameBytes), in.fixed(1) != 0 ? Role::kEditor : Role::kViewer});
  }
  return presence;
}

Bytes messageOf(const feeds::Alert& alert) {
  WireWriter out(ToClient::kAlert);
  out.fixed(std::uint8_t(alert.kind), 1).fixed(alert.thing.value, 8).fixed(alert.area.value, 8);
  out.text(tamed(alert.thingName, kMaxLabelBytes)).text(tamed(alert.areaName, kMaxLabelBytes));
  writeTime(out, alert.time);
  writePosition(out, alert.position);
  return out.bytes;
}

feeds::Alert readAlert(WireReader& in) {
  return {in.fixed(1) == 0 ? feeds::Alert::Kind::kEntry : feeds::Alert::Kind::kExit,
          {in.fixed(8)},
          {in.fixed(8)},
          tamed(in.text(), kMaxLabelBytes),
          tamed(in.text(), kMaxLabelBytes),
          readTime(in),
          readPosition(in)};
}

std::string tamed(std::string_view text, std::size_t bytes) {
  std::string kept;
  while (!text.empty()) {
    const auto first = static_cast<std::uint8_t>(text[0]);
    const std::string_view letter = text.substr(0, std::max(1, std::countl_one(first)));
    if (kept.size() + letter.size() > bytes) break;
    const bool valid = first < 0x80 || isUtf8(letter);
    const bool control =
        first < 0x20 || first == 0x7F || (valid && first == 0xC2 && letter < "\xC2\xA0");
    if (valid && !control) kept += letter;
    text.remove_prefix(valid ? letter.size() : 1);
  }
  return std::string(trimmed(kept));
}

}  // namespace tellurion::live
