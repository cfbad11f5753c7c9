#include "engine/place_search.h"

#include <algorithm>

#include "base/system.h"
#include "engine/position_text.h"
#include "engine/search/place_lists.h"
#include "engine/world.h"
#include "geo/grid_references.h"
#include "geo/positions.h"
#include "io/pack/pack_file.h"
#include "io/pack/pack_sources.h"
#include "places/kinds.h"
#include "places/nearby_towns.h"

namespace tellurion {
namespace {

constexpr double kRangeOfPosition = 3000;

// The places of each map, and of each layer of a pack.
Result<std::vector<std::vector<Place>>> listsIn(const World& world, const WarningSink& warn,
                                                const std::stop_token& stop) {
  std::vector<std::vector<Place>> lists;
  for (const std::filesystem::path& path : world.paths) {
    if (!isPackFile(path)) continue;
    const auto pack = PackFile::open(path);
    if (!pack) return failure(pack);
    for (const PackLayer& layer : (*pack)->layers()) {
      if (layer.places == 0 || stop.stop_requested()) continue;
      auto places = (*pack)->places(layer);
      if (!places) return failure(places);
      // A list's towns lie less exactly than a street map's.
      lists.insert(layer.kind == PackKind::kPlaces ? lists.begin() : lists.end(),
                   std::move(*places));
    }
  }
  for (const OpenedLayer& layer : world.opened) {
    if (layer.vectors && !layer.distant && layer.summary.format != kPackFormatName) {
      lists.push_back(placesIn(*layer.vectors, warn, stop));
    }
  }
  return lists;
}

Result<SharedGazetteer> gazetteerOf(std::vector<std::vector<Place>> lists,
                                    const std::stop_token& stop) {
  std::erase_if(lists, [](const std::vector<Place>& places) { return places.empty(); });
  if (lists.empty() && !stop.stop_requested()) return mergedGazetteer({});
  const auto towns = builtInGazetteer();
  if (!towns) return failure(towns);
  const auto codes = builtInRegionCodes();
  if (!codes) return failure(codes);
  std::vector<SharedGazetteer> parts;
  for (std::vector<Place>& places : lists) {
    if (stop.stop_requested()) break;
    nameNearbyTowns(places, **towns, stop);
    parts.push_back(indexedPlaces(std::move(places), codes->aliases));
  }
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
  return mergedGazetteer(std::move(parts));
}

}  // namespace

Result<SharedGazetteer> builtInGazetteer(const WarningSink& warn) {
  return openPlaceIndex(dataDirectory() / "places.index", warn, {"Names: GeoNames"});
}

Result<SharedGazetteer> openGazetteers(bool builtIn, std::span<const std::string> files,
                                       const World* world, const WarningSink& warn,
                                       const std::string& crs) {
  std::vector<SharedGazetteer> parts;
  const auto keep = [&](SharedGazetteer part) { parts.push_back(std::move(part)); };
  Result<> opened;
  if (builtIn && (world == nullptr || world->body.isEarth()))
    opened = builtInGazetteer(warn).map(keep);
  for (const std::string& file : files) {
    if (opened) opened = openGazetteer(file, warn, {}, crs).map(keep);
  }
  if (opened && world != nullptr) opened = gazetteerOf(*world, warn).map(keep);
  return opened.map([&] { return mergedGazetteer(parts); });
}

Result<SharedGazetteer> openGazetteer(const std::filesystem::path& path, const WarningSink& warn,
                                      const std::stop_token& stop, const std::string& crs) {
  auto listed = readPlaceList(path, crs, warn, stop);
  if (!listed) return failure(listed);
  std::vector<std::vector<Place>> lists;
  if (*listed) {
    lists.push_back(std::move(**listed));
  } else {
    // An absolute path is never taken for a prefix or a URL.
    const std::string input = std::filesystem::absolute(path).string();
    auto mapped = openWorld({&input, 1}, {.crs = crs, .builtInEarth = false}, warn)
                      .and_then([&](const World& world) { return listsIn(world, warn, stop); });
    if (!mapped) return failure(mapped);
    lists = std::move(*mapped);
  }
  if (std::ranges::all_of(lists, &std::vector<Place>::empty) && !stop.stop_requested()) {
    return fail(ErrorKind::kInvalid,
                "{}: it names no places. Give a GeoNames dump, OS Open Names, a CSV with name, lat "
                "and lon, a vector map or a pack.",
                path.string());
  }
  return gazetteerOf(std::move(lists), stop);
}

Result<SharedGazetteer> gazetteerOf(const World& world, const WarningSink& warn,
                                    const std::stop_token& stop) {
  return listsIn(world, warn, stop).and_then([&](std::vector<std::vector<Place>> lists) {
    return gazetteerOf(std::move(lists), stop);
  });
}

FoundPlace foundAt(LatLon position) {
  const std::string name = positionText(position, PositionForm::kDecimal).value_or("");
  return {{.name = name, .kind = "position", .position = position}, kRangeOfPosition};
}

FoundPlace foundAs(PlaceMatch match) {
  const double range = std::clamp(2.2 * sizeMetresOf(match.place), 600.0, 1.5e7);
  return {std::move(match.place), range, match.fit == NameFit::kGuess};
}

bool isShapedLikeCoordinates(std::string_view text) {
  const auto isInName = [](char c) {
    return ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) &&
           std::string_view("NSEWnsewd").find(c) == std::string_view::npos;
  };
  return parseGridReference(text) || (text.find_first_of("0123456789") != std::string_view::npos &&
                                      std::ranges::none_of(text, isInName));
}

Result<std::vector<FoundPlace>> findPlaces(const Gazetteer& gazetteer, const PlaceQuery& query) {
  const Result<LatLon> position = parsePosition(query.text);
  const bool coordinates = position || isShapedLikeCoordinates(query.text);
  std::vector<FoundPlace> found;
  if (position) found.push_back(foundAt(*position));
  // A postcode or a road's number may look like coordinates.
  const NameFit worst = position      ? NameFit::kWhole
                        : coordinates ? NameFit::kStart
                                      : NameFit::kGuess;
  for (PlaceMatch& match : gazetteer.search(query)) {
    if (match.fit >= worst) found.push_back(foundAs(std::move(match)));
  }
  if (found.empty() && coordinates) return failure(position);
  found.resize(std::min(found.size(), query.limit));
  return found;
}

std::string descriptionOf(const Place& place) {
  if (place.region.starts_with(place.name + ", ")) return place.region;
  return place.region.empty() ? place.name : place.name + ", " + place.region;
}

}  // namespace tellurion
