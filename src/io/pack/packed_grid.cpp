// Reads a DEM's own grid from its chunks.
#include "io/block_means.h"
#include "io/pack/pack_sources.h"
#include "io/pack/patch_codec.h"
#include "io/pack/schema.h"
#include "tiles/footprint.h"
#include "tiles/shared_cache.h"

namespace tellurion {
namespace {

constexpr std::size_t kCacheBytes = std::size_t{16} << 20;

// Empty if it is all void.
Result<Raster<float>> readChunk(const PackFile& file, const PackLayer& layer, glm::ivec2 index) {
  const Result<Bytes> blob = file.chunk(layer, index);
  if (!blob && blob.error().kind == ErrorKind::kMissing) return Raster<float>();
  if (!blob) return failure(blob);
  const Window area = layer.grid ? chunkArea(layer.grid->layout, index) : Window{};
  auto patch = isEmpty(area) ? std::nullopt : decodePatch<float>(*blob, area);
  if (!patch) return file.damaged(layer, index);
  return std::move(patch->texels);
}

class PackedGrid final : public HeightField {
 public:
  PackedGrid(std::shared_ptr<const PackFile> file, PackLayer layer, PackGrid grid)
      : file_(std::move(file)), layer_(std::move(layer)), grid_(std::move(grid)) {}

  const GridLayout& layout() const override { return grid_.layout; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    if (locator()) {
      (*locator())(places, cells);
    } else {
      std::ranges::fill(cells, glm::dvec2(0));  // So that read() is called, and tells the error.
    }
  }

  Result<GridWindow<float>> read(Window window, int reduction, Fidelity,
                                 const std::stop_token& stop) const override {
    if (!locator()) return failure(locator());
    if (reduction == 0) {
      Raster<float> cells(window.width, window.height, kVoidHeight);
      const auto copy = [&](const Raster<float>& chunk, Window place, Window part) {
        copyPixels(chunk, {part.x - place.x, part.y - place.y, part.width, part.height}, cells,
                   part.x - window.x, part.y - window.y);
      };
      return forEachChunk(window, stop, copy).map([&] {
        return GridWindow<float>{std::move(cells)};
      });
    }
    BlockMeans means(window, reduction);
    return forEachChunk(means.unreduced(layout()), stop, std::bind_front(&BlockMeans::add, &means))
        .map([&] { return GridWindow<float>{means.means()}; });
  }

 private:
  struct Decoded {
    Result<Raster<float>> cells;
    std::size_t bytes() const { return cells ? cells->bytes() : 0; }
  };

  const Result<Locator>& locator() const {
    std::call_once(located_, [&] {
      locator_ = locatorOf(grid_.mapping, {layout().width, layout().height}, file_->name());
    });
    return locator_;
  }

  template <class Visit>
  Result<> forEachChunk(Window window, const std::stop_token& stop, Visit visit) const {
    for (int y = window.y / kPackChunkSize; y * kPackChunkSize < window.y + window.height; ++y) {
      for (int x = window.x / kPackChunkSize; x * kPackChunkSize < window.x + window.width; ++x) {
        if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Reading was stopped.");
        const auto chunk = chunks_.findOrMake(chunkId({x, y}), [&] {
          return Decoded{readChunk(*file_, layer_, {x, y})};
        });
        if (!chunk->cells) return failure(chunk->cells);
        const Window place = chunkArea(layout(), {x, y});
        if (!chunk->cells->empty()) visit(*chunk->cells, place, intersection(place, window));
      }
    }
    return {};
  }

  std::shared_ptr<const PackFile> file_;
  PackLayer layer_;
  PackGrid grid_;
  mutable std::once_flag located_;
  mutable Result<Locator> locator_;
  mutable SharedCache<std::int64_t, Decoded> chunks_{kCacheBytes};
};

}  // namespace

std::shared_ptr<const HeightField> packedGrid(std::shared_ptr<const PackFile> file,
                                              const PackLayer& layer) {
  return std::make_shared<PackedGrid>(std::move(file), layer, layer.grid.value_or(PackGrid()));
}

Result<> verifyChunk(const PackFile& file, const PackLayer& layer, glm::ivec2 index) {
  return readChunk(file, layer, index).map([](const Raster<float>&) {});
}

}  // namespace tellurion
