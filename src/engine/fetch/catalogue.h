// The sources that fetch knows. docs/fetch.md describes the file.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "geo/tile_key.h"

namespace tellurion {

enum class Content : std::uint8_t { kElevation, kImagery, kMap, kPlaces, kSatellites };

// As the catalogue spells it.
std::string_view nameOf(Content content);

enum class SourceType : std::uint8_t {
  kCells,  // A cloud-optimised GeoTIFF for each square degree.
  kTiles,  // An address for each Web Mercator tile.
  kPmtiles,
  kGeoNames,
  kOmm,  // Satellites' elements, by group.
};

struct Source {
  std::string id, title;
  bool byDefault = false;
  Content content = Content::kImagery;
  SourceType type = SourceType::kTiles;

  std::string url, indexUrl, regionalUrl, attributionUrl;
  std::string fallback;  // The source to try for the cells that this one lacks.
  std::string prefixes;  // For opening what was downloaded, such as "terrarium:".
  std::uint32_t tileSize = 256, minZoom = 0, maxZoom = kMaxLevel;
  std::uint32_t usualLevel = kMaxLevel;  // The finest that is fetched unasked.

  std::uint32_t connections = 8;
  bool retries = true;
  std::uint32_t requestsPerDay = 0;  // 0 is no limit.

  std::string licence, credit, terms, note;
};

struct Catalogue {
  const Source* find(std::string_view id) const;

  std::vector<Source> sources;         // Those that go into packs.
  std::vector<Source> elementSources;  // Of satellites' elements.
};

// Where users keep their own sources.
std::filesystem::path userCataloguePath();

// The built-in catalogue, then the user's if there is one, then `files`. Each adds sources and
// changes fields of earlier ones.
[[nodiscard]] Result<Catalogue> loadCatalogue(std::span<const std::string> files = {});

}  // namespace tellurion
