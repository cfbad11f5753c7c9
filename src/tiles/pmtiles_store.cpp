#include "tiles/pmtiles_store.h"

#include <algorithm>

#include "geo/tiling.h"
#include "tiles/shared_cache.h"
#include "tiles/store_metadata.h"

namespace tellurion {
namespace {

using pmtiles::Entry;
using Directory = std::shared_ptr<const std::vector<Entry>>;

constexpr int kMaxDepth = 4;  // Of directories, as in the reference readers.
constexpr std::size_t kLeafCacheBytes = std::size_t{8} << 20;

struct Ids {
  std::uint64_t first, end;
};

// Of the tiles of `zoom` that lie in `key`.
Ids idsBelow(const TileKey& key, std::uint32_t zoom) {
  const std::uint32_t shift = 2 * (zoom - key.level);
  const std::uint64_t along = pmtiles::idOf(key) - pmtiles::idOf({key.level, 0, 0});
  const std::uint64_t first = pmtiles::idOf({zoom, 0, 0}) + (along << shift);
  return {first, first + (std::uint64_t{1} << shift)};
}

class Archive final : public PmtilesStore {
 public:
  explicit Archive(std::shared_ptr<const ByteSource> source) : source_(std::move(source)) {}

  Result<> open() {
    const auto bytes = source_->read({0, std::min(source_->size(), pmtiles::kHeaderBytes)});
    if (!bytes) return failure(bytes);
    const auto header = named(pmtiles::decodeHeader(*bytes));
    if (!header) return failure(header);
    header_ = *header;
    for (const ByteRange& part : {header_.root, header_.metadata, header_.leaves, header_.tiles}) {
      if (part.length > 0 &&
          (part.offset > source_->size() || part.length > source_->size() - part.offset)) {
        return tl::unexpected(damage("the file is cut short"));
      }
    }
    const auto root = directoryAt(header_.root);
    if (!root) return failure(root);
    root_ = *root;
    if (header_.metadata.length > 0) {
      const auto json = readPart(header_.metadata, header_.directoryCompression);
      if (!json) return failure(json);
      metadata_ = metadataOfJson(*json);
    }
    // A header may claim zooms that have no tiles.
    if (!root_->empty()) zooms_.first = pmtiles::keyOf(root_->front().id).level;
    if (root_->empty() || zooms_.first > kMaxLevel) {
      return fail(ErrorKind::kInvalid, "{}: it holds no tiles.", source_->name());
    }
    zooms_.last = std::clamp(header_.zooms.last, zooms_.first, kMaxLevel);
    while (zooms_.last > zooms_.first && !mayHold(idsBelow({}, zooms_.last))) --zooms_.last;
    return {};
  }

  const pmtiles::Header& header() const override { return header_; }
  StoreInfo info() const override { return {"PMTiles", header_.format, metadata_}; }
  LevelRange zooms() const override { return zooms_; }

  Bounds bounds() const override {
    const Bounds& box = header_.bounds;
    const double limit = kMercatorLimit.degrees;
    return {box.west, std::clamp(box.south, -limit, limit), box.east,
            std::clamp(box.north, -limit, limit)};
  }

  Bounds extent() const override {
    constexpr double kRounding = 1e-6;
    const Bounds box = bounds();
    const auto corner = [&](double lat, double lon) {
      return boundsOf(tileAt(latLon(lat, lon), zooms_.first));
    };
    const Bounds first = corner(box.north - kRounding, box.west + kRounding);
    const Bounds last = corner(box.south + kRounding, box.east - kRounding);
    return Bounds::between(first.west, last.south, last.east + (box.east > 180 ? 360 : 0),
                           first.north);
  }

  bool holds(const TileKey& key) const override {
    return key.level <= zooms_.last && mayHold(idsBelow(key, key.level));
  }

  bool holdsAtOrBelow(const TileKey& key) const override {
    for (std::uint32_t zoom = std::max(key.level, zooms_.first); zoom <= zooms_.last; ++zoom) {
      if (mayHold(idsBelow(key, zoom))) return true;
    }
    return false;
  }

  Result<std::optional<ByteRange>> locate(const TileKey& key) const override {
    const auto entry = firstOf(idsBelow(key, key.level), *root_, 1);
    if (!entry) return failure(entry);
    if (!*entry) return std::nullopt;
    return within(header_.tiles, **entry);
  }

  Result<Bytes> read(const TileKey& key) const override {
    const auto range = locate(key);
    if (!range) return failure(range);
    if (!*range) return fail(ErrorKind::kMissing, "{}: there is no such tile.", nameOf(key));
    return readPart(**range, header_.tileCompression);
  }

  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {}", source_->name(), toString(key));
  }

  std::vector<TileKey> samples() const override {
    std::vector<TileKey> keys;
    for (const std::uint32_t zoom : {zooms_.last, zooms_.first}) {
      const Ids all = idsBelow({}, zoom);
      const TileKey middle = tileAt(bounds().centre(), zoom);
      for (const std::uint64_t from : {pmtiles::idOf(middle), all.first}) {
        const auto entry = firstOf({from, all.end}, *root_, 1);
        if (!entry) keys.push_back(middle);
        if (entry && *entry) keys.push_back(pmtiles::keyOf(std::max(from, (*entry)->id)));
      }
    }
    return keys;
  }

  void forEachTile(std::uint32_t zoom, const TileVisitor& visit) const override {
    for (Ids left = idsBelow({}, zoom); left.first < left.end;) {
      const auto entry = firstOf(left, *root_, 1);
      // Reading this tile tells of the damage that hides the rest.
      if (!entry) visit(pmtiles::keyOf(left.first));
      if (!entry || !*entry) return;
      const std::uint64_t end = std::min(left.end, (*entry)->id + (*entry)->runLength);
      for (left.first = std::max(left.first, (*entry)->id); left.first < end; ++left.first) {
        if (!visit(pmtiles::keyOf(left.first))) return;
      }
    }
  }

 private:
  Error damage(const std::string& cause) const {
    return {ErrorKind::kCorrupt,
            fmt::format("{}: {}. Copy or download it again.", source_->name(), cause)};
  }

  template <class T>
  Result<T> named(Result<T> result) const {
    if (!result) return tl::unexpected(damage(result.error().message));
    return result;
  }

  Result<ByteRange> within(const ByteRange& section, const Entry& entry) const {
    if (entry.offset > section.length || entry.length > section.length - entry.offset) {
      return tl::unexpected(damage("its directory is damaged"));
    }
    return ByteRange{section.offset + entry.offset, entry.length};
  }

  Result<Bytes> readPart(ByteRange range, Compression compression) const {
    if (range.length > kMaxDecompressedBytes) return tl::unexpected(damage("it is damaged"));
    return source_->read(range).and_then(
        [&](Bytes bytes) { return named(decompress(std::move(bytes), compression)); });
  }

  Result<Directory> directoryAt(ByteRange range) const {
    return readPart(range, header_.directoryCompression)
        .and_then([&](const Bytes& bytes) { return named(pmtiles::decodeDirectory(bytes)); })
        .map([](std::vector<Entry> entries) {
          return std::make_shared<const std::vector<Entry>>(std::move(entries));
        });
  }

  struct Leaf {
    Result<Directory> entries;
    std::size_t bytes() const { return entries ? (*entries)->size() * sizeof(Entry) : 0; }
  };

  Result<Directory> leafOf(const Entry& entry) const {
    const auto read = [&] {
      return Leaf{within(header_.leaves, entry).and_then([&](auto at) { return directoryAt(at); })};
    };
    const auto leaf = leaves_.findOrMake(entry.offset, read);
    if (!leaf->entries) leaves_.erase(entry.offset);
    return leaf->entries;
  }

  // The first run of tiles that meets `ids`.
  Result<std::optional<Entry>> firstOf(Ids ids, const std::vector<Entry>& entries,
                                       int depth) const {
    if (depth > kMaxDepth) return tl::unexpected(damage("its directories form a loop"));
    auto entry = std::ranges::upper_bound(entries, ids.first, {}, &Entry::id);
    if (entry != entries.begin()) --entry;
    // A sound leaf starts with a tile, so only the first of these two can fail to have one.
    for (int i = 0; i < 2 && entry != entries.end() && entry->id < ids.end; ++i, ++entry) {
      if (entry->runLength == 0) {
        auto found = leafOf(*entry).and_then(
            [&](const Directory& leaf) { return firstOf(ids, *leaf, depth + 1); });
        if (!found || *found) return found;
      } else if (entry->id + entry->runLength > ids.first) {
        return *entry;
      }
    }
    return std::nullopt;
  }

  bool mayHold(Ids ids) const {
    const auto entry = firstOf(ids, *root_, 1);
    return !entry || entry->has_value();
  }

  std::shared_ptr<const ByteSource> source_;
  pmtiles::Header header_;
  Directory root_;
  StoreMetadata metadata_;
  LevelRange zooms_;
  mutable SharedCache<std::uint64_t, Leaf> leaves_{kLeafCacheBytes};
};

}  // namespace

Result<std::shared_ptr<const PmtilesStore>> openPmtiles(std::shared_ptr<const ByteSource> source) {
  auto archive = std::make_shared<Archive>(std::move(source));
  if (const auto opened = archive->open(); !opened) return failure(opened);
  return archive;
}

}  // namespace tellurion
