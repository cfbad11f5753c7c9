#include "io/rasters/draft.h"

#include <bit>

#include "io/rasters/means.h"
#include "io/rasters/windows.h"

namespace tellurion {
namespace {

// Probes along one axis. They lie on multiples of a power of two, so that neighbouring windows
// and levels share them.
class Axis {
 public:
  Axis(int first, int length, int side, int across)
      : last_(side - 1),
        stride_(std::bit_ceil(static_cast<std::uint64_t>(length) / across + 1)),
        firstProbe_(first / stride_),
        count_(static_cast<int>((first + length - 1) / stride_ - firstProbe_ + 2)) {}

  int count() const { return count_; }
  int cell(int probe) const {
    return static_cast<int>(std::min<std::int64_t>((firstProbe_ + probe) * stride_, last_));
  }

  // The probe before the centre of a reduced cell, and the share of the one after it.
  std::pair<int, float> between(int reduced, int reduction) const {
    const double centre = std::min<double>(std::ldexp(reduced + 0.5, reduction) - 0.5, last_);
    const int probe = static_cast<int>(static_cast<std::int64_t>(centre) / stride_ - firstProbe_);
    const int gap = std::max(1, cell(probe + 1) - cell(probe));
    return {probe, static_cast<float>((centre - cell(probe)) / gap)};
  }

 private:
  int last_;
  std::int64_t stride_, firstProbe_;
  int count_;
};

// A probe decodes the block that it falls in, and the probes of a row share a strip.
glm::ivec2 affordableProbes(const RasterFile& file, double gridCells) {
  const double perProbe =
      file.sequential ? file.cells() : 1.0 * file.blockSize.x * file.blockSize.y;
  const double blocks = kQuickCells / std::max(perProbe, 1.0 * (1 << 14));
  if (file.blockSize.x == file.size.x && gridCells == file.cells()) {
    return {64, static_cast<int>(std::clamp(blocks, 2.0, 64.0))};
  }
  return glm::ivec2(static_cast<int>(std::clamp(std::sqrt(blocks), 2.0, 10.0)));
}

}  // namespace

template <class Pixel>
RasterDraft<Pixel>::RasterDraft(const MosaicReader<Pixel>& reader)
    : reader_(reader), probesAcross_(affordableProbes(reader.firstFile(), reader.cells())) {}

template <class Pixel>
Pixel RasterDraft<Pixel>::probe(glm::ivec2 cell) const {
  const std::uint64_t key = static_cast<std::uint64_t>(cell.y) << 32 | cell.x;
  std::unique_lock lock(mutex_);
  if (const auto found = probes_.find(key)) return *found;
  lock.unlock();
  const Pixel pixel = reader_.probe(cell);
  lock.lock();
  probes_.insert(key, pixel, 1);
  return pixel;
}

template <class Pixel>
Raster<Pixel> RasterDraft<Pixel>::read(const Window& window, int reduction) const {
  const Window grid = reader_.extent(0);
  const Window source = finer(window, std::min(reduction, 31), grid);
  const Axis columns(source.x, source.width, grid.width, probesAcross_.x);
  const Axis rows(source.y, source.height, grid.height, probesAcross_.y);
  Raster<Pixel> probes(columns.count(), rows.count());
  for (int y = 0; y < probes.height; ++y) {
    for (int x = 0; x < probes.width; ++x) probes.at(x, y) = probe({columns.cell(x), rows.cell(y)});
  }

  const SrgbTables& srgb = srgbTables();
  Raster<Pixel> cells(window.width, window.height);
  for (int y = 0; y < window.height; ++y) {
    const auto [top, down] = rows.between(window.y + y, reduction);
    for (int x = 0; x < window.width; ++x) {
      const auto [left, across] = columns.between(window.x + x, reduction);
      Sum<Pixel> sum;
      for (int corner = 0; corner < 4; ++corner) {
        const Pixel pixel = probes.at(left + corner % 2, top + corner / 2);
        const float share =
            (corner % 2 == 1 ? across : 1 - across) * (corner > 1 ? down : 1 - down);
        sum.add(pixel, knownPart(pixel) * share, srgb);
      }
      cells.at(x, y) = sum.mean(srgb).over(1);
    }
  }
  return cells;
}

template class RasterDraft<float>;
template class RasterDraft<Rgba>;

}  // namespace tellurion
