#include "feeds/recording/chapter.h"

#include <bit>

#include "base/wire.h"
#include "feeds/json_lines.h"
#include "feeds/thing.h"

namespace tellurion::feeds {
namespace {

using scene::Seconds;
using scene::Time;

constexpr std::size_t kLeastReports = 2000, kReportsPerThing = 8;
// Trails gain about so many fixes a second in all, until each has only one in the longest spacing.
constexpr std::size_t kFixesPerSecond = 32;
constexpr double kLongestSpacingSeconds = 64;

double secondsOf(Time time) {
  return time.time_since_epoch().count();
}

// What has never happened was infinitely long ago.
Time readPast(WireReader& in) {
  const auto seconds = std::bit_cast<double>(in.fixed(8));
  in.expect(seconds < HUGE_VAL);
  return Time(Seconds(seconds));
}

}  // namespace

Chapter::Chapter(ByteSpan keyframe, Time time) {
  tracker.advance(time);
  WireReader in(keyframe);
  begin(in.count());
  while (in.more()) {
    auto known = reportInJson(in.text());
    const Time placed = readPast(in), steered = readPast(in), heard = readPast(in);
    const std::uint64_t flags = in.fixed(1);
    if (!in.ok() || !known || (known->position && std::isinf(secondsOf(placed)))) continue;
    tracker.restore(
        {std::move(*known), placed, steered, heard, (flags & 1) != 0, (flags & 2) != 0});
  }
}

void Chapter::begin(std::size_t things) {
  trails.clear();
  reports_ = 0;
  // A power of two, so that the fixes of a finer spacing include those of a coarser.
  const std::size_t halves =
      std::bit_ceil(std::min<std::size_t>(2 * things / kFixesPerSecond, 1 << 20));
  spacingSeconds_ = std::min(static_cast<double>(halves) / 2, kLongestSpacingSeconds);
}

void Chapter::add(const Report& report, Time arrived) {
  ++reports_;
  tracker.advance(arrived);
  const bool isFix = report.kind == Report::Kind::kUpdate && report.position && !report.shape &&
                     isValid(*report.position) && std::isfinite(secondsOf(report.time));
  const std::optional<Time> before = isFix ? tracker.placedAt(report.uid) : std::nullopt;
  tracker.apply(report);
  const auto slotOf = [&](Time time) { return std::floor(secondsOf(time) / spacingSeconds_); };
  if (isFix && (!before || slotOf(*before) != slotOf(report.time)))
    insertFix(trails[idOf(report.uid)], {report.time, *report.position});
}

bool Chapter::isFull() const {
  return reports_ >= std::max(kLeastReports, kReportsPerThing * tracker.size());
}

Bytes Chapter::trailBytes() const {
  WireWriter out;
  for (const auto& [id, fixes] : trails) {
    out.fixed(id.value, 8).count(fixes.size());
    for (const auto& [time, position] : fixes) {
      out.real(secondsOf(time)).real(position.place.lat.degrees).real(position.place.lon.degrees);
      out.real(position.height.metres).fixed(static_cast<std::uint8_t>(position.height.datum), 1);
    }
  }
  return std::move(out.bytes);
}

Bytes Chapter::turn() {
  std::ignore = tracker.takeChanges();
  begin(tracker.size());
  WireWriter out;
  out.count(tracker.size());
  for (const Tracker::Memory& memory : tracker.memories()) {
    out.text(jsonLineOf(memory.known));
    for (const Time time : {memory.placedAt, memory.steeredAt, memory.heard})
      out.real(secondsOf(time));
    out.fixed((memory.expired ? 1 : 0) | (memory.deleted ? 2 : 0), 1);
  }
  return std::move(out.bytes);
}

void insertFix(std::vector<scene::Fix>& fixes, const scene::Fix& fix) {
  if (fixes.empty() || fixes.back().time < fix.time) return fixes.push_back(fix);
  const auto at = std::ranges::lower_bound(fixes, fix.time, {}, &scene::Fix::time);
  at->time == fix.time ? void(*at = fix) : void(fixes.insert(at, fix));
}

void addTrails(ByteSpan bytes, Trails& trails) {
  for (WireReader in(bytes); in.more();) {
    std::vector<scene::Fix>& fixes = trails[{in.fixed(8)}];
    for (std::uint64_t left = in.count(); left > 0 && in.ok(); --left) {
      const Time time{Seconds(in.real())};
      const double lat = in.real(), lon = in.real();
      const scene::Position position{latLon(lat, lon), {in.real(), in.kind<Datum>()}};
      in.expect(isValid(position) && position.height.datum <= Datum::kGround);
      if (in.ok()) insertFix(fixes, {time, position});
    }
  }
}

}  // namespace tellurion::feeds
