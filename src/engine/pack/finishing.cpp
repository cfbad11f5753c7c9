#include "engine/pack/finishing.h"

#include "base/new_file.h"
#include "engine/pack/block_builder.h"
#include "io/pack/pack_sources.h"
#include "io/pack/schema.h"
#include "io/pack/standard_files.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

const PackLayer* layerWithId(const PackFile& pack, int id) {
  const auto found = std::ranges::find(pack.layers(), id, &PackLayer::id);
  return found == pack.layers().end() ? nullptr : &*found;
}

Result<std::shared_ptr<const PackFile>> withoutEmptyLayers(const PackRequest& request,
                                                           PackWriter& writer) {
  auto pack = writer.takeStock();
  if (!pack || request.shard) return pack;
  for (const PackLayer& layer : (*pack)->layers()) {
    if (layer.tiles + layer.chunks + layer.places > 0) continue;
    if (auto removed = writer.removeLayer(layer.id); !removed) return failure(removed);
  }
  pack = writer.takeStock();
  if (!pack || !(*pack)->layers().empty()) return pack;
  return fail(
      ErrorKind::kInvalid,
      "{}: the inputs have no data for it. Check --bounds and --max-level against tellurion "
      "info.",
      request.output.string());
}

Result<PackLayer> asExported(const PackFile& pack, PackWriter& writer) {
  PackLayer layer = pack.layers()[0];
  Connection& database = writer.database();
  if (layer.kind == PackKind::kVectors && layer.metadata["vector_layers"] == "[]") {
    const auto listed = listVectorLayers(pack, layer, database);
    if (!listed) return failure(listed);
    layer.metadata["vector_layers"] = *listed;
    return writer.putLayer(layer).map([&] { return layer; });
  }
  // Imagery that is nowhere opaque is all PNG.
  if (layer.format != TileFormat::kJpeg) return layer;
  return database.number("SELECT 1 FROM layer_tiles WHERE substr(data, 1, 1) = x'ff' LIMIT 1")
      .map([&](std::int64_t anyJpeg) {
        if (anyJpeg == 0) layer.format = TileFormat::kPng;
        return layer;
      });
}

Result<> exportTo(const fs::path& file, OutputFormat format, const PackFile& pack,
                  PackWriter& writer, Workshop& workshop) {
  const Result<PackLayer> layer = asExported(pack, writer);
  if (!layer) return failure(layer);
  const auto eachTile = [&] {
    workshop.meter().advance();
    return workshop.state();
  };
  const StandardExport job{pack, writer.database(), *layer, file, pack.name(), eachTile};
  std::error_code ignored;
  fs::remove(file, ignored);
  Result<> written = format == OutputFormat::kMbtiles ? writeMbtiles(job) : writePmtiles(job);
  if (!written) fs::remove(file, ignored);
  return written;
}

}  // namespace

Result<OutputFormat> formatOf(const fs::path& output) {
  const std::string extension = extensionOf(output);
  if (extension == ".pack") return OutputFormat::kPack;
  if (extension == ".mbtiles") return OutputFormat::kMbtiles;
  if (extension == ".pmtiles") return OutputFormat::kPmtiles;
  return fail(ErrorKind::kUsage, "{}: the output's name must end in .pack, .mbtiles or .pmtiles.",
              output.string());
}

Result<> buildPendingBlocks(PackWriter& writer, Workshop& workshop) {
  const auto pack = writer.takeStock();
  if (!pack) return failure(pack);
  workshop.meter().setStage("coarse levels");
  for (int level = kMaxLevel; level >= 0; --level) {
    const auto blocks = writer.pending(level);
    if (!blocks) return failure(blocks);
    auto built = workshop.inParallel(blocks->size(), [&](std::size_t i) -> Result<> {
      const auto& [id, block] = (*blocks)[i];
      const PackLayer* layer = layerWithId(**pack, id);
      const std::int64_t task = ~tileId(block.root);  // Apart from the task that left it pending.
      if (layer == nullptr || writer.isDone(id, task)) return {};
      return buildPendingBlock({*layer, writer, workshop}, block).and_then([&] {
        return writer.markDone(layer->id, task);
      });
    });
    if (!built) return built;
  }
  return {};
}

Result<> collectPlaces(int layer, const TileStore* source, PackWriter& writer, Workshop& workshop) {
  const auto pack = writer.takeStock();
  if (!pack) return failure(pack);
  const PackLayer* stored = layerWithId(**pack, layer);
  if (stored == nullptr || stored->kind != PackKind::kVectors) return {};
  workshop.meter().setStage("places");
  const auto packed = packedStore(*pack, *stored);
  std::vector<Place> places =
      placesIn(source != nullptr ? *source : *packed, workshop.faults(), workshop.stop());
  std::erase_if(places,
                [&](const Place& place) { return !stored->extent.contains(place.position); });
  return workshop.state().and_then([&] { return writer.replacePlaces(layer, places); });
}

Result<PackReport> deliver(const PackRequest& request, OutputFormat format, PackWriter& writer,
                           Workshop& workshop, const ProgressSink& progress) {
  auto pack = withoutEmptyLayers(request, writer);
  if (!pack) return failure(pack);
  PackReport report{.layers = (*pack)->layers(), .resumed = writer.resumed()};
  for (const PackLayer& layer : report.layers) report.tiles += layer.tiles;

  fs::path finished = PackWriter::partOf(request.output);
  const bool exported = format != OutputFormat::kPack && !request.shard;
  Result<> done;
  if (exported) {
    finished += "-export";
    workshop.startMeter(progress, report.tiles);
    workshop.meter().setStage("writing");
    done = exportTo(finished, format, **pack, writer, workshop);
    pack->reset();
  } else {
    pack->reset();
    if (format == OutputFormat::kMbtiles)
      done = addMbtilesView(writer.database(), report.layers[0]);
    done = done.and_then([&] { return writer.finish(); });
  }
  if (done && request.annotate) done = request.annotate(finished);
  std::error_code ignored;
  report.bytes = fs::file_size(finished, ignored);
  done = done.and_then([&] { return moveIntoPlace(finished, request.output); });
  if (!done) return failure(done);
  if (exported) writer.discard();
  return report;
}

}  // namespace tellurion
