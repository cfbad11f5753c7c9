// Sources with a GeoTIFF for each square degree. Each block is spooled as a file of its own.
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "base/in_parallel.h"
#include "base/text.h"
#include "engine/area.h"
#include "engine/fetch/cog.h"
#include "engine/fetch/source_plan.h"
#include "io/rasters.h"

namespace tellurion {
namespace {

constexpr std::size_t kMostCells = 1000;
// A file's edge may lie half a cell off the whole degree, so the next file may be needed.
constexpr double kEdgeDegrees = 1.0 / 2400;

std::string latName(Cell cell) {
  return fmt::format("{}{:02}", cell.lat < 0 ? 'S' : 'N', std::abs(cell.lat));
}

std::string lonName(Cell cell) {
  return fmt::format("{}{:03}", cell.lon < 0 ? 'W' : 'E', std::abs(cell.lon));
}

std::string urlOf(const Source& source, Cell cell) {
  return filledIn(filledIn(source.url, "{lat}", latName(cell)), "{lon}", lonName(cell));
}

Result<std::set<std::string>> listedCells(const Planner& planner) {
  const std::string& url = planner.plan.source.indexUrl;
  const auto index = planner.get(url);
  if (!index) return failure(index);
  const std::string text(index->begin(), index->end());
  // Taken for a list, a log-in page would turn all land into sea.
  if (trimmed(text).empty() || text.find('<') != std::string::npos) {
    return badDownload(url, "no list of cells");
  }
  std::istringstream lines(text);
  return std::set<std::string>(std::istream_iterator<std::string>(lines), {});
}

struct CellFile {
  std::shared_ptr<const ByteSource> bytes;
  cog::Level level;
  std::size_t overview = 0;
};

// At the overview that is nearest to the wanted level. Null if there is no such file.
Result<std::shared_ptr<const CellFile>> openCell(const Planner& planner, Cell cell) {
  const std::string url = urlOf(planner.plan.source, cell);
  const auto file = planner.open(url);
  if (!file && file.error().kind == ErrorKind::kMissing) return nullptr;
  if (!file) return failure(file);
  const auto levels = cog::levelsOf(**file, planner.plan.source.content == Content::kElevation);
  if (!levels && levels.error().kind != ErrorKind::kInvalid) return failure(levels);
  if (!levels) return badDownload(url, levels.error().message);
  const cog::Level& full = levels->front();
  if (!(std::abs(full.corner.x - cell.lon) < 0.1 && std::abs(full.corner.y - cell.lat - 1) < 0.1 &&
        full.cell.x > 0 && full.cell.y > 0)) {
    return badDownload(url, "a raster that is not that square degree, in latitude and longitude");
  }
  // By the area's middle, so that all its cells agree.
  const double texelDegrees = std::ldexp(360.0 / kTileSize, -static_cast<int>(planner.plan.level)) *
                              std::cos(planner.area.centre().lat.radians());
  std::size_t overview = 0;
  while (overview + 1 < levels->size() &&
         (*levels)[overview + 1].cell.y < std::numbers::sqrt2 * texelDegrees) {
    ++overview;
  }
  return std::make_shared<const CellFile>(CellFile{*file, (*levels)[overview], overview});
}

Result<> decodes(const std::filesystem::path& file, Content content) {
  const RasterOptions options{.kind = content == Content::kElevation ? LayerKind::kElevation
                                                                     : LayerKind::kImagery};
  const auto rasters = openRasters({{file.string()}}, options, [](const std::string&) {});
  if (!rasters) return failure(rasters);
  const auto readAll = [](const auto& grid) {
    const Window all{0, 0, grid->layout().width, grid->layout().height};
    return grid->read(all, 0, Fidelity::kExact, {}).map([](const auto&) {});
  };
  const RasterLayer& layer = rasters->layers.front();
  return layer.heights ? readAll(layer.heights) : readAll(layer.colours);
}

Result<> downloadBlock(const CellFile& file, glm::ivec2 block, const std::string& piece,
                       Content content, const Spool& spool) {
  std::vector<Bytes> planes;
  for (const ByteRange range : file.level.rangesOf(block)) {
    auto plane = file.bytes->read(range);
    if (!plane) return failure(plane);
    planes.push_back(std::move(*plane));
  }
  return spool.put(piece, file.level.fileOf(block, planes), [&](const auto& path) -> Result<> {
    auto decoded = decodes(path, content);
    if (decoded || decoded.error().kind == ErrorKind::kUnavailable) return decoded;
    return badDownload(file.bytes->name(), "a block that cannot be decoded");
  });
}

void planBlocks(Planner& planner, Cell cell, const std::shared_ptr<const CellFile>& file) {
  const cog::Level& level = file->level;
  const auto pieceOf = [&](std::size_t overview, glm::ivec2 block) {
    return fmt::format("{}{}-{}-{}-{}.tif", latName(cell), lonName(cell), overview, block.x,
                       block.y);
  };
  for (glm::ivec2 block(0); block.y < level.blocks.y; ++block.y) {
    for (block.x = 0; block.x < level.blocks.x; ++block.x) {
      // With the half cell that interpolation needs.
      const glm::dvec2 low = (glm::dvec2(block * level.blockSize) - 0.5) * level.cell;
      const glm::dvec2 high =
          (glm::dvec2(glm::min((block + 1) * level.blockSize, level.size)) + 0.5) * level.cell;
      const Bounds box = Bounds::between(level.corner.x + low.x, level.corner.y - high.y,
                                         level.corner.x + high.x, level.corner.y - low.y);
      std::uint64_t bytes = 0;
      for (const ByteRange range : level.rangesOf(block)) bytes += range.length;
      const std::string piece = pieceOf(file->overview, block);
      if (bytes == 0 || !box.intersects(planner.area) || !planner.wants(piece)) continue;
      planner.plan.downloads.push_back(
          {bytes, [=, content = planner.plan.source.content](const Spool& spool, const auto&) {
             return downloadBlock(*file, block, piece, content, spool);
           }});
    }
  }
  const double lat = planner.area.centre().lat.degrees;
  planner.plan.detail =
      fmt::format("cells of {}", sidesText({0, lat, level.cell.x, lat + level.cell.y}));
}

}  // namespace

Result<std::vector<Cell>> cellsOf(const Bounds& area, const Source& source) {
  const auto whole = [](double degrees) { return static_cast<int>(std::floor(degrees)); };
  const int west = whole(area.west), east = std::min(whole(area.east + kEdgeDegrees), west + 359);
  std::vector<Cell> cells;
  for (int lat = std::max(whole(area.south - kEdgeDegrees), -90); lat < area.north; ++lat) {
    for (int lon = west; lon <= east; ++lon) cells.push_back({lat, (lon + 180) % 360 - 180});
  }
  if (cells.size() <= kMostCells) return cells;
  return fail(ErrorKind::kInvalid,
              "{}: this area has {} square degrees, and the limit for one fetch is {}. Fetch it in "
              "parts, or from a source of tiles such as {}.",
              source.id, cells.size(), kMostCells,
              source.content == Content::kElevation ? "terrain-tiles" : "blue-marble");
}

Result<std::vector<Cell>> planCells(Planner& planner, std::span<const Cell> cells) {
  const Source& source = planner.plan.source;
  const auto listed = source.indexUrl.empty() ? std::set<std::string>() : listedCells(planner);
  if (!listed) return failure(listed);

  std::vector<std::shared_ptr<const CellFile>> files(cells.size());
  const auto opened = inParallel(
      cells.size(), static_cast<int>(source.connections), planner.stop,
      [&](std::size_t i, const std::stop_token&) -> Result<> {
        if (!listed->empty() && !listed->contains(stemOf(urlOf(source, cells[i])))) return {};
        return openCell(planner, cells[i]).map([&](const auto& file) { files[i] = file; });
      });
  if (!opened) return failure(opened);

  std::vector<Cell> absent;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    files[i] ? planBlocks(planner, cells[i], files[i]) : absent.push_back(cells[i]);
  }
  return absent;
}

}  // namespace tellurion
