#include "places/place_table.h"

#include <cmath>
#include <numeric>

#include "geo/tiling.h"
#include "places/bisection.h"
#include "places/fields.h"

namespace tellurion {
namespace {

constexpr std::size_t kPlacesPerTile = 32;  // The deepest level takes all that are left.
constexpr std::uint32_t kDeepestLevel = 22;
constexpr double kSizeStepsPerDoubling = 8;

std::uint64_t codesIn(std::uint32_t level) {
  return std::uint64_t{1} << 2 * (kMaxLevel - level);
}

// Where a tile starts on the Z-order curve through all three faces.
std::uint64_t codeOf(const TileKey& tile) {
  std::uint64_t code = static_cast<std::uint8_t>(tile.face);
  for (std::uint32_t level = 1; level <= tile.level; ++level) {
    code = code << 2 | tile.ancestorAt(level).quadrant();
  }
  return code * codesIn(tile.level);
}

std::uint64_t codeOf(const Spot& spot) {
  return codeOf(tileAt(spot.position(), kMaxLevel));
}

Spot spotOf(const Place& place, int positionSteps) {
  const auto steps = [&](double degrees) {
    return static_cast<std::int32_t>(std::lround(degrees / kFinestStepDegrees / positionSteps) *
                                     positionSteps);
  };
  return {
      .lat = steps(std::clamp(place.position.lat.degrees, -90.0, 90.0)),
      .lon = steps(std::remainder(place.position.lon.degrees, 360)),
      .rank = static_cast<std::uint8_t>(std::lround(std::clamp(place.importance, 0., 1.) * 250))};
}

struct Slot {
  std::uint64_t code;
  std::uint32_t index, level;
  Spot spot;
};

// `slots` are in the order of the curve. They keep it within each level.
void assignLevels(std::vector<Slot*> slots) {
  for (std::uint32_t level = 0; level < kDeepestLevel && !slots.empty(); ++level) {
    std::vector<Slot*> inTile;
    for (auto next = slots.begin(); next != slots.end();) {
      const auto tileOf = [&](const Slot* slot) { return slot->code / codesIn(level); };
      const auto end = std::ranges::upper_bound(next, slots.end(), tileOf(*next), {}, tileOf);
      inTile.resize(std::min(kPlacesPerTile, static_cast<std::size_t>(end - next)));
      std::partial_sort_copy(next, end, inTile.begin(), inTile.end(), [](Slot* a, Slot* b) {
        return std::tie(b->spot.rank, a->index) < std::tie(a->spot.rank, b->index);
      });
      for (Slot* slot : inTile) slot->level = level;
      next = end;
    }
    std::erase_if(slots, [&](const Slot* slot) { return slot->level == level; });
  }
}

std::vector<Slot> pyramidOf(const std::vector<Place>& places, int positionSteps) {
  std::vector<Slot> slots;
  slots.reserve(places.size());
  for (const Place& place : places) {
    const Spot spot = spotOf(place, positionSteps);
    slots.push_back({codeOf(spot), static_cast<std::uint32_t>(slots.size()), kDeepestLevel, spot});
  }
  std::ranges::stable_sort(slots, {}, &Slot::code);
  std::vector<Slot*> all(slots.size());
  std::iota(all.begin(), all.end(), slots.data());
  assignLevels(std::move(all));
  std::ranges::stable_sort(slots, {}, &Slot::level);
  return slots;
}

void writeSpots(std::span<const Slot> slots, int positionSteps, BlockWriter& file) {
  // A step's low byte is noise, and would spoil the statistics of the rest.
  Column low, high, ranks, regions;
  Spot before;
  for (const Slot& slot : slots) {
    const Spot& spot = slot.spot;
    for (const auto axis : {&Spot::lat, &Spot::lon}) {
      const std::int64_t step = (std::int64_t{spot.*axis} - before.*axis) / positionSteps;
      low.bytes += static_cast<char>(step & 0xff);
      high.addSigned(step >> 8);
    }
    ranks.bytes += static_cast<char>(spot.rank);
    regions.addSigned(std::int64_t{spot.region} - before.region);
    before = spot;
  }
  file.add({&low, &ranks, &high, &regions});
}

void writeDetails(std::span<const Place> places, bool otherNames,
                  std::map<std::string, std::size_t>& kindIds, BlockWriter& file) {
  Column sizes, kinds, counts, names;
  for (const Place& place : places) {
    const double size = std::log2(std::clamp(place.sizeMetres, 1.0, 4e7)) * kSizeStepsPerDoubling;
    sizes.bytes += static_cast<char>(std::lround(size));
    kinds.addNumber(kindIds.try_emplace(place.kind, kindIds.size()).first->second);
    counts.addNumber(otherNames ? place.otherNames.size() : 0);
    names.addText(place.name);
    for (std::size_t i = 0; otherNames && i < place.otherNames.size(); ++i) {
      names.addText(place.otherNames[i]);
    }
  }
  file.add({&sizes, &kinds, &counts, &names});
}

}  // namespace

std::size_t writePlaceTable(std::vector<Place>& places, const PlaceTableOptions& options,
                            RegionTableWriter& regions, BlockWriter& file) {
  std::vector<Slot> slots = pyramidOf(places, options.positionSteps);
  std::vector<Place> ordered;
  ordered.reserve(places.size());
  for (Slot& slot : slots) {
    slot.spot.region = regions.idOf(places[slot.index].region);
    ordered.push_back(std::move(places[slot.index]));
  }
  places = std::move(ordered);

  Column head;
  head.addNumber(places.size());
  head.addNumber(static_cast<std::uint64_t>(options.positionSteps));
  for (std::uint32_t level = 0; level <= kDeepestLevel + 1; ++level) {
    const auto start = std::ranges::lower_bound(slots, level, {}, &Slot::level);
    head.addNumber(static_cast<std::uint64_t>(start - slots.begin()));
  }
  std::map<std::string, std::size_t> kindIds;
  for (std::size_t first = 0; first < slots.size(); first += PlaceTable::kPlacesPerPage) {
    const auto count = std::min<std::size_t>(PlaceTable::kPlacesPerPage, slots.size() - first);
    head.addNumber(slots[first].code);
    writeSpots(std::span(slots).subspan(first, count), options.positionSteps, file);
    writeDetails(std::span(places).subspan(first, count), options.otherNames, kindIds, file);
  }
  std::vector<std::string_view> kinds(kindIds.size());
  for (const auto& [kind, id] : kindIds) kinds[id] = kind;
  for (const std::string_view kind : kinds) head.addText(kind);
  return file.add({&head});
}

PlaceTable::PlaceTable(const BlockFile& file, std::size_t block, const RegionTable& regions)
    : file_(file), regions_(regions) {
  BlockReader head = file.read(block);
  size_ = static_cast<std::uint32_t>(std::min(head.number(), block / 2 * kPlacesPerPage));
  positionSteps_ = static_cast<std::int64_t>(head.number());
  for (std::uint32_t level = 0; level <= kDeepestLevel + 1; ++level) {
    levelStarts_.push_back(std::min(static_cast<std::uint32_t>(head.number()), size_));
  }
  const std::size_t pages = (size_ + kPlacesPerPage - 1) / kPlacesPerPage;
  for (std::size_t page = 0; page < pages; ++page) pageCodes_.push_back(head.number());
  while (head.left() > 0) kinds_.emplace_back(head.text());
  firstBlock_ = block - 2 * pages;
  spots_ = decltype(spots_)(pages);
  details_ = decltype(details_)(pages);
}

std::vector<Spot> PlaceTable::readSpots(std::uint32_t page) const {
  std::vector<Spot> spots(std::min(kPlacesPerPage, size_ - page * kPlacesPerPage));
  BlockReader in = file_.read(firstBlock_ + 2 * std::size_t{page});
  const ByteSpan low = in.bytes(2 * spots.size()), ranks = in.bytes(spots.size());
  if (in.left() == 0) return spots;
  std::int64_t lat = 0, lon = 0, region = 0;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    lat += (in.signedNumber() * 256 + low[2 * i]) * positionSteps_;
    lon += (in.signedNumber() * 256 + low[2 * i + 1]) * positionSteps_;
    spots[i] = {static_cast<std::int32_t>(lat), static_cast<std::int32_t>(lon), 0, ranks[i]};
  }
  for (Spot& spot : spots) spot.region = static_cast<std::uint32_t>(region += in.signedNumber());
  return spots;
}

PlaceTable::Details PlaceTable::readDetails(std::uint32_t page) const {
  const std::size_t count = std::min(kPlacesPerPage, size_ - page * kPlacesPerPage);
  BlockReader in = file_.read(firstBlock_ + 2 * std::size_t{page} + 1);
  const ByteSpan sizes = in.bytes(count);
  Details details{.starts{0}, .sizes{sizes.begin(), sizes.end()}};
  details.sizes.resize(count);
  std::vector<std::size_t> otherNames(count);
  details.kinds.resize(count);
  for (std::uint32_t& kind : details.kinds) kind = static_cast<std::uint32_t>(in.number());
  for (std::size_t& others : otherNames) others = std::min<std::size_t>(in.number(), in.left());
  details.text.reserve(in.left());
  for (const std::size_t others : otherNames) {
    details.text += in.text();
    for (std::size_t i = 0; i < others; ++i) (details.text += '\n') += in.text();
    details.starts.push_back(static_cast<std::uint32_t>(details.text.size()));
  }
  return details;
}

Place PlaceTable::place(std::uint32_t id) const {
  const std::uint32_t page = id / kPlacesPerPage, i = id % kPlacesPerPage;
  const Details& details = details_[page].get([&] { return readDetails(page); });
  const Spot& at = spot(id);
  Place place{.position = at.position(),
              .importance = at.importance(),
              .region = regions_.textOf(at.region)};
  if (details.kinds[i] < kinds_.size()) place.kind = kinds_[details.kinds[i]];
  if (details.sizes[i] > 0) place.sizeMetres = std::exp2(details.sizes[i] / kSizeStepsPerDoubling);
  const char* text = details.text.data();
  const auto names = fieldsOf({text + details.starts[i], text + details.starts[i + 1]}, '\n');
  place.name = names[0];
  place.otherNames.assign(names.begin() + 1, names.end());
  return place;
}

// The first id of the level that lies at or after `code`. It reads one page at most.
std::uint32_t PlaceTable::firstFrom(std::size_t level, std::uint64_t code) const {
  const std::uint32_t first = levelStarts_[level], end = levelStarts_[level + 1];
  const std::uint32_t next =
      firstNotBefore(first / kPlacesPerPage + 1, (end + kPlacesPerPage - 1) / kPlacesPerPage,
                     [&](std::uint32_t page) { return pageCodes_[page] < code; });
  return firstNotBefore(std::max(first, (next - 1) * kPlacesPerPage),
                        std::min(end, next * kPlacesPerPage),
                        [&](std::uint32_t id) { return codeOf(spot(id)) < code; });
}

std::vector<std::uint32_t> PlaceTable::prominentIn(const TileKey& tile, std::size_t limit) const {
  std::vector<std::uint32_t> ids;
  if (tile.level > kMaxLevel) return ids;
  const std::uint64_t start = codeOf(tile), end = start + codesIn(tile.level);
  for (std::uint32_t level = 0; level <= kDeepestLevel && levelStarts_[level] < size_; ++level) {
    const std::uint32_t first = firstFrom(level, start), last = firstFrom(level, end);
    for (std::uint32_t id = first; id < last; ++id) ids.push_back(id);
    // A deeper place yields to a full tile at each level from this tile's down to its own.
    const bool enough = (level + 1 - tile.level) * kPlacesPerTile >= limit;
    if (level >= tile.level && (enough || last - first < kPlacesPerTile)) break;
  }
  const auto kept = ids.begin() + static_cast<std::ptrdiff_t>(std::min(limit, ids.size()));
  std::partial_sort(ids.begin(), kept, ids.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(spot(b).rank, a) < std::tie(spot(a).rank, b);
  });
  ids.erase(kept, ids.end());
  return ids;
}

}  // namespace tellurion
