#include "tiles/folder_store.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "geo/tiling.h"
#include "tiles/compression.h"
#include "tiles/store_metadata.h"

namespace tellurion {
namespace {

constexpr std::array<std::string_view, 10> kExtensions{".png", ".jpg", ".jpeg", ".webp", ".pbf",
                                                       ".mvt", ".PNG", ".JPG",  ".JPEG", ".WEBP"};

// Bounds are exact for a zoom with up to this many files, and estimated from as many beyond it.
constexpr std::size_t kFilesForBounds = 1000;
// How many columns of each deeper zoom are searched for tiles that lack their ancestors.
constexpr int kColumnsForOrphans = 32;

// Calls `visit(number, rest)` for each entry whose name starts with a number below `limit`.
template <class Visit>
void forEachNumbered(const std::filesystem::path& folder, std::uint32_t limit, Visit visit) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::uint32_t number = 0;
    const auto [rest, fault] = std::from_chars(name.data(), name.data() + name.size(), number);
    const bool padded = name[0] == '0' && rest > name.data() + 1;
    if (fault == std::errc() && !padded && number < limit) visit(number, std::string_view(rest));
  }
}

}  // namespace

FolderStore::FolderStore(std::filesystem::path folder, std::optional<bool> tms)
    : folder_(std::move(folder)),
      tms_(tms ? *tms : readFile(folder_ / "tilemapresource.xml").has_value()) {
  forEachNumbered(folder_, kMaxLevel + 1, [&](std::uint32_t zoom, std::string_view rest) {
    if (rest.empty()) zooms_[zoom];
  });
  const auto hasTiles = [&](std::uint32_t zoom) {
    return std::ranges::any_of(columnsOf(zoom),
                               [&](auto& column) { return !filesOf(zoom, column).empty(); });
  };
  while (!empty() && !hasTiles(zooms_.begin()->first)) zooms_.erase(zooms_.begin());
  while (!empty() && !hasTiles(zooms_.rbegin()->first)) zooms_.erase(std::prev(zooms_.end()));
}

FolderStore::Zoom& FolderStore::columnsOf(std::uint32_t zoom) const {
  std::optional<Zoom>& columns = zooms_.at(zoom);
  if (!columns) {
    columns.emplace();
    forEachNumbered(folder_ / std::to_string(zoom), 1U << zoom,
                    [&](std::uint32_t x, std::string_view rest) {
                      if (rest.empty()) (*columns)[x];
                    });
  }
  return *columns;
}

const FolderStore::Column& FolderStore::filesOf(std::uint32_t zoom,
                                                Zoom::value_type& column) const {
  std::optional<Column>& files = column.second;
  if (!files) {
    files.emplace();
    forEachNumbered(folder_ / fmt::format("{}/{}", zoom, column.first), 1U << zoom,
                    [&](std::uint32_t y, std::string_view rest) {
                      const auto* known = std::ranges::find(kExtensions, rest);
                      if (known == kExtensions.end()) return;
                      files->push_back(
                          {rowOf(zoom, y), static_cast<std::uint8_t>(known - kExtensions.begin())});
                    });
    std::ranges::sort(*files, {}, [](File file) { return std::pair(file.y, file.extension); });
  }
  return *files;
}

const FolderStore::File* FolderStore::find(const TileKey& key) const {
  if (!zooms_.contains(key.level)) return nullptr;
  Zoom& columns = columnsOf(key.level);
  const auto column = columns.find(key.x);
  if (column == columns.end()) return nullptr;
  const Column& files = filesOf(key.level, *column);
  const auto file = std::ranges::lower_bound(files, key.y, {}, &File::y);
  return file != files.end() && file->y == key.y ? &*file : nullptr;
}

std::vector<TileKey> FolderStore::samples() const {
  const std::lock_guard lock(mutex_);
  std::vector<TileKey> keys;
  for (const std::uint32_t zoom : {zooms().last, zooms().first}) {
    Zoom& columns = columnsOf(zoom);
    for (const std::size_t quarters : {2, 1, 3}) {
      auto column = std::next(columns.begin(), static_cast<int>(columns.size() * quarters / 4));
      while (filesOf(zoom, *column).empty()) {
        if (++column == columns.end()) column = columns.begin();
      }
      const Column& files = *column->second;
      keys.push_back({zoom, column->first, files[files.size() * quarters / 4].y});
    }
  }
  return keys;
}

StoreInfo FolderStore::info() const {
  return {tms_ ? "TMS tiles" : "XYZ tiles", tileFormatNamed(nameOf(samples().front())),
          metadataOfJson(readFile(folder_ / "metadata.json").value_or(Bytes()))};
}

LevelRange FolderStore::zooms() const {
  return {zooms_.begin()->first, zooms_.rbegin()->first};
}

Bounds FolderStore::bounds() const {
  return boundsAt(zooms().last).bounds;
}

Bounds FolderStore::extent() const {
  const auto [bounds, exact] = boundsAt(zooms().first);
  return exact ? bounds
               : Bounds{bounds.west, -kMercatorLimit.degrees, bounds.east, kMercatorLimit.degrees};
}

FolderStore::Estimate FolderStore::boundsAt(std::uint32_t zoom) const {
  const std::lock_guard lock(mutex_);
  Zoom& columns = columnsOf(zoom);
  // The tiles start after the widest gap between columns, which need not be at the antimeridian.
  std::uint32_t west = columns.begin()->first, east = columns.rbegin()->first;
  std::uint32_t widestGap = west + (1U << zoom) - east, previous = west;
  std::uint32_t north = UINT32_MAX, south = 0;
  std::size_t skip = 0;
  bool exact = true;
  for (auto& column : columns) {
    if (column.first - previous > widestGap) {
      widestGap = column.first - previous;
      west = column.first;
      east = previous;
    }
    previous = column.first;
    if (skip > 0 && column.first != columns.rbegin()->first) {
      --skip;
      exact = false;
    } else if (const Column& files = filesOf(zoom, column); !files.empty()) {
      north = std::min(north, files.front().y);
      south = std::max(south, files.back().y);
      skip = std::min(columns.size() * files.size() / kFilesForBounds, columns.size() / 8);
    }
  }
  const Bounds first = boundsOf({zoom, west, north}), last = boundsOf({zoom, east, south});
  return {Bounds::between(first.west, last.south, last.east, first.north), exact};
}

bool FolderStore::holds(const TileKey& key) const {
  const std::lock_guard lock(mutex_);
  return find(key) != nullptr;
}

bool FolderStore::holdsAtOrBelow(const TileKey& key) const {
  const std::lock_guard lock(mutex_);
  const auto nearest = zooms_.lower_bound(key.level);
  for (auto entry = nearest; entry != zooms_.end(); ++entry) {
    const std::uint32_t zoom = entry->first, depth = zoom - key.level;
    Zoom& columns = columnsOf(zoom);
    const auto first = columns.lower_bound(key.x << depth);
    const auto end = columns.lower_bound((key.x + 1) << depth);
    if (entry != nearest && std::distance(first, end) > kColumnsForOrphans) break;
    for (auto column = first; column != end; ++column) {
      const Column& files = filesOf(zoom, *column);
      const auto file = std::ranges::lower_bound(files, key.y << depth, {}, &File::y);
      if (file != files.end() && file->y >> depth == key.y) return true;
    }
  }
  return false;
}

Result<Bytes> FolderStore::read(const TileKey& key) const {
  const std::string name = nameOf(key);
  return readFile(name).and_then([&](Bytes stored) {
    return decompress(std::move(stored), Compression::kUnknown).map_error([&](Error error) {
      return Error{error.kind,
                   fmt::format("{}: {}. Replace or remove this tile.", name, error.message)};
    });
  });
}

std::string FolderStore::nameOf(const TileKey& key) const {
  const std::lock_guard lock(mutex_);
  const File* file = find(key);
  const TileKey named{key.level, key.x, rowOf(key.level, key.y)};
  return (folder_ / toString(named))
      .string()
      .append(kExtensions[file != nullptr ? file->extension : 0]);
}

}  // namespace tellurion
