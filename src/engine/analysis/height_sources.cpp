#include "engine/analysis/height_sources.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <bit>

#include "astro/solar_system.h"
#include "base/system.h"
#include "engine/area.h"
#include "engine/body_crs.h"
#include "engine/body_ground.h"
#include "engine/invented_worlds.h"
#include "geo/geodesic.h"
#include "geo/map_grids.h"
#include "geo/tiling.h"
#include "tiles/earth_file.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kDeepestLevel = 21;  // Its columns can still be counted in an int.
constexpr std::size_t kMostTilesAsked = 4096;

// One level of Web Mercator tiles.
class MercatorGrid final : public HeightField {
 public:
  MercatorGrid(std::shared_ptr<const TileSource<float>> tiles, std::uint32_t level)
      : tiles_(std::move(tiles)),
        level_(level),
        layout_{kTileSize << level, kTileSize << level, tiles_->extent(),
                std::ldexp(texelMetres({}), -static_cast<int>(level)) *
                    std::cos(tiles_->bounds().centre().lat.radians()),
                true} {}

  const GridLayout& layout() const override { return layout_; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) {
      return uvInTile({}, place) * static_cast<double>(layout_.width);
    });
  }

  Result<GridWindow<float>> read(Window window, int reduction, Fidelity,
                                 const std::stop_token& stop) const override {
    Raster<float> cells(window.width, window.height, kVoidHeight);
    if (reduction > static_cast<int>(level_)) return GridWindow<float>{std::move(cells)};
    for (int y = window.y / kTileSize; y * kTileSize < window.y + window.height; ++y) {
      for (int x = window.x / kTileSize; x * kTileSize < window.x + window.width; ++x) {
        const Window within{window.x - x * kTileSize, window.y - y * kTileSize, window.width,
                            window.height};
        const TileKey key{level_ - reduction, static_cast<std::uint32_t>(x),
                          static_cast<std::uint32_t>(y)};
        const Patch<float> patch =
            tiles_->read(key, common(within, tileArea(0)), Fidelity::kExact, stop);
        if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
        if (patch.texels.empty()) continue;
        const Window part = common(patch.area, common(within, tileArea(0)));
        copyPixels(patch.texels,
                   {part.x - patch.area.x, part.y - patch.area.y, part.width, part.height}, cells,
                   part.x - within.x, part.y - within.y);
      }
    }
    std::ranges::replace(cells.pixels, kOutsideHeight, kVoidHeight);
    return GridWindow<float>{std::move(cells)};
  }

 private:
  std::shared_ptr<const TileSource<float>> tiles_;
  std::uint32_t level_;
  GridLayout layout_;
};

class EmptyUtmGrid final : public HeightField {
 public:
  EmptyUtmGrid(UtmZone zone, double cellMetres)
      : zone_(zone), layout_{1 << 20, 1 << 20, {}, cellMetres} {}

  const GridLayout& layout() const override { return layout_; }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) {
      const GridPoint point = toUtm(place, zone_);
      return glm::dvec2(point.easting, -point.northing) / layout_.cellMetres;
    });
  }
  Result<GridWindow<float>> read(Window window, int, Fidelity,
                                 const std::stop_token&) const override {
    return GridWindow<float>{{window.width, window.height, kVoidHeight}};
  }

 private:
  UtmZone zone_;
  GridLayout layout_;
};

class EmptyPlaneGrid final : public HeightField {
 public:
  EmptyPlaneGrid(LatLon middle, double cellMetres, const Ellipsoid& on)
      : on_(on),
        origin_(on.toEcef({middle})),
        axes_(ecefFromLocal(middle)),
        layout_{1 << 20, 1 << 20, {}, cellMetres} {}

  const GridLayout& layout() const override { return layout_; }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) {
      const glm::dvec3 point = (on_.toEcef({place}) - origin_) * axes_;
      return glm::dot(upAt(place), axes_[2]) > 0
                 ? glm::dvec2(point.x, -point.y) / layout_.cellMetres
                 : glm::dvec2(NAN);
    });
  }
  Result<GridWindow<float>> read(Window window, int, Fidelity,
                                 const std::stop_token&) const override {
    return GridWindow<float>{{window.width, window.height, kVoidHeight}};
  }

 private:
  Ellipsoid on_;
  Ecef origin_;
  glm::dmat3 axes_;
  GridLayout layout_;
};

// A grid of another body, whose layout states its cells in true metres.
class TrueSizeGrid final : public HeightField {
 public:
  TrueSizeGrid(std::shared_ptr<const HeightField> grid, double cellMetres)
      : grid_(std::move(grid)), layout_(grid_->layout()) {
    layout_.cellMetres = cellMetres;
  }

  const GridLayout& layout() const override { return layout_; }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    grid_->locate(places, cells);
  }
  Result<GridWindow<float>> read(Window window, int reduction, Fidelity fidelity,
                                 const std::stop_token& stop) const override {
    return grid_->read(window, reduction, fidelity, stop);
  }

 private:
  std::shared_ptr<const HeightField> grid_;
  GridLayout layout_;
};

// A box of degrees around a tilted grid or a disc has empty corners, so the grid itself is asked.
// It errs on the side of touching.
bool touches(const HeightField& grid, const Disc& disc, const Ellipsoid& on) {
  const GridLayout& layout = grid.layout();
  if (!layout.bounds.intersects(areaAround(disc.centre, disc.metres, on))) return false;
  const std::array places{disc.centre, destination(disc.centre, {1, Degrees(90)}, on),
                          destination(disc.centre, {1, Degrees(0)}, on)};
  std::array<glm::dvec2, 3> cells{};
  grid.locate(places, cells);
  const glm::dvec2 nearest =
      glm::clamp(cells[0], glm::dvec2(0), glm::dvec2(layout.width, layout.height));
  const double metres = glm::length(
      glm::inverse(glm::dmat2(cells[1] - cells[0], cells[2] - cells[0])) * (nearest - cells[0]));
  const double bending =
      disc.metres / (3e6 * sizeAgainstEarth(on) * std::cos(disc.centre.lat.radians()));
  return layout.wrapsAround || bending > 0.2 || !(metres > disc.metres * (1.001 + bending));
}

struct Levels {
  std::uint32_t finest, coarsest;
};

// Of the tiles that show within the discs. Past some thousands, the rest are taken to be alike.
std::optional<Levels> levelsWithin(const OpenedLayer& layer, std::span<const Disc> discs,
                                   const Ellipsoid& on) {
  const auto sizeLevels = static_cast<std::uint32_t>(
      std::countr_zero(static_cast<unsigned>(std::max(layer.summary.width / kTileSize, 1))));
  const LevelRange zooms = layer.summary.zooms.value_or(LevelRange());
  const std::uint32_t deepest = std::min(zooms.last + sizeLevels, kDeepestLevel);
  std::vector<Bounds> areas;
  for (const Disc& disc : discs) areas.push_back(areaAround(disc.centre, disc.metres, on));
  std::optional<Levels> levels;
  std::uint32_t coarsest = deepest;
  std::vector<TileKey> keys{TileKey{}};
  for (std::uint32_t level = 1; level <= deepest && !keys.empty(); ++level) {
    std::vector<TileKey> children;
    for (const TileKey& key : keys) {
      for (std::uint32_t i = 0; i < 4 && children.size() < kMostTilesAsked; ++i) {
        const TileKey child{level, 2 * key.x + i % 2, 2 * key.y + i / 2};
        const Bounds box = boundsOf(child);
        if (std::ranges::none_of(areas, [&](const Bounds& area) { return area.intersects(box); }))
          continue;
        if (layer.elevation->refines(child)) {
          children.push_back(child);
        } else if (level > zooms.first + sizeLevels) {
          coarsest = std::min(coarsest, level - 1);
        }
      }
    }
    keys = std::move(children);
    if (!keys.empty() && level >= zooms.first) levels = {level, level};
  }
  if (!levels && zooms.first == 0) levels = {0, 0};
  if (levels) levels->coarsest = std::min(levels->finest, coarsest);
  return levels;
}

std::optional<HeightSource> sourceOf(const OpenedLayer& layer, std::span<const Disc> discs,
                                     const Body& body) {
  const Ellipsoid& on = body.ellipsoid;
  HeightSource source{.name = layer.summary.name,
                      .credit = layer.summary.credit,
                      .bounds = layer.elevation->extent(),
                      .tiles = layer.elevation};
  if (layer.grid) {
    source.grid = layer.grid->heights;
    if (std::ranges::none_of(discs,
                             [&](const Disc& disc) { return touches(*source.grid, disc, on); }))
      return std::nullopt;
    source.mapping = layer.grid->mapping;
    source.files = layer.grid->files;
    source.inStrips = layer.blockSize.x > 1024;
    source.coarsestMetres = source.grid->layout().cellMetres;
    return source;
  }
  const std::optional<Levels> levels = levelsWithin(layer, discs, on);
  if (!levels) return std::nullopt;
  source.grid = std::make_shared<MercatorGrid>(layer.elevation, levels->finest);
  const double half = std::numbers::pi * on.equatorialRadius;
  const double cell = 2 * half / source.grid->layout().width;
  source.mapping = {mercatorCrsOf(body), Affine{-half, cell, 0, half, 0, -cell}};
  source.coarsestMetres = std::ldexp(source.grid->layout().cellMetres,
                                     static_cast<int>(levels->finest - levels->coarsest));
  return source;
}

Result<HeightSource> builtInSource() {
  static const auto kGrid = openEarthGrid<float>(dataDirectory() / "earth.sqlite", "heights");
  if (!kGrid) return failure(kGrid);
  const GridLayout& layout = (*kGrid)->layout();
  const LatLon origin;
  glm::dvec2 cell;
  (*kGrid)->locate({&origin, 1}, {&cell, 1});
  const double step = 360.0 / layout.width;
  return HeightSource{
      .name = "built-in Earth",
      .credit = "NOAA ETOPO5",
      .grid = *kGrid,
      .mapping = {"EPSG:4326", Affine{-cell.x * step, step, 0, cell.y * step, 0, -step}},
      .coarsestMetres = layout.cellMetres};
}

// Procedural ground, or else the smooth ellipsoid.
Result<HeightSource> baseSourceOf(const World& world, std::span<const Disc> discs) {
  const auto body =
      systemOf(world).and_then([&](const auto& system) { return system->find(world.body.name); });
  if (!body) return failure(body);
  const std::string name = "built-in " + world.body.name;
  const auto tiles = baseHeightsOf(**body);
  // Some thousands of cells across the widest disc, however fine the ground can be made.
  constexpr double kCellsAcross = 4096;
  const double widest = std::ranges::max(discs, {}, &Disc::metres).metres;
  const double cosine = std::max(std::cos(discs.front().centre.lat.radians()), 0.05);
  const double rootCell = texelMetres({}) * sizeAgainstEarth(world.body.ellipsoid) * cosine;
  const auto level = static_cast<std::uint32_t>(std::clamp<double>(
      std::log2(rootCell / std::max(2 * widest / kCellsAcross, 1.0)), 0, kDeepestLevel));
  const auto grid = std::make_shared<MercatorGrid>(tiles, level);
  const double half = std::numbers::pi * world.body.ellipsoid.equatorialRadius;
  const double cell = 2 * half / grid->layout().width;
  const double metres = std::ldexp(rootCell, -static_cast<int>(level));
  return HeightSource{
      .name = name,
      .grid = std::make_shared<TrueSizeGrid>(grid, metres),
      .mapping = {mercatorCrsOf(world.body), Affine{-half, cell, 0, half, 0, -cell}},
      .coarsestMetres = metres};
}

}  // namespace

bool HeightSource::covers(LatLon place) const {
  if (!tiles) return true;
  if (files.empty()) {
    const auto sample = tiles->sample(place);
    return !sample || sample->nearest != kOutsideHeight;
  }
  glm::dvec2 cell;
  grid->locate({&place, 1}, {&cell, 1});
  // The surface ends at the outermost centres.
  const glm::dvec2 size(grid->layout().width, grid->layout().height);
  if (glm::clamp(cell, glm::dvec2(0.5), size - 0.5) != cell) return false;
  return std::ranges::any_of(files, [&](const Window& file) {
    return common(file, {static_cast<int>(cell.x), static_cast<int>(cell.y), 1, 1}).width > 0;
  });
}

Result<std::vector<HeightSource>> sourcesTouching(const World& world, std::span<const Disc> discs,
                                                  bool builtInEarth) {
  std::vector<HeightSource> sources;
  for (const OpenedLayer& layer : world.opened) {
    if (!layer.elevation) continue;
    std::optional<HeightSource> source = sourceOf(layer, discs, world.body);
    if (!source) continue;
    if (layer.bulkBan) return tl::unexpected(*layer.bulkBan);
    if (!world.body.isEarth()) {
      const double size = sizeAgainstEarth(world.body.ellipsoid);
      source->grid =
          std::make_shared<TrueSizeGrid>(source->grid, source->grid->layout().cellMetres * size);
      source->coarsestMetres *= size;
    }
    sources.insert(sources.begin(), std::move(*source));
  }
  if (world.finestOnTop) {
    std::ranges::stable_sort(
        sources, {}, [](const HeightSource& source) { return source.tiles->resolutionMetres(); });
  }
  if (builtInEarth || hasProceduralGround(world)) {
    auto base = world.body.isEarth() ? builtInSource() : baseSourceOf(world, discs);
    if (!base) return failure(base);
    sources.push_back(std::move(*base));
  }
  return sources;
}

HeightSource emptyGridAround(LatLon place, double cellMetres, const Body& body) {
  if (!body.isEarth()) {
    return {
        .grid = std::make_shared<EmptyPlaneGrid>(place, cellMetres, body.ellipsoid),
        .mapping = {orthographicCrsOf(body, place), Affine{0, cellMetres, 0, 0, 0, -cellMetres}}};
  }
  // A field of 500 km from here on could come too near the pole for UTM.
  constexpr double kPolarLatitude = 78;
  UtmZone zone = utmZoneAt(place);
  if (std::abs(place.lat.degrees) > kPolarLatitude) zone.number = 0;
  const int code = (zone.north ? 32600 : 32700) + (zone.number == 0 ? 61 : zone.number);
  return {.grid = std::make_shared<EmptyUtmGrid>(zone, cellMetres),
          .mapping = {fmt::format("EPSG:{}", code), Affine{0, cellMetres, 0, 0, 0, -cellMetres}}};
}

}  // namespace tellurion
