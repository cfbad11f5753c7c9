#include "engine/map_export_job.h"

#include <fmt/format.h>

#include <set>
#include <thread>

#include "base/in_parallel.h"
#include "base/new_file.h"
#include "engine/area.h"
#include "engine/map_sheet.h"
#include "io/pack/mbtiles_writer.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

// Groups of this many tiles a side are drawn at once. They are aligned to the map's corner, so
// none crosses the antimeridian.
constexpr std::uint32_t kGroupTiles = 4;
constexpr int kJpegQuality = 90;

// Readers show the attribution as HTML.
std::string asHtml(std::string_view text) {
  std::string html;
  for (const char c : text) {
    html += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return html;
}

Image tileIn(const Image& group, glm::ivec2 index) {
  Image tile(kTileSize, kTileSize);
  for (int y = 0; y < kTileSize; ++y) {
    std::copy_n(&group.at(index.x * kTileSize, index.y * kTileSize + y), kTileSize, &tile.at(0, y));
  }
  return tile;
}

class Export {
 public:
  Export(const World& world, const MapExportRequest& request, const MapExportPlan& plan,
         Globe& globe, const std::filesystem::path& file, const ProgressSink& progress,
         std::stop_token stop)
      : world_(world),
        request_(request),
        plan_(plan),
        globe_(globe),
        writer_(file, request.output.string()),
        meter_(progress, plan.tiles),
        stop_(std::move(stop)) {}

  Result<> run() {
    for (std::uint32_t level = plan_.levels.first; level <= plan_.levels.last; ++level) {
      meter_.setStage(fmt::format("level {}", level));
      if (auto written = writeLevel(TileBlock(plan_.bounds, level)); !written) return written;
    }
    if (const Picture& picture = request_.picture; picture.places && picture.aids.placeNames) {
      for (std::string& credit : picture.places->credits()) credits_.insert(std::move(credit));
    }
    return writer_.finish(layer());
  }

 private:
  Result<> writeLevel(const TileBlock& block) {
    const glm::uvec2 first(block.x, block.y), count(block.columns, block.rows);
    const MercatorWindow window{std::ldexp(kTileSize, static_cast<int>(block.level)),
                                glm::dvec2(first) * double{kTileSize},
                                glm::ivec2(count) * kTileSize};
    const auto sheet = MapSheet::layOut(window, request_.picture, world_.body);
    if (!sheet) return failure(sheet);

    const std::uint32_t side = std::min(kGroupTiles, 1U << block.level);
    const glm::uvec2 end = first + count;
    for (std::uint32_t y = first.y; y < end.y; y += side - y % side) {
      for (std::uint32_t x = first.x; x < end.x; x += side - x % side) {
        const glm::uvec2 corner(x, y);
        const glm::uvec2 size = glm::min(end - corner, side - corner % side);
        const auto written =
            (*sheet)
                ->draw(globe_, glm::ivec2(corner - first) * kTileSize, glm::ivec2(size) * kTileSize)
                .and_then([&](const Image& group) {
                  return writeGroup(group, {block.level, x % (1U << block.level), y});
                });
        if (!written) return failure(written);
      }
    }
    return {};
  }

  Result<> writeGroup(const Image& group, const TileKey& first) {
    std::vector<TileKey> keys;
    for (int y = 0; y < group.height / kTileSize; ++y) {
      for (int x = 0; x < group.width / kTileSize; ++x) {
        keys.push_back({first.level, first.x + x, first.y + y});
      }
    }
    std::vector<Bytes> encoded(keys.size());
    const auto encode = [&](std::size_t i, const std::stop_token&) {
      const Image tile = tileIn(group, {keys[i].x - first.x, keys[i].y - first.y});
      return (request_.jpeg ? encodeJpeg(tile, kJpegQuality) : encodeTilePng(tile))
          .map([&](Bytes bytes) { encoded[i] = std::move(bytes); });
    };
    const auto threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    Result<> written = inParallel(keys.size(), threads, stop_, encode);
    for (std::size_t i = 0; written && i < keys.size(); ++i) {
      written = writer_.add(keys[i], encoded[i]);
    }
    for (std::string& credit : world_.layers->credits(keys)) credits_.insert(std::move(credit));
    meter_.advance(keys.size());
    return written;
  }

  PackLayer layer() const {
    PackLayer layer{.bounds = plan_.bounds,
                    .extent = plan_.bounds,
                    .zooms = plan_.levels,
                    .format = request_.jpeg ? TileFormat::kJpeg : TileFormat::kPng,
                    .metadata = {{"name", request_.output.stem().string()}, {"type", "baselayer"}}};
    if (!credits_.empty()) {
      layer.metadata["attribution"] = asHtml(fmt::to_string(fmt::join(credits_, "; ")));
    }
    if (request_.picture.aids.slope) {
      layer.metadata["description"] =
          "Slopes: yellow from 30°, orange from 35°, red from 40°, purple from 45°, dark blue from "
          "50°. Levels coarser than the heights show them gentler than they are.";
    }
    return layer;
  }

  const World& world_;
  const MapExportRequest& request_;
  MapExportPlan plan_;
  Globe& globe_;
  MbtilesWriter writer_;
  ProgressMeter meter_;
  std::stop_token stop_;
  std::set<std::string> credits_;
};

}  // namespace

Result<MapExportReport> exportMap(const World& world, const MapExportRequest& request,
                                  const ProgressSink& progress, const std::stop_token& stop) {
  if (const auto here = checkEarth(world, "A map in tiles"); !here) return failure(here);
  const auto plan = planMapExport(world, request);
  if (!plan) return failure(plan);
  const auto globe = Globe::create(world, {.warn = request.warn});
  if (!globe) return failure(globe);

  const std::filesystem::path partial = partialBeside(request.output);
  // Unlike SQLite, this can say why a file cannot be made.
  Result<> done = NewFile(partial, request.output).close();
  if (done) done = Export(world, request, *plan, **globe, partial, progress, stop).run();
  std::error_code ignored;
  const std::uint64_t bytes = std::filesystem::file_size(partial, ignored);
  if (done) done = moveIntoPlace(partial, request.output);
  if (done) return MapExportReport{*plan, bytes};
  std::filesystem::remove(partial, ignored);
  return failure(done);
}

}  // namespace tellurion
