#include "io/pack/mbtiles_writer.h"

#include "io/pack/standard_files.h"

namespace tellurion {
namespace {

constexpr std::array kFormatNames{"png", "pbf", "png", "jpg", "webp", "image/avif"};

Result<> writeMetadata(Connection& database, const PackLayer& layer) {
  StoreMetadata metadata = layer.metadata;
  if (const auto layers = metadata.extract("vector_layers")) {
    metadata["json"] = fmt::format(R"({{"vector_layers":{}}})", layers.mapped());
  }
  const Bounds box = standardBounds(layer);
  const LatLon centre = layer.bounds.centre();
  metadata["format"] = kFormatNames[static_cast<int>(layer.format)];
  metadata["bounds"] = fmt::format("{},{},{},{}", box.west, box.south, box.east, box.north);
  metadata["center"] =
      fmt::format("{},{},{}", centre.lon.degrees, centre.lat.degrees, centreZoom(layer));
  metadata["minzoom"] = std::to_string(layer.zooms.first);
  metadata["maxzoom"] = std::to_string(layer.zooms.last);
  Result<> written = database.script("CREATE TABLE metadata (name TEXT, value TEXT)");
  for (const auto& [name, value] : metadata) {
    if (written) written = database.run("INSERT INTO metadata VALUES (?,?)", {name, value});
  }
  return written;
}

}  // namespace

// An unfinished file is thrown away, so it needs no journal. The application id is "MPBX".
MbtilesWriter::MbtilesWriter(const std::filesystem::path& file, std::string name)
    : database_(file, Connection::Access::kWrite, std::move(name)), begun_(database_.script(R"(
    PRAGMA journal_mode = OFF; PRAGMA application_id = 0x4d504258; BEGIN;
    CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);
    CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row))")) {}

Result<> MbtilesWriter::add(const TileKey& key, ByteSpan data) {
  const std::uint32_t rowFromSouth = (1U << key.level) - 1 - key.y;
  return begun_.and_then([&] {
    return database_.run("INSERT INTO tiles VALUES (?,?,?,?)",
                         {key.level, key.x, rowFromSouth, data});
  });
}

Result<> MbtilesWriter::finish(const PackLayer& layer) {
  return begun_.and_then([&] { return writeMetadata(database_, layer); }).and_then([&] {
    return database_.script("COMMIT");
  });
}

Result<> writeMbtiles(const StandardExport& job) {
  MbtilesWriter writer(job.file, job.name);
  Result<> written;
  const Result<> walked = job.pack.forEachTile(job.layer, [&](const TileKey& key) {
    written = job.pack.tile(job.layer, key)
                  .and_then([&](const Bytes& data) { return writer.add(key, data); })
                  .and_then(job.eachTile);
    return written.has_value();
  });
  return walked.and_then([&] { return written; }).and_then([&] {
    return writer.finish(job.layer);
  });
}

Result<> addMbtilesView(Connection& database, const PackLayer& layer) {
  return writeMetadata(database, layer).and_then([&] {
    return database.script(
        "CREATE VIEW tiles AS SELECT zoom AS zoom_level, x AS tile_column, "
        "(1 << zoom) - 1 - y AS tile_row, data AS tile_data FROM layer_tiles");
  });
}

}  // namespace tellurion
