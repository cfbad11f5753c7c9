// Users' rasters, as grids.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "geo/ellipsoid.h"
#include "geo/geoid.h"
#include "io/grid_mapping.h"
#include "io/raster_settings.h"
#include "io/remote_raster.h"
#include "tiles/grid.h"

namespace tellurion {

enum class LayerKind { kElevation, kImagery };

// One other than the Earth.
struct RasterBody {
  std::string name;
  Ellipsoid ellipsoid;
};

struct RasterOptions {
  std::optional<LayerKind> kind;  // Detected if absent.

  // These three supply what a file leaves out.
  std::string crs;
  std::optional<double> metresPerVerticalUnit;
  std::optional<Datum> datum;

  Geoid geoid;  // Brings ellipsoidal heights to sea level.

  RasterSettings settings;
  bool raw = false;                    // The files have no header, whatever their names.
  std::optional<RemoteRaster> remote;  // What the one input stands for.
  // All will be read, once and in order, so little is cached, and no damaged file is left out.
  bool bulk = false;

  std::optional<RasterBody> body;  // Of files that do not say. Nothing for the Earth.
  bool bodyIsForced = false;       // And of those that do.
  // The body that a coordinate system with these names and this figure is for. May be null.
  std::function<std::optional<RasterBody>(std::string_view names, const Ellipsoid&)> identify;
};

struct SpotHeight {
  LatLon place;
  MslHeight height;
};

// One file, or neighbouring files on one grid.
struct RasterLayer {
  std::string name, format, crs, credit;
  std::vector<Window> files;  // Where each lies in the grid.
  // One of these two is set.
  std::shared_ptr<const Grid<float>> heights;
  std::shared_ptr<const Grid<Rgba>> colours;
  // Where nothing states the unit and metres were assumed: heights by which to check that.
  std::vector<SpotHeight> assumedMetres;
  GridMapping mapping;
  glm::ivec2 blockSize{kTileSize};  // The cells that a file decodes at once.
  std::string body;                 // Empty if the file does not say.
};

struct RasterSet {
  std::vector<RasterLayer> layers;           // Later imagery lies over earlier.
  std::vector<std::filesystem::path> files;  // All that are read, sidecars included.
};

// Opens rasters, zips of them and folders of either. Only `remote` uses the network.
// `warn` is kept: it hears of files left out of a folder, and later of damage met while reducing.
[[nodiscard]] Result<RasterSet> openRasters(std::span<const std::string> inputs,
                                            const RasterOptions& options, const WarningSink& warn);

}  // namespace tellurion
