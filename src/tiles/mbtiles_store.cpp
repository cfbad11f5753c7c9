#include "tiles/mbtiles_store.h"

#include <algorithm>
#include <mutex>

#include "geo/tiling.h"
#include "tiles/byte_source.h"
#include "tiles/compression.h"
#include "tiles/sqlite.h"
#include "tiles/store_metadata.h"

namespace tellurion {
namespace {

// Bounds are exact for a zoom with up to this many columns, and estimated from as many beyond it.
constexpr std::int64_t kColumnsForBounds = 32;
// Ends a query on a view that never ends, or on a huge table that has no index.
constexpr int kMaxSteps = 20'000'000;

// As the file counts them: rows run from the south.
struct Cell {
  std::int64_t column, row;
};

std::int64_t lastOf(std::uint32_t zoom) {
  return (std::int64_t{1} << zoom) - 1;
}

TileKey keyOf(std::uint32_t zoom, Cell cell) {
  const auto inside = [&](std::int64_t at) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(at, 0, lastOf(zoom)));
  };
  return {zoom, inside(cell.column), inside(lastOf(zoom) - cell.row)};
}

Bytes bytesOf(const Statement& row, int column) {
  const auto* first = static_cast<const std::uint8_t*>(sqlite3_column_blob(row.get(), column));
  return {first, first + sqlite3_column_bytes(row.get(), column)};
}

// Told that the file will not change, SQLite takes no locks and makes no files beside it. That
// would hide the tiles in a write-ahead log.
Database openToRead(const std::filesystem::path& file) {
  std::string uri = "file:";
  for (const unsigned char c : std::filesystem::absolute(file).string()) {
    uri += fmt::format("%{:02x}", c);
  }
  std::error_code ignored;
  if (!std::filesystem::exists(file.string() + "-wal", ignored)) uri += "?immutable=1";
  Database database = openDatabase(uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
  sqlite3_limit(database.get(), SQLITE_LIMIT_LENGTH, kMaxDecompressedBytes);
  sqlite3_progress_handler(
      database.get(), kMaxSteps, [](void*) { return 1; }, nullptr);
  return database;
}

class Mbtiles final : public TileStore {
 public:
  explicit Mbtiles(const std::filesystem::path& file) : name_(file), database_(openToRead(file)) {}

  Result<> open() {
    readMetadata();
    std::vector<std::uint32_t> held;
    for (std::uint32_t zoom = 0; zoom <= kMaxLevel; ++zoom) {
      const auto first = seek(next_, zoom, {0, 0});
      if (!first) return failure(first);
      if (*first) held.push_back(zoom);
    }
    if (held.empty()) return fail(ErrorKind::kInvalid, "{}: it holds no tiles.", name_);
    zooms_ = {held.front(), held.back()};
    bounds_ = measure(zooms_.last, true);
    extent_ = measure(zooms_.first, false);
    narrowToStatedBounds();
    format_ = findFormat();
    return {};
  }

  StoreInfo info() const override { return {"MBTiles", format_, metadata_}; }
  LevelRange zooms() const override { return zooms_; }
  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return extent_; }
  std::vector<TileKey> samples() const override { return samples_; }

  bool holds(const TileKey& key) const override {
    return key.level <= zooms_.last && holdsBelow(key, key.level);
  }

  bool holdsAtOrBelow(const TileKey& key) const override {
    for (std::uint32_t zoom = std::max(key.level, zooms_.first); zoom <= zooms_.last; ++zoom) {
      if (holdsBelow(key, zoom)) return true;
    }
    return false;
  }

  Result<Bytes> read(const TileKey& key) const override {
    auto bytes = query(data_, key.level, {key.x, lastOf(key.level) - key.y},
                       [&] { return bytesOf(data_, 0); });
    if (!bytes) return failure(bytes);
    if (!*bytes) return fail(ErrorKind::kMissing, "{}: there is no such tile.", nameOf(key));
    auto plain = decompress(std::move(**bytes), Compression::kUnknown);
    if (plain) return plain;
    return fail(ErrorKind::kCorrupt, "{}: {}. Copy or download the file again.", nameOf(key),
                plain.error().message);
  }

  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {}", name_, toString(key));
  }

  void forEachTile(std::uint32_t zoom, const TileVisitor& visit) const override {
    for (Cell from{0, 0};;) {
      const auto cell = seek(next_, zoom, from);
      // Reading this tile tells of the damage that hides the rest.
      if (!cell) visit(keyOf(zoom, from));
      if (!cell || !*cell || !visit(keyOf(zoom, **cell))) return;
      from = {(*cell)->column, (*cell)->row + 1};
    }
  }

 private:
  // What `take` makes of the first row, if there is one.
  template <class Take, class Value = std::invoke_result_t<Take>>
  Result<std::optional<Value>> query(const Statement& statement, std::uint32_t zoom, Cell cell,
                                     Take take) const {
    const std::lock_guard lock(mutex_);
    int status = SQLITE_ERROR;
    std::optional<Value> value;
    if (statement) {
      sqlite3_bind_int64(statement.get(), 1, zoom);
      sqlite3_bind_int64(statement.get(), 2, cell.column);
      sqlite3_bind_int64(statement.get(), 3, cell.row);
      status = sqlite3_step(statement.get());
      if (status == SQLITE_ROW) value = take();
      sqlite3_reset(statement.get());
      sqlite3_stmt_status(statement.get(), SQLITE_STMTSTATUS_VM_STEP, 1);
    }
    if (status == SQLITE_ROW || status == SQLITE_DONE) return value;
    if (status == SQLITE_INTERRUPT) {
      return fail(ErrorKind::kInvalid,
                  "{}: its tiles cannot be looked up. Add an index on zoom_level, tile_column and "
                  "tile_row with sqlite3.",
                  name_);
    }
    return fail(ErrorKind::kCorrupt,
                "{}: this is not an MBTiles file, or is a damaged one. Copy or download it again.",
                name_);
  }

  Result<std::optional<Cell>> seek(const Statement& way, std::uint32_t zoom, Cell from) const {
    return query(way, zoom, from, [&] {
      return Cell{sqlite3_column_int64(way.get(), 0), sqlite3_column_int64(way.get(), 1)};
    });
  }

  // Hops along the index from column to column, rather than walk through each.
  bool holdsBelow(const TileKey& key, std::uint32_t zoom) const {
    const std::int64_t side = std::int64_t{1} << (zoom - key.level);
    const Cell first{key.x * side, (lastOf(key.level) - key.y) * side};
    for (std::int64_t column = first.column; column < first.column + side;) {
      const auto found = seek(next_, zoom, {column, first.row});
      if (!found) return true;
      if (!*found || (*found)->column >= first.column + side) return false;
      const auto [at, row] = **found;
      if (row >= first.row && row < first.row + side) return true;
      column = std::max(column + 1, row < first.row ? at : at + 1);
    }
    return false;
  }

  // Also picks samples. An inexact box takes in all latitudes, unless an `estimate` will do.
  Bounds measure(std::uint32_t zoom, bool estimate) {
    const auto find = [&](const Statement& way, Cell from) {
      return seek(way, zoom, from).value_or(std::nullopt).value_or(from);
    };
    const std::int64_t last = lastOf(zoom);
    Cell low = find(next_, {0, 0}), high = find(previous_, {last, last});
    const std::int64_t span = high.column - low.column, steps = std::min(span, kColumnsForBounds);
    for (std::int64_t i = 0; i <= steps; ++i) {
      const Cell south = find(next_, {low.column + span * i / std::max<std::int64_t>(steps, 1), 0});
      const Cell north = find(previous_, {south.column, last});
      low.row = std::min(low.row, south.row);
      high.row = std::max(high.row, north.row);
      if (i == steps / 4 || i == steps / 2 || i == steps * 3 / 4) {
        samples_.push_back(keyOf(zoom, find(next_, {south.column, (south.row + north.row) / 2})));
      }
    }
    if (span > steps && !estimate) {
      low.row = 0;
      high.row = last;
    }
    const Bounds southWest = boundsOf(keyOf(zoom, low)), northEast = boundsOf(keyOf(zoom, high));
    return Bounds::between(southWest.west, southWest.south, northEast.east, northEast.north);
  }

  // Many files state the whole world, or the wrong place.
  void narrowToStatedBounds() {
    const auto text = metadata_.find("bounds");
    const auto stated = text != metadata_.end() ? boundsIn(text->second) : std::nullopt;
    if (!stated || !stated->intersects(bounds_)) return;
    if (stated->east <= 180) {
      bounds_.west = std::max(bounds_.west, stated->west);
      bounds_.east = std::min(bounds_.east, stated->east);
    } else if (bounds_.east - bounds_.west >= 360) {
      bounds_.west = stated->west;
      bounds_.east = stated->east;
    }
    bounds_.south = std::max(bounds_.south, stated->south);
    bounds_.north = std::min(bounds_.north, stated->north);
  }

  // The metadata's word counts only where a tile tells nothing, as an empty vector tile does.
  TileFormat findFormat() const {
    const TileFormat seen = tileFormatOf(read(samples_.front()).value_or(Bytes()));
    if (seen != TileFormat::kUnknown) return seen;
    if (metadata_.contains("vector_layers")) return TileFormat::kVector;
    return metadata_.contains("format") ? tileFormatNamed(metadata_.at("format")) : seen;
  }

  void readMetadata() {
    const Statement rows = prepare(database_, "SELECT name, value FROM metadata LIMIT 1000");
    while (sqlite3_step(rows.get()) == SQLITE_ROW) {
      const Bytes nameBytes = bytesOf(rows, 0), value = bytesOf(rows, 1);
      const std::string name(nameBytes.begin(), nameBytes.end());
      if (name == "json") {
        metadata_.merge(metadataOfJson(value));
      } else {
        metadata_[name].assign(value.begin(), value.end());
      }
    }
  }

  std::string name_;
  Database database_;
  Statement next_ = prepare(database_, R"(
    SELECT tile_column, tile_row FROM tiles
    WHERE zoom_level = ?1 AND (tile_column, tile_row) >= (?2, ?3) AND (tile_column | tile_row) >> ?1 = 0
    ORDER BY tile_column, tile_row LIMIT 1)");
  Statement previous_ = prepare(database_, R"(
    SELECT tile_column, tile_row FROM tiles
    WHERE zoom_level = ?1 AND (tile_column, tile_row) <= (?2, ?3) AND (tile_column | tile_row) >> ?1 = 0
    ORDER BY tile_column DESC, tile_row DESC LIMIT 1)");
  Statement data_ = prepare(database_, R"(
    SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?)");
  mutable std::mutex mutex_;
  StoreMetadata metadata_;
  TileFormat format_ = TileFormat::kUnknown;
  LevelRange zooms_;
  Bounds bounds_, extent_;
  std::vector<TileKey> samples_;
};

}  // namespace

Result<std::shared_ptr<const TileStore>> openMbtiles(const std::filesystem::path& file) {
  if (const auto readable = openByteSource(file); !readable) return failure(readable);
  auto store = std::make_shared<Mbtiles>(file);
  if (const auto opened = store->open(); !opened) return failure(opened);
  return store;
}

}  // namespace tellurion
