// The inputs, and the answers that need no GPU.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "tellurion/tile_source.h"

namespace tellurion::api {

struct WorldSetup {
  // As the command line takes them: rasters, packs, vector files and scenes, with any prefixes.
  std::vector<std::string> inputs;
  // no-base, body, crs, vertical-unit, datum, and those for every input, such as opacity.
  Options options;
  std::vector<std::shared_ptr<const ImagerySource>> imagery;      // Over the inputs, in this order.
  std::vector<std::shared_ptr<const ElevationSource>> elevation;  // Stacked as inputs are.
  WarningHandler warn;  // By default warnings go to the standard error.
};

struct LayerInfo {
  std::string name, kind;  // The kind is spelt as its prefix, such as "elevation".
  Bounds bounds;
  double resolution = 0;
};

struct Place {
  LatLon position;
  std::string name;  // Empty if the text held coordinates.
};

// One entry for each place. Where the ground is unknown the numbers are NaN and the source is -1.
struct Heights {
  std::vector<double> msl, hae;  // Of the floor, where there is sea.
  std::vector<double> resolution;
  std::vector<std::int32_t> source;  // An index into `sourceNames`.
  std::vector<std::string> sourceNames;
};

enum class Visibility : std::uint8_t { kHidden = 0, kVisible = 1, kUnknown = 255 };

struct SightLine {
  Visibility visibility = Visibility::kUnknown;
  double distance = 0;   // Along the ellipsoid.
  double clearance = 0;  // Vertical, over known ground. Negative if it is hidden.
  std::optional<LatLon> firstObstruction;
};

struct Viewshed {
  static constexpr std::uint16_t kUnknown = 65535;  // Or out of range.

  Raster<std::uint16_t> seenBy;  // How many of the sites see each cell.
  std::string crs;               // WKT, or a code such as EPSG:3857.
  // As GDAL's. Nothing if the DEM is placed by control points.
  std::optional<std::array<double, 6>> geotransform;
  double visibleSquareMetres = 0, hiddenSquareMetres = 0;
};

struct Hit {
  Ecef point;
  LatLon place;
  double msl = 0, hae = 0;
  double distance = 0;  // From the ray's origin.
  bool known = true;    // False if a void may hide an earlier hit, or was filled in to draw this.
};

// Opened inputs. Copies share them, and any number of threads may call it at once. Its answers come
// from the sources' own cells, and never depend on a view.
class TELLURION_API World {
 public:
  // With no inputs it is the built-in Earth.
  explicit World(std::vector<std::string> inputs = {}, Options options = {});
  static World open(const WorldSetup& setup);

  std::vector<LayerInfo> layers() const;

  // Coordinates in any form that the command line takes, or the name of a place.
  Place find(std::string_view text) const;

  // A height above the ground counts from the sea's level where there is sea.
  Ecef toEcef(const Position& position) const;
  Position toPosition(const Ecef& point, Datum datum) const;

  Heights heights(std::span<const LatLon> places) const;

  // Options: refraction, use-base and resolution. It throws if the observer is outside the data, on
  // a void or under the ground.
  SightLine sightLine(const Position& from, const Position& to, const Options& options = {}) const;
  // Pair by pair, or from one observer to every target, on all processors unless the option threads
  // says otherwise. A line whose observer would make sightLine throw is kUnknown, with NaN
  // clearance.
  std::vector<SightLine> sightLines(std::span<const Position> from, std::span<const Position> to,
                                    const Options& options = {}) const;

  // Options: radius, inner-radius, bearing, sweep, min-elevation, max-elevation, target-height,
  // snap, refraction, use-base, resolution and threads. With one DEM it lies on that DEM's grid.
  Viewshed viewshed(std::span<const Position> sites, const Options& options = {}) const;

  // Where a straight ray first meets the ground or the sea. From under the ground that is at once.
  std::optional<Hit> cast(const Ray& ray) const;
  std::vector<std::optional<Hit>> cast(std::span<const Ray> rays) const;

 private:
  friend struct impl::Access;
  explicit World(std::shared_ptr<const impl::OpenWorld> state) : state_(std::move(state)) {}

  std::shared_ptr<const impl::OpenWorld> state_;
};

}  // namespace tellurion::api
