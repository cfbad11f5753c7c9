#include "io/pack/schema.h"

#include <cmath>

#include "io/pack/blob.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

constexpr int kLevelBits = 5, kFaceShift = 56;
constexpr std::array<std::string_view, 4> kKindNames{"elevation", "imagery", "vectors", "places"};
constexpr std::array<std::string_view, 6> kFormatNames{"", "mvt", "png", "jpeg", "webp", "avif"};

constexpr const char* kTables = R"(
CREATE TABLE IF NOT EXISTS layers (
  id INTEGER PRIMARY KEY, kind TEXT, bordered INTEGER, name TEXT, credit TEXT, crs TEXT,
  west REAL, south REAL, east REAL, north REAL,
  extent_west REAL, extent_south REAL, extent_east REAL, extent_north REAL, resolution_m REAL,
  first_zoom INTEGER, last_zoom INTEGER, first_drawn INTEGER, last_drawn INTEGER,
  tile_size INTEGER, format TEXT, tiles INTEGER, chunks INTEGER, places INTEGER, datum TEXT);
CREATE TABLE IF NOT EXISTS layer_metadata (
  layer INTEGER, name TEXT, value TEXT, PRIMARY KEY (layer, name));
CREATE TABLE IF NOT EXISTS grids (
  layer INTEGER PRIMARY KEY, width INTEGER, height INTEGER, cell_m REAL, wraps INTEGER,
  west REAL, south REAL, east REAL, north REAL,
  crs TEXT, affine BLOB, control_points BLOB, files BLOB);
CREATE TABLE IF NOT EXISTS layer_tiles (
  layer INTEGER, id INTEGER, zoom INTEGER, x INTEGER, y INTEGER, checksum INTEGER, data BLOB,
  UNIQUE (layer, id));
CREATE TABLE IF NOT EXISTS chunks (
  layer INTEGER, id INTEGER, checksum INTEGER, data BLOB, UNIQUE (layer, id));
CREATE TABLE IF NOT EXISTS places (
  layer INTEGER, name TEXT, other_names TEXT, kind TEXT, lat REAL, lon REAL, importance REAL);
)";

Bounds boundsAt(const Row& row, int first) {
  return {row.real(first), row.real(first + 1), row.real(first + 2), row.real(first + 3)};
}

LevelRange levelsAt(const Row& row, int first) {
  return {row.integer<std::uint32_t>(first), row.integer<std::uint32_t>(first + 1)};
}

// The number of names, if it is not among them.
std::size_t indexIn(std::span<const std::string_view> names, const std::string& name) {
  return std::ranges::find(names, name) - names.begin();
}

PackLayer layerIn(const Row& row) {
  PackLayer layer;
  layer.id = row.integer<int>(0);
  layer.kind = static_cast<PackKind>(indexIn(kKindNames, row.text(1)));
  layer.bordered = row.integer(2) != 0;
  layer.name = row.text(3);
  layer.credit = row.text(4);
  layer.crs = row.text(5);
  layer.bounds = boundsAt(row, 6);
  layer.extent = boundsAt(row, 10);
  layer.resolutionMetres = row.real(14);
  layer.zooms = levelsAt(row, 15);
  layer.drawnAt = levelsAt(row, 17);
  layer.tileSize = row.integer<int>(19);
  layer.format = static_cast<TileFormat>(indexIn(kFormatNames, row.text(20)) % kFormatNames.size());
  layer.tiles = row.integer(21);
  layer.chunks = row.integer(22);
  layer.places = row.integer(23);
  return layer;
}

PackGrid gridIn(const Row& row) {
  PackGrid grid;
  grid.layout = {row.integer<int>(1), row.integer<int>(2), boundsAt(row, 5), row.real(3),
                 row.integer(4) != 0};
  grid.mapping.crs = row.text(9);
  for (const Affine& affine : valuesIn<Affine>(row.blob(10))) grid.mapping.affine = affine;
  grid.mapping.controlPoints = valuesIn<ControlPoint>(row.blob(11));
  grid.files = valuesIn<Window>(row.blob(12));
  return grid;
}

bool isSound(const Bounds& box) {
  return std::abs(box.west) <= 180 && box.east >= box.west && box.east <= box.west + 360 &&
         box.south >= -90 && box.north >= box.south && box.north <= 90;
}

bool isSound(const PackGrid& grid) {
  const GridLayout& layout = grid.layout;
  const auto isInside = [&](Window file) {
    return file.x >= 0 && file.y >= 0 && !isEmpty(file) && file.width <= layout.width - file.x &&
           file.height <= layout.height - file.y;
  };
  return layout.width > 0 && layout.height > 0 && layout.cellMetres > 0 && isSound(layout.bounds) &&
         !grid.files.empty() && std::ranges::all_of(grid.files, isInside);
}

bool isSound(const PackLayer& layer) {
  return layer.kind <= PackKind::kPlaces && isSound(layer.bounds) && isSound(layer.extent) &&
         layer.zooms.first <= layer.zooms.last && layer.zooms.last <= kMaxLevel &&
         layer.tileSize >= kTileSize && layer.tileSize <= 16 * kTileSize &&
         std::has_single_bit(static_cast<unsigned>(layer.tileSize)) &&
         (layer.resolutionMetres > 0 || layer.kind == PackKind::kPlaces) &&
         (!layer.grid || isSound(*layer.grid));
}

Result<> writeGrid(Connection& database, int layer, const PackGrid& grid) {
  const auto& [layout, mapping, files] = grid;
  const Bounds& box = layout.bounds;
  return database.run("REPLACE INTO grids VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)",
                      {layer, layout.width, layout.height, layout.cellMetres, layout.wrapsAround,
                       box.west, box.south, box.east, box.north, mapping.crs,
                       mapping.affine ? bytesOf(*mapping.affine) : ByteSpan(),
                       bytesOf(mapping.controlPoints), bytesOf(files)});
}

}  // namespace

std::string_view nameOf(PackKind kind) {
  return kKindNames[static_cast<int>(kind)];
}

std::int64_t tileId(const TileKey& key) {
  std::int64_t path = 0;
  for (std::uint32_t level = 1; level <= key.level; ++level) {
    path |= std::int64_t{key.ancestorAt(level).quadrant()} << 2 * (kMaxLevel - level);
  }
  return std::int64_t{static_cast<int>(key.face)} << kFaceShift | path << kLevelBits | key.level;
}

std::int64_t lastTileIdBelow(const TileKey& key) {
  return tileId(key) | ((std::int64_t{1} << (2 * (kMaxLevel - key.level) + kLevelBits)) - 1);
}

std::optional<TileKey> tileWithId(std::int64_t id) {
  const std::uint32_t level = id & ((1 << kLevelBits) - 1);
  if (id < 0 || id >> kFaceShift >= std::ssize(kRootTiles) || level > kMaxLevel)
    return std::nullopt;
  TileKey key = kRootTiles[id >> kFaceShift];
  while (key.level < level) {
    key = key.child(id >> (kLevelBits + 2 * (kMaxLevel - 1 - key.level)) & 3);
  }
  return key;
}

Window chunkArea(const GridLayout& layout, glm::ivec2 index) {
  const glm::ivec2 corner = index * kPackChunkSize;
  return {corner.x, corner.y, std::min(kPackChunkSize, layout.width - corner.x),
          std::min(kPackChunkSize, layout.height - corner.y)};
}

Result<> createPackTables(Connection& database) {
  return database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                     kPackApplicationId, kPackVersion, kTables));
}

Result<> writeLayer(Connection& database, const PackLayer& layer) {
  const Bounds &box = layer.bounds, &all = layer.extent;
  // clang-format off
  Result<> written = database.run(
      "REPLACE INTO layers VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
      {layer.id, nameOf(layer.kind), layer.bordered, layer.name, layer.credit, layer.crs,
       box.west, box.south, box.east, box.north, all.west, all.south, all.east, all.north,
       layer.resolutionMetres, layer.zooms.first, layer.zooms.last, layer.drawnAt.first,
       layer.drawnAt.last, layer.tileSize, kFormatNames[static_cast<int>(layer.format)],
       layer.tiles, layer.chunks, layer.places, layer.kind == PackKind::kElevation && !layer.metadata.contains("body") ? "EGM96" : ""});
  // clang-format on
  for (const auto& [name, value] : layer.metadata) {
    if (!written) break;
    written = database.run("REPLACE INTO layer_metadata VALUES (?,?,?)", {layer.id, name, value});
  }
  return written && layer.grid ? writeGrid(database, layer.id, *layer.grid) : written;
}

Result<std::vector<PackLayer>> readLayers(Connection& database) {
  std::vector<PackLayer> layers;
  Result<> read = database.run("SELECT * FROM layers ORDER BY id", {},
                               [&](const Row& row) { layers.push_back(layerIn(row)); });
  for (PackLayer& layer : layers) {
    if (!read) break;
    read = database.run("SELECT * FROM grids WHERE layer = ?", {layer.id},
                        [&](const Row& row) { layer.grid = gridIn(row); });
    if (!read) break;
    read = database.run("SELECT name, value FROM layer_metadata WHERE layer = ?", {layer.id},
                        [&](const Row& row) { layer.metadata[row.text(0)] = row.text(1); });
    if (!isSound(layer)) {
      return fail(ErrorKind::kCorrupt, "{}: its layer {} is damaged. Copy or make the pack again.",
                  database.name(), layer.id);
    }
  }
  return read.map([&] { return std::move(layers); });
}

}  // namespace tellurion
