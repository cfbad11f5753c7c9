#include "engine/fetch/geonames.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/text.h"
#include "io/zipped_text.h"

namespace tellurion {
namespace {

constexpr std::uint64_t kPartBytes = 4 << 20;
constexpr std::string_view kAreaMark = "area ";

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
