#include "engine/fetch/geonames.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>

#include "base/text.h"
#include "io/zipped_text.h"

namespace tellurion {
namespace {

constexpr std::uint64_t kPartBytes = 4 << 20;
constexpr std::string_view kAreaMark = "area ";

enum Column {
  kName = 1,
  kOtherNames = 3,
  kLat,
  kLon,
  kClass,
  kCode,
  kPopulation = 14,
  kColumns = 19
};

struct Kind {
  std::string_view code, name;
  double importance;
};
// Feature codes, then the classes that stand for all other codes.
constexpr std::array<Kind, 32> kKinds{{
    {"PCLI", "country", 1},    {"ADM1", "state", 0.8},    {"PPLC", "city", 0.9},
    {"PPLX", "suburb", 0.35},  {"MT", "peak", 0.4},       {"PK", "peak", 0.4},
    {"HLL", "hill", 0.3},      {"VLC", "volcano", 0.45},  {"PASS", "pass", 0.3},
    {"VAL", "valley", 0.3},    {"ISL", "island", 0.4},    {"CAPE", "cape", 0.3},
    {"LK", "lake", 0.35},      {"RSV", "reservoir", 0.3}, {"STM", "river", 0.25},
    {"BAY", "bay", 0.3},       {"GLCR", "glacier", 0.3},  {"FLLS", "waterfall", 0.25},
    {"AIRP", "airport", 0.45}, {"RSTN", "station", 0.3},  {"HSP", "hospital", 0.3},
    {"HUT", "hut", 0.2},       {"PRK", "park", 0.3},      {"A", "district", 0.4},
    {"H", "water", 0.2},       {"L", "area", 0.2},        {"P", "village", 0.4},
    {"R", "road", 0.15},       {"S", "site", 0.1},        {"T", "landform", 0.2},
    {"U", "undersea", 0.1},    {"V", "forest", 0.2},
}};

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<Bounds> areasIn(const std::map<std::string, std::string>& held) {
  std::vector<Bounds> areas;
  for (const auto& [piece, text] : held) {
    if (!piece.starts_with(kAreaMark)) continue;
    Bounds& area = areas.emplace_back();
    std::istringstream(piece.substr(kAreaMark.size())) >> area.west >> area.south >> area.east >>
        area.north;
  }
  return areas;
}

bool holds(const Bounds& outer, const Bounds& inner) {
  const double turn = inner.west < outer.west ? 360 : 0;
  return outer.south <= inner.south && outer.north >= inner.north &&
         (inner.east + turn <= outer.east || outer.east - outer.west >= 360);
}

Result<> join(const SourcePlan& plan, const Spool& spool, const std::filesystem::path& whole) {
  std::ofstream file(whole, std::ios::binary);
  for (const std::string& part : plan.pieces) {
    file << std::ifstream(spool.pieces() / part, std::ios::binary).rdbuf();
  }
  if (file.flush()) return {};
  return fail(ErrorKind::kUnavailable, "{}: cannot be written. Check that the disk has room.",
              whole.string());
}

}  // namespace

std::optional<Place> placeInGeoNames(std::string_view line) {
  const auto columns = split(line, '\t');
  if (columns.size() < kColumns || columns[kName].empty()) return std::nullopt;
  const auto lat = numberIn(columns[kLat]), lon = numberIn(columns[kLon]);
  if (!lat || !lon || std::abs(*lat) > 90 || std::abs(*lon) > 180) return std::nullopt;

  const Kind* kind = std::ranges::find(kKinds, columns[kCode], &Kind::code);
  if (kind == kKinds.end()) kind = std::ranges::find(kKinds, columns[kClass], &Kind::code);
  Place place{.name = std::string(columns[kName]), .kind = "place", .position = latLon(*lat, *lon)};
  if (kind != kKinds.end()) {
    place.kind = kind->name;
    place.importance = kind->importance;
  }
  if (const double people = numberIn(columns[kPopulation]).value_or(0);
      place.kind == "village" && people > 1000) {
    place.kind = people >= 100'000 ? "city" : people >= 4000 ? "town" : "village";
    place.importance = std::min(0.9, 0.15 * std::log10(people));
  }
  for (const std::string_view name : split(columns[kOtherNames], ',')) {
    if (!name.empty() && name != place.name &&
        std::ranges::find(place.otherNames, name) == place.otherNames.end()) {
      place.otherNames.emplace_back(name);
    }
  }
  return place;
}

Result<> planGeoNames(Planner& planner) {
  const Bounds& area = planner.area;
  if (std::ranges::any_of(areasIn(planner.held),
                          [&](const Bounds& box) { return holds(box, area); })) {
    planner.plan.held = 1;
    return {};
  }
  const auto file = planner.open(planner.plan.source.url);
  if (!file) return failure(file);
  const std::uint64_t size = (*file)->size();
  for (std::uint64_t offset = 0; offset < size; offset += kPartBytes) {
    // The dump is made afresh each day. Its size tells one day's parts from another's.
    const std::string part = fmt::format("{}-of-{}", offset, size);
    if (!planner.wants(part)) continue;
    const ByteRange range{offset, std::min(kPartBytes, size - offset)};
    planner.plan.downloads.push_back(
        {range.length, [=, file = *file](const Spool& spool, const std::stop_token&) {
           return file->read(range).and_then([&](const Bytes& in) { return spool.put(part, in); });
         }});
  }
  planner.plan.documents[fmt::format("{}{} {} {} {}", kAreaMark, area.west, area.south, area.east,
                                     area.north)];
  return {};
}

Result<std::vector<Place>> spooledPlaces(const SourcePlan& plan, const Spool& spool,
                                         const Bounds& area,
                                         const std::map<std::string, std::string>& held,
                                         const std::stop_token& stop) {
  const std::filesystem::path zip = spool.scratch("whole.zip");
  if (const auto joined = join(plan, spool, zip); !joined) return failure(joined);

  const std::vector<Bounds> earlier = areasIn(held);
  std::vector<Place> places;
  bool anyPlace = false;
  auto read = forEachZippedLine(zip, stemOf(plan.source.url) + ".txt", [&](std::string_view line) {
    auto place = placeInGeoNames(line);
    anyPlace = anyPlace || place;
    const auto inside = [&](const Bounds& box) { return box.contains(place->position); };
    if (place && inside(area) && std::ranges::none_of(earlier, inside)) {
      places.push_back(std::move(*place));
    }
    return !stop.stop_requested();
  });
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
  if (!read && read.error().kind != ErrorKind::kCorrupt) return failure(read);
  if (!read || !anyPlace) {
    spool.remove();
    return badDownload(plan.source.url, read ? "no places" : read.error().message);
  }
  std::ranges::stable_sort(places, std::greater(), &Place::importance);
  return places;
}

}  // namespace tellurion
