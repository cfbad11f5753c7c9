#include "tiles/built_in_earth.h"

#include "base/system.h"
#include "tiles/earth_file.h"

namespace tellurion {

Result<BuiltInEarth> openBuiltInEarth(const WarningSink& warn) {
  const std::filesystem::path file = dataDirectory() / "earth.sqlite";
  const auto heights = openEarthGrid<float>(file, "heights");
  if (!heights) return failure(heights);
  const auto colours = openEarthGrid<Rgba>(file, "colours");
  if (!colours) return failure(colours);
  const auto sea = openEarthGrid<float>(file, "sea");
  if (!sea) return failure(sea);
  return BuiltInEarth{
      .elevation = {"built-in Earth", "NOAA ETOPO5", tilesOfGrid(*heights, warn)},
      .imagery = {"built-in Earth", "NASA Blue Marble", tilesOfGrid(*colours, warn)},
      .sea = SeaMask(*sea),
      .heights = *heights};
}

}  // namespace tellurion
