#include "base/in_parallel.h"
#include "base/system.h"
#include "base/text.h"
#include "io/block_means.h"
#include "io/customary_voids.h"
#include "io/overlay_colours.h"
#include "io/tiff/plain_placement.h"
#include "io/tiff/tiff_blocks.h"
#include "io/tiff/tiff_plugin.h"

#include "tiles/footprint.h"
#include "tiles/shared_cache.h"

namespace tellurion {
namespace {

constexpr std::size_t kCacheBytes = std::size_t{32} << 20;

class PlainGrid final : public HeightField {
 public:
  PlainGrid(PlainPlacement placement, std::unique_ptr<TiffBlocks> blocks)
      : placement_(placement), blocks_(std::move(blocks)) {}

  const GridLayout& layout() const override { return placement_.layout(); }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(),
                           [&](LatLon place) { return placement_.cellOf(place); });
  }

  Result<GridWindow<float>> read(Window window, int reduction, Fidelity,
                                 const std::stop_token& stop) const override {
    if (reduction > 0) return readMeans(window, reduction, stop);
    Raster<float> cells(window.width, window.height);
    const auto read =
        forEachBlock(window, stop, [&](glm::ivec2 block, Window place, Window part) -> Result<> {
          // Of a block that is wanted whole, most likely no part is wanted again.
          if (part.width == place.width && part.height == place.height &&
              !cache_.find(keyOf(block)))
            return blocks_->decode(block, &cells.at(part.x - window.x, part.y - window.y),
                                   window.width);
          return cached(block)->cells.map([&](const Raster<float>& own) {
            copyPixels(own, {part.x - place.x, part.y - place.y, part.width, part.height}, cells,
                       part.x - window.x, part.y - window.y);
          });
        });
    return read.map([&] { return GridWindow<float>{std::move(cells)}; });
  }

  // Known cells from several parts of the grid.
  Result<std::vector<SpotHeight>> spots() const {
    std::vector<glm::ivec2> blocks;
    for (const glm::dvec2 share :
         {glm::dvec2(0.5), {0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}})
      blocks.push_back(glm::ivec2(glm::dvec2(blocks_->size()) * share) / blocks_->blockSize());
    // Faults are kept with the blocks.
    std::ignore =
        inParallel(blocks.size(), usableProcessors(), {}, [&](std::size_t i, const auto&) {
          cached(blocks[i]);
          return Result<>();
        });
    std::vector<SpotHeight> found;
    for (const glm::ivec2 block : blocks) {
      const Window place = blocks_->windowOf(block);
      const auto decoded = cached(block);
      if (!decoded->cells) return failure(decoded->cells);
      for (int i = 1; i < 8; i += 2) {
        const glm::ivec2 cell(place.width * i / 8, place.height * (3 * i % 8) / 8);
        const float height = decoded->cells->at(cell.x, cell.y);
        if (std::isnan(height)) continue;
        found.push_back({placement_.placeOf(glm::dvec2(cell + glm::ivec2(place.x, place.y)) + 0.5),
                         MslHeight(height)});
      }
    }
    return found;
  }

 private:
  struct Decoded {
    Result<Raster<float>> cells;
    std::size_t bytes() const { return cells ? cells->bytes() : 0; }
  };

  static std::int64_t keyOf(glm::ivec2 block) { return std::int64_t{block.y} << 32 | block.x; }

  std::shared_ptr<const Decoded> cached(glm::ivec2 block) const {
    return cache_.findOrMake(keyOf(block), [&] {
      const Window place = blocks_->windowOf(block);
      Raster<float> cells(place.width, place.height);
      return Decoded{blocks_->decode(block, cells.pixels.data(), place.width).map([&] {
        return std::move(cells);
      })};
    });
  }

  template <class Visit>
  Result<> forEachBlock(Window window, const std::stop_token& stop, Visit visit) const {
    const glm::ivec2 size = blocks_->blockSize();
    for (int y = window.y / size.y; y * size.y < window.y + window.height; ++y) {
      for (int x = window.x / size.x; x * size.x < window.x + window.width; ++x) {
        if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Reading was stopped.");
        const Window place = blocks_->windowOf({x, y});
        if (auto done = visit({x, y}, place, intersection(place, window)); !done) return done;
      }
    }
    return {};
  }

  Result<GridWindow<float>> readMeans(Window window, int reduction,
                                      const std::stop_token& stop) const {
    BlockMeans means(window, reduction);
    return forEachBlock(means.unreduced(layout()), stop,
                        [&](glm::ivec2 block, Window place, Window part) {
                          return cached(block)->cells.map(
                              [&](const Raster<float>& own) { means.add(own, place, part); });
                        })
        .map([&] { return GridWindow<float>{means.means()}; });
  }

  PlainPlacement placement_;
  std::unique_ptr<TiffBlocks> blocks_;
  mutable SharedCache<std::int64_t, Decoded> cache_{kCacheBytes};
};

bool hasMaskOrSidecar(const std::string& path) {
  std::error_code ignored;
  for (const std::string& sidecar :
       {path + ".aux.xml", path + ".msk", path + ".aux",
        std::filesystem::path(path).replace_extension(".aux").string()}) {
    if (std::filesystem::exists(sidecar, ignored)) return true;
  }
  const auto file = TiffFile::read(path);
  while (file && TIFFReadDirectory(file->get()) != 0) {
    if (file->number<std::uint32_t>(TIFFTAG_SUBFILETYPE) != FILETYPE_REDUCEDIMAGE) return true;
  }
  return false;
}

}  // namespace

std::optional<RasterSet> openWithLibtiff(const std::string& path, const RasterOptions& options) {
  std::error_code ignored;
  if (options.kind == LayerKind::kImagery || options.raw || options.remote ||
      options.metresPerVerticalUnit.value_or(1) != 1 || options.datum == Datum::kEllipsoid ||
      options.settings != RasterSettings() || !std::filesystem::is_regular_file(path, ignored))
    return std::nullopt;
  const auto file = TiffFile::read(path);
  if (!file || hasMaskOrSidecar(path)) return std::nullopt;
  // A band's scale, offset and unit are items with a role.
  if (file->text(kMetadataTag).find(kOverlayColoursKey) != std::string::npos) return std::nullopt;
  if (lowerCase(file->text(kMetadataTag)).find("role=") != std::string::npos) return std::nullopt;
  std::optional<float> nodata;
  if (const std::string text = file->text(kNodataTag); !text.empty()) {
    const auto number = text == "nan" ? std::nan("") : numberIn(text);
    if (!number) return std::nullopt;
    nodata = static_cast<float>(*number);
  }
  auto blocks = TiffBlocks::of(path, *file, nodata);
  const auto placement = blocks ? PlainPlacement::of(*file, blocks->size()) : std::nullopt;
  if (!placement) return std::nullopt;

  RasterLayer layer{.name = path,
                    .format = "GeoTIFF",
                    .crs = placement->mapping().crs,
                    .credit = std::string(trimmed(file->text(TIFFTAG_COPYRIGHT))),
                    .files = {{0, 0, blocks->size().x, blocks->size().y}},
                    .mapping = placement->mapping(),
                    .blockSize = blocks->blockSize()};
  const auto grid = std::make_shared<PlainGrid>(*placement, std::move(blocks));
  auto spots = grid->spots();
  // In the deep sea, it takes a wider survey to tell what kVoidOrTrench is.
  const auto isDeep = [](const SpotHeight& spot) { return spot.height.metres < kTrenchMetres / 5; };
  if (!spots || (!nodata && std::ranges::any_of(*spots, isDeep))) return std::nullopt;
  layer.heights = grid;
  if (!options.metresPerVerticalUnit) layer.assumedMetres = std::move(*spots);
  return RasterSet{{std::move(layer)}, {std::filesystem::absolute(path)}};
}

}  // namespace tellurion
