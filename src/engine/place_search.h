// Finding places by name or by coordinates. Any thread may call all of this.
#pragma once

#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "base/result.h"
#include "places/merged.h"

namespace tellurion {

struct World;

// The world's towns, regions, countries and largest natural features. Opening it reads next to
// nothing. `warn` is kept, and hears of damage that shows later.
[[nodiscard]] Result<SharedGazetteer> builtInGazetteer(const WarningSink& warn = {});

// A GeoNames dump, OS Open Names, a CSV, a zip or folder of those, a vector map or a pack. It may
// take seconds. Rows that are left out go to `warn`. `crs` supplies what a file leaves out.
[[nodiscard]] Result<SharedGazetteer> openGazetteer(const std::filesystem::path& path,
                                                    const WarningSink& warn,
                                                    const std::stop_token& stop = {},
                                                    const std::string& crs = {});

// What is named in the world's vector maps and packs; empty if nothing is. It may take seconds.
// Maps on servers are left out. Fails with kCancelled after a stop.
[[nodiscard]] Result<SharedGazetteer> gazetteerOf(const World& world, const WarningSink& warn,
                                                  const std::stop_token& stop = {});

// The built-in places, if asked for, merged with those of each file and then of `world`, which may
// be null.
[[nodiscard]] Result<SharedGazetteer> openGazetteers(bool builtIn,
                                                     std::span<const std::string> files,
                                                     const World* world, const WarningSink& warn,
                                                     const std::string& crs = {});

struct FoundPlace {
  Place place;             // For coordinates: the kind "position", named in decimal degrees.
  double rangeMetres = 0;  // A fitting distance to view it from.
  bool guess = false;      // It matches only if the text has a typo.
};

FoundPlace foundAt(LatLon position);
FoundPlace foundAs(PlaceMatch match);

// Whether the text is meant as coordinates, even if it is faulty or unfinished.
bool isShapedLikeCoordinates(std::string_view text);

// The best first. Text that parsePosition reads gives that position first. Fails only if nothing
// is found and the text has the shape of coordinates: the error then says what is wrong with them.
[[nodiscard]] Result<std::vector<FoundPlace>> findPlaces(const Gazetteer& gazetteer,
                                                         const PlaceQuery& query);

// "Newport, Wales, United Kingdom", which a search finds again.
std::string descriptionOf(const Place& place);

}  // namespace tellurion
