#include "io/pack/pack_writer.h"

#include <fmt/format.h>

#include "base/file_start.h"
#include "base/format_version.h"
#include "base/new_file.h"
#include "io/pack/blob.h"
#include "io/pack/schema.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr Milliseconds kBetweenSaves{1000};

// Vacuuming gives back the room of the working tables. The lock keeps a second run out.
constexpr const char* kSettings =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = OFF;"
    "PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE";

constexpr const char* kWorkingTables = R"(
CREATE TABLE job (name TEXT, inputs TEXT, shard INTEGER, shards INTEGER);
CREATE TABLE halves (layer INTEGER, id INTEGER, checksum INTEGER, data BLOB, UNIQUE (layer, id));
CREATE TABLE pending (level INTEGER, layer INTEGER, id INTEGER, depth INTEGER, wanted INTEGER,
  PRIMARY KEY (level, layer, id)) WITHOUT ROWID;
CREATE TABLE done (layer INTEGER, task INTEGER, PRIMARY KEY (layer, task)) WITHOUT ROWID;
)";

// As a kill at the very start leaves it.
bool isBlankDatabase(const fs::path& file) {
  Connection database(file, Connection::Access::kWrite, file.string());
  return database.number("SELECT count(*) FROM sqlite_master").value_or(1) == 0;
}

// By the header, whose bytes 60 to 63 are the version: SQLite may change a file by opening it.
Result<> refuseNewerPack(const fs::path& file) {
  if (!isPackFile(file)) return {};
  std::uint32_t version = 0;
  for (const char byte : startOfFile(file, 64).substr(60))
    version = version << 8 | static_cast<std::uint8_t>(byte);
  if (version > kPackVersion) return fromNewerVersion(file, version, kPackVersion);
  return {};
}

}  // namespace

fs::path PackWriter::partOf(const fs::path& output) {
  return output.string() + ".part";
}

Result<std::unique_ptr<PackWriter>> PackWriter::start(const fs::path& output, const JobName& name,
                                                      bool addToOutput) {
  const fs::path part = partOf(output);
  for (const fs::path& file : {output, part}) {
    if (const auto known = refuseNewerPack(file); !known) return failure(known);
  }
  std::error_code ignored;
  if (fs::exists(part, ignored) && !isPackFile(part) && !isBlankDatabase(part)) {
    return fail(ErrorKind::kInvalid, "{}: it is in the way of the work on {}. Move or remove it.",
                part.string(), output.string());
  }
  auto writer = std::make_unique<PackWriter>();
  writer->output_ = output;
  writer->isShard_ = name.shard.has_value();
  return writer->open(name, addToOutput).map([&] { return std::move(writer); });
}

Result<> PackWriter::open(const JobName& name, bool addToOutput) {
  const auto connect = [&] {
    database_ =
        std::make_shared<Connection>(partOf(output_), Connection::Access::kWrite, output_.string());
    return database_->script(kSettings);
  };
  const Shard shard = name.shard.value_or(Shard{0, 0});
  const Connection::Values identity{name.job, name.inputs, shard.index, shard.count};
  std::error_code error;
  if (fs::exists(partOf(output_), error)) {
    if (auto locked = connect(); !locked && locked.error().kind != ErrorKind::kCorrupt)
      return locked;
    const auto same = database_->number(
        "SELECT 1 FROM job WHERE (name, inputs, shard, shards) = (?,?,?,?) "
        "AND EXISTS (SELECT 1 FROM done)",
        identity);
    resumed_ = same.value_or(0) != 0;
    if (resumed_) return {};
    discard();
  }
  if (addToOutput && !fs::copy_file(output_, partOf(output_), error)) {
    discard();
    return cannotWrite(output_, error);
  }
  Result<> made =
      connect()
          .and_then([&] { return createPackTables(*database_); })
          .and_then([&] { return database_->script(kWorkingTables); })
          .and_then([&] { return database_->run("INSERT INTO job VALUES (?,?,?,?)", identity); })
          .and_then([&] { return database_->script("COMMIT; BEGIN"); });
  if (!made && fs::is_empty(partOf(output_), error)) discard();
  return made;
}

// After a failure SQLite may have rolled back, so nothing that followed could be trusted.
Result<> PackWriter::write(const std::function<Result<>()>& change) {
  const std::lock_guard lock(mutex_);
  if (state_) state_ = change();
  if (state_ && steadyNow() - saved_ > kBetweenSaves) {
    state_ = database_->script("COMMIT; BEGIN");
    saved_ = steadyNow();
  }
  return state_;
}

Result<> PackWriter::put(const char* table, int layer, std::int64_t id, ByteSpan data) {
  const std::uint32_t checksum = checksumOf(data);
  const std::string sql = fmt::format("REPLACE INTO {} VALUES (?,?,?,?)", table);
  return write([&] { return database_->run(sql, {layer, id, checksum, data}); });
}

Result<> PackWriter::putLayer(const PackLayer& layer) {
  return write([&] { return writeLayer(*database_, layer); });
}

Result<> PackWriter::removeLayer(int layer) {
  std::string sql = fmt::format("DELETE FROM layers WHERE id = {};", layer);
  for (const char* table : {"layer_metadata", "grids", "layer_tiles", "chunks", "places"}) {
    sql += fmt::format("DELETE FROM {} WHERE layer = {};", table, layer);
  }
  return write([&] { return database_->script(sql); });
}

Result<> PackWriter::putTile(int layer, const TileKey& key, ByteSpan data) {
  const std::uint32_t checksum = checksumOf(data);
  return write([&] {
    return database_->run("REPLACE INTO layer_tiles VALUES (?,?,?,?,?,?,?)",
                          {layer, tileId(key), key.level, key.x, key.y, checksum, data});
  });
}

Result<> PackWriter::putChunk(int layer, glm::ivec2 index, ByteSpan data) {
  return put("chunks", layer, chunkId(index), data);
}

bool PackWriter::holdsChunk(int layer, glm::ivec2 index) {
  return database_
             ->number("SELECT 1 FROM chunks WHERE layer = ? AND id = ?", {layer, chunkId(index)})
             .value_or(0) != 0;
}

Result<> PackWriter::replacePlaces(int layer, std::span<const Place> places) {
  return write([&] {
    Result<> written = database_->run("DELETE FROM places WHERE layer = ?", {layer});
    for (const Place& place : places) {
      if (!written) break;
      written = database_->run(
          "INSERT INTO places VALUES (?,?,?,?,?,?,?)",
          {layer, place.name, fmt::to_string(fmt::join(place.otherNames, "\n")), place.kind,
           place.position.lat.degrees, place.position.lon.degrees, place.importance});
    }
    return written;
  });
}

Result<> PackWriter::putHalf(int layer, const TileKey& key, ByteSpan data) {
  return put("halves", layer, tileId(key), data);
}

Result<Bytes> PackWriter::half(int layer, const TileKey& key) {
  Bytes data;
  return database_
      ->run("SELECT data FROM halves WHERE layer = ? AND id = ?", {layer, tileId(key)},
            [&](const Row& row) { data = row.blob(0); })
      .map([&] { return std::move(data); });
}

Result<> PackWriter::putPending(int layer, const PendingBlock& block) {
  return write([&] {
    return database_->run("REPLACE INTO pending VALUES (?,?,?,?,?)",
                          {block.root.level, layer, tileId(block.root), block.depth, block.wanted});
  });
}

Result<std::vector<std::pair<int, PendingBlock>>> PackWriter::pending(std::uint32_t level) {
  std::vector<std::pair<int, PendingBlock>> blocks;
  const auto add = [&](const Row& row) {
    const std::optional<TileKey> root = tileWithId(row.integer(1));
    if (!root) return;
    blocks.push_back({row.integer<int>(0),
                      {*root, row.integer<std::uint32_t>(2), row.integer<std::uint32_t>(3)}});
  };
  return database_
      ->run("SELECT layer, id, depth, wanted FROM pending WHERE level = ?", {level}, add)
      .map([&] { return std::move(blocks); });
}

Result<> PackWriter::markDone(int layer, std::int64_t task) {
  return write([&] { return database_->run("REPLACE INTO done VALUES (?,?)", {layer, task}); });
}

bool PackWriter::isDone(int layer, std::int64_t task) {
  return resumed_ &&
         database_->number("SELECT 1 FROM done WHERE layer = ? AND task = ?", {layer, task})
                 .value_or(0) != 0;
}

Result<> PackWriter::absorb(const fs::path& shard, const std::function<Result<>()>& eachRow) {
  Connection from(shard, Connection::Access::kRead, shard.string());
  Result<> copied;
  const auto copyRows = [&](const std::string& sql,
                            const std::function<Result<>(const Row&)>& copy) {
    if (!copied) return;
    const Result<> read = from.run(sql, {}, [&](const Row& row) {
      if (copied) copied = copy(row).and_then(eachRow);
    });
    if (copied) copied = read;
  };
  const auto damaged = [&] {
    return fail(ErrorKind::kCorrupt, "{}: it is damaged. Make this shard again.", shard.string());
  };
  for (const char* table : {"layer_tiles", "chunks", "halves"}) {
    copyRows(fmt::format("SELECT layer, id, checksum, data FROM {}", table),
             [&](const Row& row) -> Result<> {
               const Bytes data = row.blob(3);
               const int layer = row.integer<int>(0);
               if (checksumOf(data) != row.integer(2)) return damaged();
               if (table != std::string_view("layer_tiles")) {
                 return put(table, layer, row.integer(1), data);
               }
               const std::optional<TileKey> key = tileWithId(row.integer(1));
               return key ? putTile(layer, *key, data) : damaged();
             });
  }
  copyRows("SELECT layer, id, depth, wanted FROM pending", [&](const Row& row) -> Result<> {
    const std::optional<TileKey> root = tileWithId(row.integer(1));
    const auto depth = row.integer<std::uint32_t>(2);
    if (!root || depth > kBlockDepth || root->level + depth >= kMaxLevel) return damaged();
    return putPending(row.integer<int>(0), {*root, depth, row.integer<std::uint32_t>(3)});
  });
  return copied;
}

Result<std::shared_ptr<const PackFile>> PackWriter::takeStock() {
  // An id ends in its tile's level, so only the index is read.
  constexpr const char* kCount = R"(
    UPDATE layers SET
      (tiles, first_zoom, last_zoom) = (
        SELECT count(*), ifnull(min(t.id & 31), 0), ifnull(max(t.id & 31), 0)
        FROM layer_tiles t WHERE t.layer = layers.id),
      chunks = (SELECT count(*) FROM chunks WHERE layer = layers.id),
      places = (SELECT count(*) FROM places WHERE layer = layers.id))";
  return write([&] { return database_->script(kCount); }).and_then([&] {
    return PackFile::of(database_);
  });
}

Result<> PackWriter::finish() {
  if (state_) {
    state_ = database_->script(
        isShard_
            ? "DROP TABLE done; COMMIT"
            : "DROP TABLE done; DROP TABLE job; DROP TABLE halves; DROP TABLE pending; COMMIT");
  }
  if (state_) database_.reset();
  return state_;
}

void PackWriter::suspend() {
  if (!database_) return;
  if (state_) state_ = database_->script("COMMIT");
  if (!state_) std::ignore = database_->script("ROLLBACK");
  if (database_->number("SELECT 1 FROM done LIMIT 1").value_or(0) == 0) discard();
  database_.reset();
}

void PackWriter::discard() {
  database_.reset();
  std::error_code ignored;
  fs::remove(partOf(output_).string() + "-journal", ignored);
  fs::remove(partOf(output_), ignored);
}

}  // namespace tellurion
