#include "io/rasters/mosaic_reader.h"

#include <algorithm>
#include <thread>

#include "io/rasters/gdal_setup.h"
#include "io/rasters/means.h"
#include "io/rasters/windows.h"

namespace tellurion {
namespace {

// One that is at least as fine as `level`, and less than twice as fine.
std::optional<int> overviewAt(const RasterFile& file, int level) {
  const int axis = file.size.x >= file.size.y ? 0 : 1;
  for (std::size_t i = 0; i < file.overviews.size(); ++i) {
    const int side = file.overviews[i][axis];
    if (side >= file.size[axis] >> level && side < file.size[axis] >> (level - 1)) {
      return static_cast<int>(i);
    }
  }
  return std::nullopt;
}

// For `count` cells of `level` from `first`, the overview's cells under their centres. An overview
// spans its file's extent, so the two grids drift apart by up to a cell.
std::vector<int> nearestCells(int first, int count, int level, int corner, int side,
                              int overviewSide) {
  std::vector<int> cells(count);
  for (int i = 0; i < count; ++i) {
    const double centre = std::ldexp(first + i + 0.5, level) - corner;
    cells[i] = static_cast<int>(std::clamp(centre * overviewSide / side, 0.0, overviewSide - 1.0));
  }
  return cells;
}

// GDAL's client for map services does not retry. One that is `down` gets one try, until it answers.
template <class Read>
auto retried(Read read, std::atomic<bool>& down) {
  auto cells = read();
  for (int tries = 1; !cells && !down && tries < 3; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(125 << tries));
    cells = read();
  }
  down = !cells;
  return cells;
}

}  // namespace

template <class Pixel>
MosaicReader<Pixel>::MosaicReader(Mosaic mosaic, Decoder decoder, std::shared_ptr<DatasetPool> pool)
    : mosaic_(std::move(mosaic)), decoder_(std::move(decoder)), pool_(std::move(pool)) {
  for (const Piece& piece : mosaic_.pieces) {
    windows_.push_back(piece.window());
    cells_ += piece.file.cells();
  }
  const bool useOverviews = cells_ > kSmallGridCells || firstFile().source.remote;
  for (int level = 1; useOverviews && level < 31; ++level) {
    const auto holds = [&](const Piece& piece) {
      return overviewAt(piece.file, level).has_value();
    };
    if (std::all_of(mosaic_.pieces.begin(), mosaic_.pieces.end(), holds)) {
      storedLevels_.push_back(level);
    }
  }
}

template <class Pixel>
Window MosaicReader<Pixel>::extent(int level) const {
  return coarser({0, 0, mosaic_.size.x, mosaic_.size.y}, level);
}

template <class Pixel>
int MosaicReader<Pixel>::storedLevel(int reduction) const {
  return *std::prev(std::upper_bound(storedLevels_.begin(), storedLevels_.end(), reduction));
}

template <class Pixel>
double MosaicReader<Pixel>::cost(const Window& window, int level) const {
  double cells = 0;
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    const Window whole = coarser(windows_[i], level);
    Window part = intersection(whole, window);
    if (cellsIn(part) == 0) continue;
    part.width = std::max(part.width, std::min(mosaic_.pieces[i].file.blockSize.x, whole.width));
    cells += cellsIn(part);
  }
  return cells;
}

template <class Pixel>
Result<Raster<Pixel>> MosaicReader<Pixel>::readPiece(const Piece& piece, const Window& part,
                                                     int level) const {
  const RasterFile& file = piece.file;
  takeNetworkRefusal();
  const DatasetPool::Lease dataset = pool_->lease(file.source.path);
  if (!dataset) return tl::unexpected(unreadable(file));
  if (level == 0) {
    return decoder_({*dataset,
                     file,
                     {part.x - piece.corner.x, part.y - piece.corner.y, part.width, part.height}});
  }

  const std::optional<int> overview = overviewAt(file, level);
  const glm::ivec2 size = file.overviews[*overview];
  const auto xs = nearestCells(part.x, part.width, level, piece.corner.x, file.size.x, size.x);
  const auto ys = nearestCells(part.y, part.height, level, piece.corner.y, file.size.y, size.y);
  const Window stored{xs[0], ys[0], xs.back() + 1 - xs[0], ys.back() + 1 - ys[0]};
  return decoder_({*dataset, file, stored, overview}).map([&](const Raster<Pixel>& read) {
    Raster<Pixel> cells(part.width, part.height);
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) cells.at(x, y) = read.at(xs[x] - xs[0], ys[y] - ys[0]);
    }
    return cells;
  });
}

template <class Pixel>
auto MosaicReader<Pixel>::read(const Window& window, int level) const -> Reading {
  Reading reading;
  const auto allocate = [&] {
    if (reading.cells.empty()) reading.cells = {window.width, window.height, kUnknown<Pixel>};
  };
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    const Window part = intersection(coarser(windows_[i], level), window);
    if (cellsIn(part) == 0) continue;
    const auto read = [&] { return readPiece(mosaic_.pieces[i], part, level); };
    auto cells = firstFile().source.service ? retried(read, *serviceDown_) : read();
    if (!cells) {
      reading.fault = cells.error();
    } else if (reading.cells.empty() && cellsIn(part) == cellsIn(window)) {
      reading.cells = std::move(*cells);
    } else {
      allocate();
      for (int y = 0; y < part.height; ++y) {
        Pixel* under = &reading.cells.at(part.x - window.x, part.y - window.y + y);
        for (const Pixel& cell : cells->row(y)) {
          if (knownPart(cell) > 0) *under = cell;
          ++under;
        }
      }
    }
  }
  allocate();
  return reading;
}

template <class Pixel>
Pixel MosaicReader<Pixel>::probe(glm::ivec2 cell) const {
  const Window one{cell.x, cell.y, 1, 1};
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    const RasterFile& file = mosaic_.pieces[i].file;
    if (cellsIn(intersection(windows_[i], one)) > 0 && file.sequential &&
        file.cells() > kQuickCells) {
      return kUnknown<Pixel>;
    }
  }
  return read(one, 0).cells.pixels[0];
}

template class MosaicReader<float>;
template class MosaicReader<Rgba>;

}  // namespace tellurion
