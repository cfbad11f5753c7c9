// The header and the root directory come first, in the room that the format allows them. The tiles
// follow in order, and then the metadata and the leaf directories, whose sizes are known last.
#include "base/new_file.h"
#include "io/pack/standard_files.h"
#include "tiles/pmtiles_format.h"

namespace tellurion {
namespace {

constexpr std::size_t kLeastLeafEntries = 2048;
// So few that they fit beside the header even if they do not compress.
constexpr std::size_t kMostRootEntries = 640;

class ArchiveWriter {
 public:
  explicit ArchiveWriter(const StandardExport& job)
      : job_(job),
        file_(job.file, job.name),
        leafEntries_(
            std::max<std::size_t>(kLeastLeafEntries, job.layer.tiles / kMostRootEntries + 1)) {}

  Result<> write() {
    const PackLayer& layer = job_.layer;
    Result<> written = file_.write(Bytes(pmtiles::kMaxHeaderAndRootBytes));
    header_.tiles.offset = pmtiles::kMaxHeaderAndRootBytes;
    for (std::uint32_t zoom = layer.zooms.first; written && zoom <= layer.zooms.last; ++zoom) {
      written = writeTilesBelow({}, zoom);
    }
    const Result<Bytes> metadata = written.and_then([&] { return metadataJson(); });
    if (!metadata) return failure(metadata);
    if (!root_.empty() || entries_.size() > kMostRootEntries) closeLeaf();
    const Bytes root = gzipped(pmtiles::encodeDirectory(root_.empty() ? entries_ : root_));

    header_.root = {pmtiles::kHeaderBytes, root.size()};
    header_.metadata = {header_.tiles.offset + header_.tiles.length, metadata->size()};
    header_.leaves = {header_.metadata.offset + header_.metadata.length, leaves_.size()};
    header_.clustered = true;
    header_.format = layer.format;
    if (layer.format == TileFormat::kVector) header_.tileCompression = Compression::kGzip;
    header_.zooms = layer.zooms;
    header_.bounds = standardBounds(layer);
    header_.centreZoom = centreZoom(layer);
    header_.centre = layer.bounds.centre();
    Bytes start = pmtiles::encodeHeader(header_);
    start.insert(start.end(), root.begin(), root.end());
    return file_.write(*metadata)
        .and_then([&] { return file_.write(leaves_); })
        .and_then([&] { return file_.overwriteStart(start); })
        .and_then([&] { return file_.close(); });
  }

 private:
  // Along the Hilbert curve, which passes through all of a tile before it leaves it.
  Result<> writeTilesBelow(const TileKey& key, std::uint32_t zoom) {
    if (key.level == zoom) return job_.pack.holds(job_.layer, key) ? writeTile(key) : Result<>();
    if (!job_.pack.holdsAtOrBelow(job_.layer, key)) return {};
    std::array children{key.child(0), key.child(1), key.child(2), key.child(3)};
    std::ranges::sort(children, {}, pmtiles::idOf);
    for (const TileKey& child : children) {
      if (auto written = writeTilesBelow(child, zoom); !written) return written;
    }
    return {};
  }

  Result<> writeTile(const TileKey& key) {
    Result<Bytes> data = job_.pack.tile(job_.layer, key);
    if (!data) return failure(data);
    const std::uint64_t id = pmtiles::idOf(key);
    ++header_.addressedTiles;
    if (!entries_.empty() && entries_.back().id + entries_.back().runLength == id &&
        *data == last_) {
      ++entries_.back().runLength;
      return job_.eachTile();
    }
    if (entries_.size() == leafEntries_) closeLeaf();
    last_ = std::move(*data);
    entries_.push_back({id, header_.tiles.length, static_cast<std::uint32_t>(last_.size()), 1});
    header_.tiles.length += last_.size();
    header_.tileContents = ++header_.tileEntries;
    return file_.write(last_).and_then(job_.eachTile);
  }

  void closeLeaf() {
    const Bytes leaf = gzipped(pmtiles::encodeDirectory(entries_));
    root_.push_back({entries_[0].id, leaves_.size(), static_cast<std::uint32_t>(leaf.size()), 0});
    leaves_.insert(leaves_.end(), leaf.begin(), leaf.end());
    entries_.clear();
  }

  Result<Bytes> metadataJson() const {
    Bytes json;
    return job_.database
        .run(R"(SELECT json_group_object(name,
                  iif(name = 'vector_layers' AND json_valid(value), json(value), value))
                FROM layer_metadata WHERE layer = ?)",
             {job_.layer.id}, [&](const Row& row) { json = row.blob(0); })
        .map([&] { return gzipped(json); });
  }

  const StandardExport& job_;
  NewFile file_;
  std::size_t leafEntries_;
  pmtiles::Header header_;
  std::vector<pmtiles::Entry> root_, entries_;
  Bytes leaves_, last_;
};

}  // namespace

Result<> writePmtiles(const StandardExport& job) {
  return ArchiveWriter(job).write();
}

}  // namespace tellurion
