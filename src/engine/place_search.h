// Finding places by name or by coordinates. Any thread may call all of this.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "base/result.h"
#include "places/gazetteer.h"

namespace tellurion {

struct World;

using SharedGazetteer = std::shared_ptr<const Gazetteer>;

// The world's towns, regions and countries. Opening it reads next to nothing.
[[nodiscard]] Result<SharedGazetteer> builtInGazetteer();

// A GeoNames dump, OS Open Names, a CSV, a vector map or a pack. It may take seconds. Rows that are
// left out go to `warn`.
[[nodiscard]] Result<SharedGazetteer> openGazetteer(const std::filesystem::path& path,
                                                    const WarningSink& warn,
                                                    const std::stop_token& stop = {});

// What is named in the world's vector maps and packs; empty if nothing is. It may take seconds.
// Maps on servers are left out. Fails with kCancelled after a stop.
[[nodiscard]] Result<SharedGazetteer> gazetteerOf(const World& world, const WarningSink& warn,
                                                  const std::stop_token& stop = {});

// Cheap. A place that several have is listed once, at the position that the last gives, so put the
// built-in one first. Null ones are passed over.
SharedGazetteer mergedGazetteer(std::vector<SharedGazetteer> parts);

struct FoundPlace {
  Place place;             // For coordinates: the kind "position", named in decimal degrees.
  double rangeMetres = 0;  // A fitting distance to view it from.
  bool guess = false;      // It matches only if the text has a typo.
};

// The best first. Text that parsePosition reads gives that position first. Fails only if nothing
// is found and the text has the shape of coordinates: the error then says what is wrong with them.
[[nodiscard]] Result<std::vector<FoundPlace>> findPlaces(const Gazetteer& gazetteer,
                                                         const PlaceQuery& query);

}  // namespace tellurion
