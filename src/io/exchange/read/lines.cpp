#include "io/exchange/read/lines.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

#include "base/text.h"
#include "geo/ellipsoid.h"

namespace tellurion {
namespace {

using scene::Position;

// Under what an export allows, so that it adds no vertices to these.
constexpr double kStrayMetres = 8;
constexpr double kSurelyShortDegrees = 0.1;

// GeoJSON asks for shapes to be cut at the antimeridian, so a wide box is a wide box. Only a step
// that is far shorter the other way round is taken to cross it.
constexpr double kLongestStepDegrees = 270;

// Appends the vertices between the two.
void follow(const Position& from, const Position& to, double east, scene::Path& path) {
  const double north = to.place.lat.degrees - from.place.lat.degrees;
  const double span = std::abs(east) + std::abs(north);
  if (span < kSurelyShortDegrees) return;
  Position middle = from;
  middle.place = latLon(from.place.lat.degrees + north / 2,
                        std::remainder(from.place.lon.degrees + east / 2, 360));
  if (from.height.datum == to.height.datum)
    middle.height.metres = (from.height.metres + to.height.metres) / 2;
  const glm::dvec3 across = glm::cross(upAt(from.place), upAt(to.place));
  const double stray = std::abs(glm::dot(across, upAt(middle.place))) * kWgs84.equatorialRadius;
  if (span < 90 && stray <= kStrayMetres * glm::length(across) + 1e-6) return;
  follow(from, middle, east / 2, path);
  path.push_back(middle);
  follow(middle, to, east / 2, path);
}

bool isKnown(scene::Time time) {
  // From the year 0 to 9999.
  return time.time_since_epoch().count() > -6.2e10 && time.time_since_epoch().count() < 2.5e11;
}

}  // namespace

scene::Time timeOfVertex(std::string_view text) {
  return scene::timeIn(text).value_or(trimmed(text).empty() ? kNoTime : kUnreadableTime);
}

std::string unreadableTime(std::string_view text) {
  return fmt::format("'{}' cannot be read as a time. Write it as 2025-06-01T09:30:00Z.", text);
}

std::optional<scene::Period> statedPeriod(std::string_view from, std::string_view until,
                                          const std::function<void(const std::string&)>& note) {
  for (const std::string_view text : {from, until}) {
    if (!text.empty() && timeOfVertex(text) == kUnreadableTime) note(unreadableTime(text));
  }
  return periodBetween(from, until);
}

std::optional<scene::Track> trackOf(const Geometry& geometry,
                                    const std::function<void(const std::string&)>& note) {
  const std::vector<scene::Time>& times = geometry.times;
  if (std::ranges::find(times, kUnreadableTime) != times.end())
    note("It has times that cannot be read. Write them as 2025-06-01T09:30:00Z.");
  if (std::ranges::none_of(times, isKnown)) return std::nullopt;
  if (geometry.isMixture() || times.size() != countVertices(geometry.figure.lines)) {
    note("Its times are not one for each vertex, so it is a line rather than a track.");
    return std::nullopt;
  }
  scene::Track track;
  std::size_t changed = 0;
  auto time = times.begin();
  scene::Time last;
  for (const scene::Path& line : geometry.figure.lines) {
    std::vector<scene::Fix>& fixes = track.segments.emplace_back();
    fixes.reserve(line.size());
    if (const auto first = std::find_if(time, times.end(), isKnown); first != times.end())
      last = *first;
    for (const Position& position : line) {
      // One time far ahead would otherwise hold back all that follow it.
      const bool spike =
          fixes.size() + 1 < line.size() && isKnown(time[1]) && time[1] < *time && time[1] > last;
      if (isKnown(*time) && *time >= last && !spike) {
        last = *time;
      } else {
        ++changed;
      }
      fixes.push_back({last, position});
      ++time;
    }
  }
  std::ranges::stable_sort(track.segments, {}, [](const auto& fixes) { return fixes[0].time; });
  const scene::Seconds span = track.segments.back().back().time - track.segments[0][0].time;
  if (changed > times.size() / 2 || (times.size() > 1 && span.count() < 1e-3)) {
    note("Its times are mostly missing or do not advance, so it is a line rather than a track.");
    return std::nullopt;
  }
  if (changed > 0) {
    note(fmt::format("{} of its times are missing or out of order, and repeat the one before.",
                     changed));
  }
  return track;
}

void dropLoneVertices(scene::Figure& figure) {
  const auto isLone = [](const scene::Path& line) { return line.size() == 1; };
  for (const scene::Path& line : figure.lines) {
    if (isLone(line)) figure.points.push_back(line[0]);
  }
  std::erase_if(figure.lines, isLone);
}

void followStraightEdges(scene::Figure& figure) {
  scene::Path followed;
  forEachPath(figure, [&](scene::Path& path, bool closed) {
    followed.clear();
    for (std::size_t i = 0; i < path.size(); ++i) {
      followed.push_back(path[i]);
      if (i == scene::countEdges(path, closed)) break;
      const Position& next = path[(i + 1) % path.size()];
      const double east = next.place.lon.degrees - path[i].place.lon.degrees;
      const bool crosses = std::abs(east) > kLongestStepDegrees && std::abs(east) < 360;
      follow(path[i], next, crosses ? std::remainder(east, 360) : east, followed);
    }
    if (followed.size() != path.size()) path = followed;
  });
}

}  // namespace tellurion
