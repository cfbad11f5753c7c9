#include "vector/osm_map.h"

#include <algorithm>

#include "vector/clipping.h"
#include "vector/coastline.h"
#include "vector/schema.h"

namespace tellurion {
namespace {

struct Tags {
  std::string_view operator[](std::string_view key) const {
    const auto found = std::ranges::find(all, key, &TextTag::first);
    return found == all.end() ? std::string_view() : found->second;
  }
  bool has(std::string_view key) const { return !(*this)[key].empty() && (*this)[key] != "no"; }

  std::span<const TextTag> all;
};

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

struct Sorting {
  std::string_view layer, kind;
  int firstZoom = 0;
};

int firstZoomOf(Theme way) {
  switch (way) {
    case Theme::kMotorway:
    case Theme::kTrunk:
      return 4;
    case Theme::kPrimary:
    case Theme::kRailway:
      return 7;
    case Theme::kSecondary:
    case Theme::kTertiary:
    case Theme::kRunway:
    case Theme::kFerry:
      return 9;
    case Theme::kStreet:
    case Theme::kCableway:
    case Theme::kTaxiway:
      return 12;
    default:
      return 13;
  }
}

std::optional<Sorting> lineSorting(const Tags& tags) {
  const std::string_view lift = tags["aerialway"];
  const bool isLift = !lift.empty() && !isOneOf(lift, {"station", "goods", "proposed"});
  for (const std::string_view kind :
       {tags["highway"], tags["railway"], tags["aeroway"], tags["route"], tags["man_made"],
        std::string_view(isLift ? "aerialway" : "")}) {
    if (const std::optional<Theme> way = wayTheme(kind)) {
      return Sorting{"roads", kind, firstZoomOf(*way)};
    }
  }
  const std::string_view waterway = tags["waterway"];
  if (isOneOf(waterway, {"river", "canal"})) return Sorting{"water", waterway, 8};
  if (isOneOf(waterway, {"stream", "ditch", "drain"})) return Sorting{"water", waterway, 12};
  return std::nullopt;
}

std::optional<Sorting> areaSorting(const Tags& tags) {
  if (tags.has("building")) return Sorting{"buildings", "building", 13};
  if (tags["natural"] == "water" || isOneOf(tags["landuse"], {"reservoir", "basin"}) ||
      isOneOf(tags["waterway"], {"riverbank", "dock"}) || tags["leisure"] == "swimming_pool") {
    return Sorting{"water", "water"};
  }
  for (const std::string_view key :
       {"natural", "landuse", "leisure", "amenity", "aeroway", "tourism", "boundary", "man_made"}) {
    if (landTheme(tags[key])) return Sorting{"landuse", tags[key], 6};
  }
  if (tags.has("highway") && tags["area"] == "yes") return Sorting{"landuse", "pedestrian", 13};
  return std::nullopt;
}

std::string_view borderKind(const Tags& tags) {
  if (tags["boundary"] != "administrative") return {};
  const std::string_view level = tags["admin_level"];
  return level == "2" ? "country" : isOneOf(level, {"3", "4"}) ? "region" : "";
}

// With what a search wants to know of the thing.
std::vector<TextTag> namesOf(const Tags& tags, bool withKind) {
  std::vector<TextTag> names;
  if (tags["name"].empty()) return names;
  for (const TextTag& tag : tags.all) {
    if (isNameKey(tag.first) || isOneOf(tag.first, {"name", "population", "ele"})) {
      names.push_back(tag);
    }
  }
  if (!withKind) return names;
  for (const std::string_view key :
       {"place", "water", "natural", "aeroway", "railway", "amenity", "tourism", "historic", "shop",
        "leisure", "aerialway", "highway", "man_made", "office", "landuse", "boundary",
        "building"}) {
    if (!tags.has(key)) continue;
    names.emplace_back("kind", tags[key] == "yes" ? key : tags[key]);
    break;
  }
  return names;
}

std::vector<Path> asLines(Shape shape, std::vector<Path> paths) {
  if (shape == Shape::kArea) {
    for (Path& ring : paths) ring.push_back(ring.front());
  }
  return paths;
}

}  // namespace

void OsmMap::add(Shape shape, std::vector<Path> paths, std::span<const TextTag> all) {
  const Tags tags{all};
  const auto put = [&](const Sorting& sorting, Shape as, std::vector<Path> outline,
                       std::span<const TextTag> names) {
    std::vector<TextTag> looks;
    if (!sorting.kind.empty()) looks.emplace_back("kind", sorting.kind);
    if (as == Shape::kLines) {
      if (tags.has("bridge")) looks.emplace_back("is_bridge", "true");
      if (tags.has("tunnel")) looks.emplace_back("is_tunnel", "true");
      if (tags.has("service")) looks.emplace_back("service", tags["service"]);
      if (sorting.kind.ends_with("_link")) looks.emplace_back("is_link", "true");
    }
    std::vector<Path> inside;
    for (Path& path : outline) clip(as, std::move(path), box_.value_or(kWholeWorld), inside);
    for (const Path& path : inside) seen_.add(Envelope::around(path));
    features_.add(sorting.layer, as, inside, looks, names, sorting.firstZoom);
  };
  if (paths.empty()) return;
  if (shape != Shape::kPoints && !borderKind(tags).empty()) {
    put({"boundaries", borderKind(tags)}, Shape::kLines, asLines(shape, paths), {});
  }
  if (shape != Shape::kPoints && tags["natural"] == "coastline") {
    for (Path& coast : asLines(shape, paths)) {
      // An island's ring has been turned to run clockwise, like any area's.
      if (shape == Shape::kArea) std::ranges::reverse(coast);
      coasts_.push_back(std::move(coast));
    }
  }
  const std::optional<Sorting> area = shape == Shape::kArea ? areaSorting(tags) : std::nullopt;
  const std::optional<Sorting> line = shape == Shape::kPoints ? std::nullopt : lineSorting(tags);
  if (area) {
    put(*area, shape, std::move(paths), namesOf(tags, true));
  } else if (line) {
    put(*line, Shape::kLines, asLines(shape, std::move(paths)), namesOf(tags, false));
  } else if (const auto names = namesOf(tags, true); !names.empty() && shape != Shape::kLines) {
    const Vertex middle = shape == Shape::kArea ? Vertex(insideOf(paths)) : paths[0][0];
    put({kNamesLayer}, Shape::kPoints, {{middle}}, names);
  }
}

FeatureSet OsmMap::finish() && {
  if (!box_) {
    for (const Path& coast : coasts_) seen_.add(Envelope::around(coast));
  }
  if (features_.features.empty() && coasts_.empty()) return {};
  Envelope box = box_.value_or(seen_);
  box.high = glm::max(box.high, box.low + 1);
  const std::array<TextTag, 1> ocean{{{"kind", "ocean"}}};
  features_.add("water", Shape::kArea, seaOf(std::move(coasts_), box), ocean, {});
  features_.add(kExtractLayer, Shape::kArea, std::array{box.ring()}, {}, {});
  return std::move(features_);
}

}  // namespace tellurion
