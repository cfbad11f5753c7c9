#include "io/pack/pack_file.h"

#include <sstream>

#include "base/file_start.h"
#include "base/format_version.h"
#include "io/pack/blob.h"
#include "io/pack/schema.h"

namespace tellurion {
namespace {

// Nothing if the checksum is wrong.
Result<std::optional<Bytes>> readBlob(Connection& database, const char* table, int layer,
                                      std::int64_t id) {
  std::optional<Bytes> blob;
  std::uint32_t checksum = 0;
  const auto read =
      database.run(fmt::format("SELECT checksum, data FROM {} WHERE layer = ? AND id = ?", table),
                   {layer, id}, [&](const Row& row) {
                     checksum = row.integer<std::uint32_t>(0);
                     blob = row.blob(1);
                   });
  if (!read) return failure(read);
  if (!blob) return fail(ErrorKind::kMissing, "{}: it has no data there.", database.name());
  if (checksumOf(*blob) != checksum) blob.reset();
  return blob;
}

// In batches, so that `visit` may use the database, from any thread.
Result<> forEachId(Connection& database, const char* table, int layer,
                   const std::function<bool(std::int64_t)>& visit) {
  const std::string sql =
      fmt::format("SELECT id FROM {} WHERE layer = ? AND id > ? ORDER BY id LIMIT 4096", table);
  for (std::int64_t last = -1;;) {
    std::vector<std::int64_t> ids;
    auto read =
        database.run(sql, {layer, last}, [&](const Row& row) { ids.push_back(row.integer(0)); });
    if (!read || ids.empty() || ids.back() <= last || !std::ranges::all_of(ids, visit)) return read;
    last = ids.back();
  }
}

}  // namespace

bool isPackFile(const std::filesystem::path& path) {
  // SQLite's header has the application id at byte 68, big-endian.
  const std::string header = startOfFile(path, 72);
  return header.starts_with("SQLite format 3") && header.size() == 72 && header.ends_with("TELP");
}

Result<std::shared_ptr<const PackFile>> PackFile::open(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    return fail(ErrorKind::kMissing, "{}: there is no such file. Check the path.", path.string());
  }
  if (!isPackFile(path)) {
    return fail(ErrorKind::kCorrupt,
                "{}: it is not a Tellurion pack, or is damaged. Make one with tellurion pack.",
                path.string());
  }
  auto database = std::make_shared<Connection>(path, Connection::Access::kRead, path.string());
  // The transaction stays open, which spares each query the file's locks.
  const auto version =
      database->script("BEGIN").and_then([&] { return database->number("PRAGMA user_version"); });
  if (!version) return failure(version);
  if (*version > kPackVersion)
    return fromNewerVersion(path, static_cast<double>(*version), kPackVersion);
  const auto unfinished = database->number("SELECT 1 FROM sqlite_master WHERE name = 'done'");
  if (unfinished.value_or(0) != 0) {
    return fail(ErrorKind::kInvalid,
                "{}: it is unfinished. Run the same pack command again to finish it.",
                path.string());
  }
  return of(std::move(database));
}

Result<std::shared_ptr<const PackFile>> PackFile::of(std::shared_ptr<Connection> database) {
  auto layers = readLayers(*database);
  if (!layers) return failure(layers);
  auto file = std::make_shared<PackFile>();
  file->layers_ = std::move(*layers);
  if (database->number("SELECT 1 FROM sqlite_master WHERE name = 'job'").value_or(0) != 0) {
    const auto read = database->run("SELECT name, shard, shards FROM job", {}, [&](const Row& row) {
      file->job_ = row.text(0);
      if (row.integer(2) > 0) file->shard_ = Shard{row.integer<int>(1), row.integer<int>(2)};
    });
    if (!read) return failure(read);
  }
  file->database_ = std::move(database);
  return file;
}

const std::string& PackFile::name() const {
  return database_->name();
}

bool PackFile::holdsBetween(const PackLayer& layer, std::int64_t first, std::int64_t last) const {
  return database_
             ->number("SELECT 1 FROM layer_tiles WHERE layer = ? AND id BETWEEN ? AND ? LIMIT 1",
                      {layer.id, first, last})
             .value_or(1) != 0;
}

bool PackFile::holds(const PackLayer& layer, const TileKey& key) const {
  return key.level <= layer.zooms.last && holdsBetween(layer, tileId(key), tileId(key));
}

bool PackFile::holdsAtOrBelow(const PackLayer& layer, const TileKey& key) const {
  return key.level <= layer.zooms.last && holdsBetween(layer, tileId(key), lastTileIdBelow(key));
}

Result<Bytes> PackFile::tile(const PackLayer& layer, const TileKey& key) const {
  auto blob = readBlob(*database_, "layer_tiles", layer.id, tileId(key));
  if (!blob) return failure(blob);
  if (!*blob) return damaged(layer, key);
  return std::move(**blob);
}

Result<Bytes> PackFile::chunk(const PackLayer& layer, glm::ivec2 index) const {
  auto blob = readBlob(*database_, "chunks", layer.id, chunkId(index));
  if (!blob) return failure(blob);
  if (!*blob) return damaged(layer, index);
  return std::move(**blob);
}

Result<> PackFile::forEachTile(const PackLayer& layer,
                               const std::function<bool(const TileKey&)>& visit) const {
  return forEachId(*database_, "layer_tiles", layer.id, [&](std::int64_t id) {
    const std::optional<TileKey> key = tileWithId(id);
    return !key || visit(*key);
  });
}

Result<> PackFile::forEachChunk(const PackLayer& layer,
                                const std::function<bool(glm::ivec2)>& visit) const {
  return forEachId(*database_, "chunks", layer.id,
                   [&](std::int64_t id) { return visit(chunkWithId(id)); });
}

Result<std::vector<Place>> PackFile::places(const PackLayer& layer) const {
  std::vector<Place> places;
  const auto add = [&](const Row& row) {
    Place place{row.text(0), {}, row.text(2), latLon(row.real(3), row.real(4)), row.real(5)};
    std::istringstream names(row.text(1));
    for (std::string name; std::getline(names, name);) place.otherNames.push_back(name);
    places.push_back(std::move(place));
  };
  return database_
      ->run(
          "SELECT name, other_names, kind, lat, lon, importance FROM places WHERE layer = ? "
          "ORDER BY importance DESC, rowid",
          {layer.id}, add)
      .map([&] { return std::move(places); });
}

Result<> PackFile::checkStructure() const {
  std::string verdict;
  auto checked = database_->run("PRAGMA integrity_check(1)", {},
                                [&](const Row& row) { verdict = row.text(0); });
  if (!checked || verdict == "ok") return checked;
  return fail(ErrorKind::kCorrupt, "{}: it is damaged ({}). Copy or make it again.", name(),
              verdict);
}

tl::unexpected<Error> PackFile::damaged(const PackLayer& layer, const TileKey& key) const {
  return fail(ErrorKind::kCorrupt, "{}: the tile {} of {} is damaged. Copy or make the pack again.",
              name(), toString(key), layer.name);
}

tl::unexpected<Error> PackFile::damaged(const PackLayer& layer, glm::ivec2 chunk) const {
  return fail(ErrorKind::kCorrupt,
              "{}: the grid chunk {},{} of {} is damaged. Copy or make the pack again.", name(),
              chunk.x, chunk.y, layer.name);
}

}  // namespace tellurion
