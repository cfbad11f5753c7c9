#include "io/rasters/pyramid.h"

#include "io/rasters/windows.h"

namespace tellurion {
namespace {

constexpr int kBlockSide = 128;
constexpr int kChunkSide = 512;  // Of one read from the files.
constexpr double kKeptLevelCells = 1 << 22;
constexpr int kMaxReduction = 31;  // Leaves one cell of any grid.

// A file stored in rows decodes a whole row for any part of it, so it is read in long windows.
glm::ivec2 shapeFor(const RasterFile& file, int level, int side, int longest) {
  const int width =
      file.blockSize.x == file.size.x ? std::clamp(file.size.x >> level, side, longest) : side;
  return {width, std::max(1, side * side / width)};
}

// Adds `cells`, which fill `window`, to the sums of `block`, which is `shift` levels coarser.
template <class Pixel, class Cell, class Add>
void accumulate(const Raster<Cell>& cells, const Window& window, int shift, const Window& block,
                Raster<Sum<Pixel>>& sums, Add add) {
  // Down the columns first, in a loop that vectorises.
  std::vector<Sum<Pixel>> columns(window.width);
  for (int y = 0; y < window.height; ++y) {
    const std::span<const Cell> row = cells.row(y);
    for (int x = 0; x < window.width; ++x) add(columns[x], row[x]);
    const int target = (window.y + y) >> shift;
    if (y + 1 < window.height && (window.y + y + 1) >> shift == target) continue;
    for (int x = 0; x < window.width; ++x) {
      sums.at(((window.x + x) >> shift) - block.x, target - block.y).add(columns[x]);
      columns[x] = {};
    }
  }
}

template <class Pixel>
std::shared_ptr<const Raster<Mean<Pixel>>> meansOf(const Raster<Sum<Pixel>>& sums) {
  const SrgbTables& srgb = srgbTables();
  auto means = std::make_shared<Raster<Mean<Pixel>>>(sums.width, sums.height);
  std::transform(sums.pixels.begin(), sums.pixels.end(), means->pixels.begin(),
                 [&](const Sum<Pixel>& sum) { return sum.mean(srgb); });
  return means;
}

}  // namespace

template <class Pixel>
Pyramid<Pixel>::Pyramid(const MosaicReader<Pixel>& reader, std::shared_ptr<BlockCache> cache,
                        WarningSink warn)
    : reader_(reader), cache_(std::move(cache)), warn_(std::move(warn)) {
  while (std::ldexp(reader.cells(), -2 * keptLevel_) > kKeptLevelCells) ++keptLevel_;
  keptLevel_ = std::max(keptLevel_, reader.storedLevel(kMaxReduction));
}

template <class Pixel>
glm::ivec2 Pyramid<Pixel>::blockSize(int reduction) const {
  return shapeFor(reader_.firstFile(), reduction, kBlockSide, 4096);
}

template <class Pixel>
double Pyramid<Pixel>::cost(const Window& window, int reduction) const {
  const int level = reader_.storedLevel(reduction);
  return reader_.cost(finer(window, reduction - level, reader_.extent(level)), level);
}

template <class Pixel>
auto Pyramid<Pixel>::cached(const Window& block, int reduction) const -> SharedBlock {
  const std::lock_guard lock(cache_->mutex);
  return std::static_pointer_cast<const Block>(
      cache_->blocks.find({this, reduction, block.x, block.y}).value_or(nullptr));
}

template <class Pixel>
bool Pyramid<Pixel>::spend(const Window& window, int reduction, double& budget) const {
  return forEachBlock(window, blockSize(reduction), [&](const Window& block) {
    if (cached(block, reduction)) return true;
    const double cells = cost(block, reduction);
    if (cells > 0 && reduction > keptLevel_) {
      return spend(finer(block, 1, reader_.extent(reduction - 1)), reduction - 1, budget);
    }
    budget -= cells;
    return budget >= 0;
  });
}

template <class Pixel>
bool Pyramid<Pixel>::isQuick(const Window& window, int reduction) const {
  double budget = kQuickCells;
  return reader_.cells() <= kSmallGridCells ||
         spend(window, std::min(reduction, kMaxReduction), budget);
}

template <class Pixel>
auto Pyramid<Pixel>::fromFiles(const Window& block, int reduction,
                               const std::stop_token& stop) const -> SharedBlock {
  const SrgbTables& srgb = srgbTables();
  const int level = reader_.storedLevel(reduction);
  const float weight = std::ldexp(1.F, 2 * level);
  const Window source = finer(block, reduction - level, reader_.extent(level));
  Raster<Sum<Pixel>> sums(block.width, block.height);
  const glm::ivec2 chunkSize = shapeFor(reader_.firstFile(), level, kChunkSide, 1 << 18);
  const bool whole = forEachBlock(source, chunkSize, [&](const Window& aligned) {
    const Window chunk = intersection(aligned, source);
    if (reader_.cost(chunk, level) == 0) return true;
    if (stop.stop_requested()) return false;
    const auto reading = reader_.read(chunk, level);
    if (reading.fault) std::call_once(warned_, warn_, reading.fault->message);
    if (reading.fault && reading.fault->kind == ErrorKind::kUnavailable) ++outages_;
    accumulate(reading.cells, chunk, reduction - level, block, sums,
               [&](Sum<Pixel>& sum, Pixel cell) { sum.add(cell, knownPart(cell) * weight, srgb); });
    return true;
  });
  return whole ? meansOf(sums) : nullptr;
}

template <class Pixel>
auto Pyramid<Pixel>::fromFiner(const Window& block, int reduction,
                               const std::stop_token& stop) const -> SharedBlock {
  const SrgbTables& srgb = srgbTables();
  const Window source = finer(block, 1, reader_.extent(reduction - 1));
  const std::optional<Block> cells = gather(source, reduction - 1, stop);
  if (!cells) return nullptr;
  Raster<Sum<Pixel>> sums(block.width, block.height);
  accumulate(*cells, source, 1, block, sums,
             [&](Sum<Pixel>& sum, Mean<Pixel> cell) { sum.add(cell.value, cell.weight, srgb); });
  return meansOf(sums);
}

template <class Pixel>
auto Pyramid<Pixel>::obtain(const Window& block, int reduction, const std::stop_token& stop) const
    -> SharedBlock {
  const BlockCache::Key key{this, reduction, block.x, block.y};
  // Only reading is claimed. Every thread goes down through the coarser blocks, to help with it.
  const bool reads = reduction <= keptLevel_;
  std::unique_lock lock(cache_->mutex);
  if (const auto found = cache_->blocks.find(key)) {
    return std::static_pointer_cast<const Block>(*found);
  }
  if (reads && !cache_->inProgress.insert(key).second) return nullptr;
  lock.unlock();

  const std::uint64_t outages = outages_;
  SharedBlock made = reads ? fromFiles(block, reduction, stop) : fromFiner(block, reduction, stop);

  lock.lock();
  // A block made during an outage may lack what a later try will get.
  if (made && outages == outages_) cache_->blocks.insert(key, made, made->bytes());
  if (reads) {
    cache_->inProgress.erase(key);
    ++cache_->finished;
    cache_->progress.notify_all();
  }
  return made;
}

template <class Pixel>
auto Pyramid<Pixel>::gather(const Window& window, int reduction, const std::stop_token& stop) const
    -> std::optional<Block> {
  Block cells(window.width, window.height);
  bool whole = true;
  forEachBlock(window, blockSize(reduction), [&](const Window& aligned) {
    const Window block = intersection(aligned, reader_.extent(reduction));
    if (cost(block, reduction) == 0) return true;
    const SharedBlock means = obtain(block, reduction, stop);
    whole = whole && means;
    const Window part = intersection(block, window);
    if (whole) {
      copyPixels(*means, {part.x - block.x, part.y - block.y, part.width, part.height}, cells,
                 part.x - window.x, part.y - window.y);
    }
    return !stop.stop_requested();
  });
  if (!whole || stop.stop_requested()) return std::nullopt;
  return cells;
}

template <class Pixel>
Result<Raster<Pixel>> Pyramid<Pixel>::read(const Window& window, int reduction,
                                           const std::stop_token& stop) const {
  reduction = std::min(reduction, kMaxReduction);
  std::optional<Block> means;
  while (true) {
    std::unique_lock lock(cache_->mutex);
    const std::uint64_t before = cache_->finished;
    lock.unlock();
    means = gather(window, reduction, stop);
    if (means) break;
    lock.lock();
    cache_->progress.wait(lock, stop, [&] { return cache_->finished != before; });
    if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Reading was stopped.");
  }

  Raster<Pixel> cells(window.width, window.height);
  const Window grid = reader_.extent(0);
  for (int y = 0; y < window.height; ++y) {
    for (int x = 0; x < window.width; ++x) {
      const Window block = finer({window.x + x, window.y + y, 1, 1}, reduction, grid);
      cells.at(x, y) = means->at(x, y).over(cellsIn(block));
    }
  }
  return cells;
}

template class Pyramid<float>;
template class Pyramid<Rgba>;

}  // namespace tellurion
