// Reads the layers whose tiles were copied as they are.
#include "io/pack/pack_sources.h"
#include "tiles/compression.h"

namespace tellurion {
namespace {

class PackedStore final : public TileStore {
 public:
  PackedStore(std::shared_ptr<const PackFile> file, PackLayer layer)
      : file_(std::move(file)), layer_(std::move(layer)) {}

  StoreInfo info() const override { return {kPackFormatName, layer_.format, layer_.metadata}; }
  LevelRange zooms() const override { return layer_.zooms; }
  Bounds bounds() const override { return layer_.bounds; }
  Bounds extent() const override { return layer_.extent; }

  bool holds(const TileKey& key) const override { return file_->holds(layer_, key); }
  bool holdsAtOrBelow(const TileKey& key) const override {
    return file_->holdsAtOrBelow(layer_, key);
  }

  Result<Bytes> read(const TileKey& key) const override {
    Result<Bytes> bytes = file_->tile(layer_, key);
    if (!bytes || layer_.format != TileFormat::kVector) return bytes;
    bytes = decompress(std::move(*bytes), Compression::kGzip);
    if (!bytes) return file_->damaged(layer_, key);
    return bytes;
  }

  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {} of {}", file_->name(), toString(key), layer_.name);
  }

 private:
  std::shared_ptr<const PackFile> file_;
  PackLayer layer_;
};

}  // namespace

std::shared_ptr<const TileStore> packedStore(std::shared_ptr<const PackFile> file,
                                             const PackLayer& layer) {
  return std::make_shared<PackedStore>(std::move(file), layer);
}

}  // namespace tellurion
